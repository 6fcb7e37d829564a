// Runs the suite over the addon and over WebAssembly, then the tests of the package as a whole. Build it first.
//
//   node bindings/test/run.mjs [addon] [wasm] [package]

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const PARTS = {
  addon: { folder: "suite", entry: "twinstep" },
  wasm: { folder: "suite", entry: "twinstep/wasm" },
  package: { folder: "package", entry: "twinstep" },
};

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, name)) throw new Error(`Unknown part "${name}"; expected ${Object.keys(PARTS).join(", ")}`);
  const { folder, entry } = PARTS[name];
  const cwd = fileURLToPath(new URL(folder, import.meta.url));
  const files = readdirSync(cwd).filter((file) => file.endsWith(".test.mjs"));
  console.log(`\n# TypeScript API: ${name}`);
  const env = { ...process.env, TWINSTEP_ENTRY: entry };
  const args = ["--test", "--test-reporter=spec", ...files];
  if (spawnSync(process.execPath, args, { cwd, env, stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
