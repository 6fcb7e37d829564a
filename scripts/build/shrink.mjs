// Binaryen's pass over a linked WebAssembly module, which makes it a smaller download.

import { existsSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { needPackages, ROOT, run } from "../tools/support.mjs";

/** Functions of like names have like code, and gzip finds a repeat only within 32 kB. */
const SORTING = ["--reorder-functions-by-name", "--strip-debug", "--strip-producers", "--strip-target-features"];

/** Inlining much, or merging functions that are nearly alike, gives fewer bytes that compress to more. */
export const OPTIMISING = [
  ...["-O2", "--shrink-level=2", "--skip-pass=merge-similar-functions", "--flexible-inline-max-function-size=0"],
  ...["--always-inline-max-function-size=5", "--one-caller-inline-max-function-size=12"],
];

/** The path of the shrunk form of the module at `linked`, which must still have its functions' names. */
export function shrink(linked, passes = []) {
  const shrunk = `${linked}.shrunk`;
  const newest = Math.max(statSync(linked).mtimeMs, statSync(new URL(import.meta.url)).mtimeMs);
  if (existsSync(shrunk) && statSync(shrunk).mtimeMs > newest) return shrunk;
  needPackages("binaryen");
  const program = join(ROOT, "node_modules", "binaryen", "bin", "wasm-opt");
  run(process.execPath, [program, linked, ...passes, ...SORTING, "-o", `${shrunk}.new`]);
  renameSync(`${shrunk}.new`, shrunk);
  return shrunk;
}
