// Generates include/twinstep.h from src/ffi. cbindgen is installed under target/ on first use, and is no dependency of
// the crate, so `cargo test` never builds it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { needCargo, root, run, targetDir } from "./support.mjs";

const CBINDGEN_VERSION = "0.29.4";

function cbindgen() {
  const home = join(targetDir, "tools", `cbindgen-${CBINDGEN_VERSION}`);
  const program = join(home, "bin", process.platform === "win32" ? "cbindgen.exe" : "cbindgen");
  if (!existsSync(program)) {
    needCargo();
    console.error(`Installing cbindgen ${CBINDGEN_VERSION} into ${home}`);
    run("cargo", ["install", "--locked", "--debug", "--root", home, `cbindgen@${CBINDGEN_VERSION}`]);
  }
  return program;
}

/** The header that the source calls for. */
export function generateHeader() {
  const manifest = readFileSync(join(root, "Cargo.toml"), "utf8");
  const version = /^version = "(?<MAJOR>\d+)\.(?<MINOR>\d+)\.(?<PATCH>\d+)/m.exec(manifest).groups;
  const { stdout } = run(cbindgen(), ["--quiet", "--config", "cbindgen.toml", join("src", "ffi", "mod.rs")]);
  return stdout.replace(/@(MAJOR|MINOR|PATCH)@/g, (_, part) => version[part]);
}
