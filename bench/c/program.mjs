// Builds `ticks.c` on a release of the C library.

import { join } from "node:path";
import { install } from "../../scripts/c/install.mjs";
import { run } from "../../scripts/tools/support.mjs";

/** @type {(prefix: string) => string} */
export const tickProgramIn = (prefix) => join(prefix, "ticks");

/**
 * Installs the library in `prefix`, and returns the path of the program.
 * @type {(prefix: string, options: import("../../scripts/c/install.mjs").BuildOptions) => string}
 */
export function buildTickProgram(prefix, options) {
  install(prefix, "release", options);
  const [program, lib] = [tickProgramIn(prefix), join(prefix, "lib")];
  const library = [`-I${join(prefix, "include")}`, `-L${lib}`, `-Wl,-rpath,${lib}`, "-ltwinstep"];
  run(process.env.CC ?? "cc", ["-O2", join("bench", "c", "ticks.c"), ...library, "-o", program]);
  return program;
}
