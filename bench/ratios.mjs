// The small benchmarks in `ratios/`. Each file there compares two works of Twinstep, and is found by being there.

import { readdirSync } from "node:fs";

/**
 * @typedef {object} Ratio What such a file exports. The result is the time of `over` divided by that of `under`.
 * @property {string} title
 * @property {import("./works.mjs").Work} over
 * @property {import("./works.mjs").Work} under
 * @property {string} [contender] Both works run on it; `"twinstep"`, the addon, when absent.
 */

const FOLDER = new URL("./ratios/", import.meta.url);

/** @type {(file: string) => Promise<Ratio & { name: string }>} */
async function loadRatio(file) {
  const { title, over, under, contender = "twinstep" } = await import(new URL(file, FOLDER));
  if (typeof title !== "string" || typeof over !== "function" || typeof under !== "function") {
    throw new Error(`bench/ratios/${file} must export the string "title", and the functions "over" and "under"`);
  }
  return { name: file.replace(/\.mjs$/, ""), title, over, under, contender };
}

const files = readdirSync(FOLDER).filter((file) => file.endsWith(".mjs"));
const ratios = await Promise.all(files.sort().map(loadRatio));

/** @type {Record<string, import("./works.mjs").Work>} */
export const RATIO_WORKS = Object.fromEntries(
  ratios.flatMap(({ name, over, under }) => [
    [`${name}, over`, over],
    [`${name}, under`, under],
  ]),
);

/** @type {import("./comparisons.mjs").Comparison[]} */
export const RATIO_COMPARISONS = ratios.map(({ name, title, contender }) => ({
  title,
  over: [`${name}, over`, [contender]],
  under: [`${name}, under`, [contender]],
}));
