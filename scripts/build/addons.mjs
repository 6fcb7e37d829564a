// Which addons dist/ holds, and what they were built from.
//
// The quick addon has a name of its own, which package.json leaves out of a packed release, and it never lies beside
// another addon.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BuildError, DIST, digest, publish } from "../tools/support.mjs";
import { addonName, PLATFORM } from "./platforms.mjs";

export const ADDON_NAME = addonName(PLATFORM);
export const AVX2_ADDON_NAME = addonName(PLATFORM, "-avx2");
export const QUICK_ADDON_NAME = addonName(PLATFORM, "-quick");
const STAMP_NAME = "addon.stamp";

/** @type {(dist: string, ...names: string[]) => void} */
function remove(dist, ...names) {
  for (const name of names) rmSync(join(dist, name), { force: true });
}

/**
 * Stores the addon of `npm run build`.
 *
 * @param {Buffer} bytes
 * @param {string} inputs The digest of what it was built from.
 * @param {string} [dist]
 */
export function storeAddon(bytes, inputs, dist = DIST) {
  // An AVX2 addon of older source would be loaded in this one's place.
  if (publish(join(dist, ADDON_NAME), bytes)) remove(dist, AVX2_ADDON_NAME);
  publish(join(dist, STAMP_NAME), digest(inputs, bytes));
  remove(dist, QUICK_ADDON_NAME);
}

/**
 * Leaves an addon that was built from `inputs` alone. Otherwise the quick one takes its place.
 *
 * @param {() => Buffer} buildQuick
 * @param {string} inputs
 * @param {string} [dist]
 * @returns {boolean} Whether the quick one is in use.
 */
export function storeQuickUnlessFresh(buildQuick, inputs, dist = DIST) {
  const [addon, stamp] = [ADDON_NAME, STAMP_NAME].map((name) => join(dist, name));
  if ([addon, stamp].every(existsSync) && readFileSync(stamp, "utf8") === digest(inputs, readFileSync(addon))) {
    return false;
  }
  publish(join(dist, QUICK_ADDON_NAME), buildQuick());
  remove(dist, ADDON_NAME, AVX2_ADDON_NAME, STAMP_NAME);
  return true;
}

/**
 * Stops a benchmark that would time the quick addon.
 *
 * @param {string} [dist]
 */
export function refuseQuickAddon(dist = DIST) {
  if (!existsSync(join(dist, QUICK_ADDON_NAME))) return;
  throw new BuildError("dist/ holds the quick addon of `npm start`, which is not for timing. Run `npm run build`.");
}
