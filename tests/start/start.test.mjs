import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { QUICK_ADDON_NAME } from "../../scripts/build/addons.mjs";
import { run, start } from "../../scripts/tools/process.mjs";
import { TARGET } from "../../scripts/tools/support.mjs";
import { copyOfSource, SHELL } from "../support/checkout.mjs";

const cwd = await copyOfSource();
// The dependencies stay compiled for the next run.
const env = { ...SHELL, CARGO_TARGET_DIR: join(TARGET, "start") };

test("in a fresh checkout, npm start builds the quick addon alone, says so, and runs the room on it", async () => {
  const { status, stdout, stderr } = await start("npm", ["start"], { cwd, env, seconds: 1500 }).ended;
  assert.equal(status, 0, stdout + stderr);
  assert.match(stderr, /^Building a quick.*^Using the quick addon\. `npm run build`/ms);
  assert.match(stdout, /^room .* native backend$/m);
  const binaries = readdirSync(join(cwd, "dist")).filter((name) => /\.(node|wasm)$/.test(name));
  assert.deepEqual(binaries, [QUICK_ADDON_NAME]);
});

test("the quick addon ends the golden corpus on its recorded hashes, from the start and from its saves", async () => {
  const args = ["--test", "--test-reporter=tap", join("tests", "matrix", "matrix.test.mjs")];
  const printed = await run(process.execPath, args, { cwd, env: { ...env, TWINSTEP_TARGETS: "addon" }, seconds: 600 });
  assert.match(printed, /^ok \d+ - addon ends all \d+ scenes on their recorded hashes$/m);
});
