// Builds the C library and installs it, by the checkout's CMakeLists.txt.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIBRARY_PROFILE, profileFlags } from "../build/profile.mjs";
import { HAS_THREADS } from "../build/source.mjs";
import { cmake } from "../tools/toolchain.mjs";
import { needCargo, root, run, targetDir } from "./support.mjs";

/**
 * @typedef {object} BuildOptions
 * @property {boolean} [avx2]
 * @property {string[]} [flags] For the compiler, in place of those of the stored profile.
 * @property {string} [folder] Where Cargo builds.
 */

/** @type {(prefix: string, profile: string, options?: BuildOptions) => void} */
export function install(prefix, profile, { avx2 = false, flags, folder = targetDir } = {}) {
  needCargo();
  const tuning = profile === "release" ? (flags ?? profileFlags(LIBRARY_PROFILE)) : [];
  const settings = {
    PROFILE: profile,
    AVX2: avx2,
    THREADS: HAS_THREADS,
    // `profileFlags` has judged the stored profile, and can also tell when it is stale.
    PGO: false,
    RUSTFLAGS: tuning.join(";"),
    CARGO_DIR: folder,
  };
  const defined = Object.entries(settings).map(([name, value]) => `-DTWINSTEP_${name}=${value}`);
  const [program, tree] = [cmake(), mkdtempSync(join(tmpdir(), "twinstep-cmake-"))];
  try {
    run(program, ["-S", root, "-B", tree, ...defined]);
    run(program, ["--build", tree, "--config", "Release"]);
    run(program, ["--install", tree, "--config", "Release", "--prefix", prefix]);
  } finally {
    rmSync(tree, { recursive: true, force: true });
  }
}
