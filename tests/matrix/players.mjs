// The ways in which a target is handed its jobs. Each gives a function from jobs to their results.
//
// A job is `{ path, split, save? }`, and its result `{ hash, save }`, as play.mjs describes.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../scripts/tools/process.mjs";
import { DIST, ROOT } from "../../scripts/tools/support.mjs";
import { scratch } from "../support/scratch.mjs";

export const here = (...parts) => join(ROOT, "tests", "matrix", ...parts);

/** A program that takes the arguments of player.rs after its own. */
export function program([command, ...args], env) {
  return async (jobs) => {
    const folder = scratch();
    const words = jobs.flatMap(({ path, split, save }, i) => {
      if (save) writeFileSync(join(folder, `${i}.save`), save);
      return [path, String(split), save ? "load" : "save", `${i}.save`];
    });
    const hashes = (await run(command, [...args, ...words], { cwd: folder, env, seconds: 900 })).split(/\r?\n/);
    return jobs.map((_, i) => ({ hash: hashes[i], save: readFileSync(join(folder, `${i}.save`)) }));
  };
}

/**
 * A host of the browser's bundle. `open` gets a folder with `files`, the bundle, its WebAssembly, play.mjs and jobs.json,
 * and returns what `playAll` gave.
 */
export function bundleHost(files, open) {
  return async (jobs) => {
    const sent = jobs.map(({ path, split, save }) => ({
      scene: readFileSync(path, "utf8"),
      split,
      save: save && [...save],
    }));
    const folder = scratch({ ...files, "play.mjs": readFileSync(here("play.mjs")), "jobs.json": JSON.stringify(sent) });
    for (const file of ["browser", "twinstep.wasm"]) {
      cpSync(join(DIST, file), join(folder, "dist", file), { recursive: true });
    }
    return (await open(folder)).map(({ hash, save }) => ({ hash, save: save && Buffer.from(save) }));
  };
}

/** The path of player.mjs in a copy of the package whose only binary is `addon`, under the file name `name`. */
export function playerWithAddon(addon, name) {
  const folder = scratch();
  for (const part of [
    "package.json",
    "bindings/entry",
    "dist/node",
    "tests/matrix/player.mjs",
    "tests/matrix/play.mjs",
  ]) {
    cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  }
  cpSync(addon, join(folder, "dist", name));
  return join(folder, "tests", "matrix", "player.mjs");
}
