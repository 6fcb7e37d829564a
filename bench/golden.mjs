// The golden scenes, as work to train on.

import { readdirSync, readFileSync } from "node:fs";

const FOLDER = new URL("../golden/", import.meta.url);

/** @type {() => { scene: object, ticks: { input: object, abort?: boolean }[] }[]} */
export function goldenScenes() {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".json"));
  return names.map((name) => {
    const { $schema, description, ticks = [], ...scene } = JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"));
    return { scene, ticks: ticks.flatMap(({ repeat = 1, abort, ...input }) => Array(repeat).fill({ input, abort })) };
  });
}
