import assert from "node:assert/strict";
import { test } from "node:test";
import { UNOPTIMISED } from "../../scripts/test/library.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { oldestToolchain } from "../../scripts/tools/toolchain.mjs";
import { scratch } from "../support/scratch.mjs";

const { cargo, env } = oldestToolchain();
const PACKAGE = ["package", "--locked", "--allow-dirty", "-p", "twinstep"];

test("the crate holds its source, its C headers and its licences, and nothing else", async () => {
  const files = (await run(cargo, [...PACKAGE, "--list"], { env })).trim().split(/\r?\n/);
  const needed = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "include/twinstep.h", "include/twinstep.hpp"];
  assert.deepEqual(
    needed.filter((file) => !files.includes(file)),
    [],
  );
  const allowed = /^(src\/.*\.rs|Cargo\.(lock|toml|toml\.orig)|\.cargo_vcs_info\.json)$/;
  assert.deepEqual(
    files.filter((file) => !needed.includes(file) && !allowed.test(file)),
    [],
  );
});

test("cargo package builds it from the packed files, on the oldest supported Rust", async () => {
  await run(cargo, PACKAGE, { env: { ...env, ...UNOPTIMISED, CARGO_TARGET_DIR: scratch() }, seconds: 1500 });
});
