import assert from "node:assert/strict";
import { test } from "node:test";
import { obstacle } from "../../scripts/test/plan.mjs";
import { STAGES } from "../../scripts/test/stages.mjs";
import { start } from "../../scripts/tools/process.mjs";

const USUAL = Object.keys(STAGES).filter((name) => !STAGES[name].when);

function leftOut(platform, arch, missing = []) {
  const machine = { platform, arch, lacks: (tools) => tools.filter((tool) => missing.includes(tool)) };
  const reasons = USUAL.map((name) => [name, obstacle(STAGES[name], machine)]);
  return Object.fromEntries(reasons.filter(([, reason]) => reason));
}

test("on x86-64 Linux no stage is left out, even for a missing tool", () => {
  assert.deepEqual(leftOut("linux", "x64", ["chromium", "cc"]), {});
});

test("elsewhere a stage is left out for the system or the tool that it needs", () => {
  const matrix = "it needs x86-64 Linux";
  assert.deepEqual(leftOut("linux", "arm64"), { matrix });
  assert.deepEqual(leftOut("darwin", "arm64"), { c: "it needs Linux", matrix });
  assert.equal(leftOut("darwin", "arm64", ["chromium"]).arena, "it needs chromium");
  const onWindows = leftOut("win32", "x64");
  assert.equal(onWindows.docs, "it needs Linux or macOS");
  for (const name of ["rust", "room", "node"]) assert.equal(onWindows[name], undefined, name);
});

test("npm test names what it left out, and does not pass when that is everything", async () => {
  const onArm = 'data:text/javascript,Object.defineProperty(process, "arch", { value: "arm64" })';
  const { status, stdout } = await start(process.execPath, ["--import", onArm, "scripts/test/main.mjs", "matrix"])
    .ended;
  assert.match(stdout, /^matrix +left out: it needs x86-64 Linux$/m);
  assert.match(stdout, /0 passed, 0 failed, 1 skipped$/m);
  assert.equal(status, 1);
});
