// What the C scripts and tests share: running a tool, and saying how to get a missing one.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ROOT as root, TARGET as targetDir } from "../tools/support.mjs";

export { root, targetDir };
export const headerPath = join(root, "include", "twinstep.h");

/** Runs a tool and returns its `stdout` and `stderr`. Throws, with both, unless it succeeds. */
export function run(command, args, options = {}) {
  const result = spawnSync(command, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28, ...options });
  if (result.status === 0) return result;
  const cause = result.error?.message ?? result.signal ?? `exit code ${result.status}`;
  throw new Error(`${[command, ...args].join(" ")} failed (${cause})\n${result.stdout ?? ""}${result.stderr ?? ""}`);
}

export function exists(command) {
  return spawnSync(command, ["--version"], { stdio: "ignore" }).error === undefined;
}

export function needCargo() {
  if (!exists("cargo")) throw new Error("cargo is missing. Install Rust from https://rustup.rs");
}

/** Runs `body` when the module at `url` is the script that was started, and reports its failure without a stack. */
export function main(url, body) {
  if (!process.argv[1] || realpathSync(process.argv[1]) !== fileURLToPath(url)) return;
  try {
    body();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
