// Builds for Linux against an old glibc, so that a release also loads on old systems.

import { join } from "node:path";
import { run } from "../tools/process.mjs";
import { condaPrefix, tool } from "../tools/programs.mjs";
import { BuildError } from "../tools/support.mjs";

/** The oldest that Rust supports. */
export const OLD_GLIBC = "2.17";

const ARCHES = { x64: { rust: "x86_64", conda: "64" }, arm64: { rust: "aarch64", conda: "aarch64" } };

/** The headers and libraries of that glibc, for this machine's processor. */
export async function oldSysroot() {
  const { rust, conda } = ARCHES[process.arch];
  return join(await condaPrefix(`sysroot_linux-${conda}`, OLD_GLIBC), `${rust}-conda-linux-gnu`, "sysroot");
}

/** The environment in which a build that names its target uses them. Build scripts keep the system's. */
export async function oldGlibcEnv() {
  const root = await oldSysroot();
  // Debian's compiler does not look in lib64, and would go on to the system's own libraries.
  const link = [`--sysroot=${root}`, `-B${root}/usr/lib64`, `-L${root}/lib64`, `-L${root}/usr/lib64`];
  return {
    RUSTFLAGS: link.map((flag) => `-Clink-arg=${flag}`).join(" "),
    [`CFLAGS_${ARCHES[process.arch].rust}_unknown_linux_gnu`]: `--sysroot=${root}`,
  };
}

/** @type {(file: string) => Promise<void>} Throws if that library needs a later glibc. */
export async function refuseNewGlibc(file) {
  const needed = (await run(tool("readelf"), ["--version-info", "--wide", file])).match(/(?<=Name: GLIBC_)\S+/g) ?? [];
  const later = needed.filter((version) => version.localeCompare(OLD_GLIBC, "en", { numeric: true }) > 0);
  if (later.length > 0) throw new BuildError(`${file} needs glibc ${later.join(", ")}; the limit is ${OLD_GLIBC}.`);
}
