import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  ADDON_NAME,
  AVX2_ADDON_NAME,
  QUICK_ADDON_NAME,
  refuseQuickAddon,
  storeAddon,
  storeQuickUnlessFresh,
} from "../../scripts/build/addons.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { ROOT } from "../../scripts/tools/support.mjs";
import { scratch } from "../support/scratch.mjs";

const quick = () => Buffer.from("quick");
const mustNotBuild = () => assert.fail("the quick addon was built");
const TUNED = { [ADDON_NAME]: "tuned", [AVX2_ADDON_NAME]: "avx2" };

function addonsIn(dist) {
  const names = readdirSync(dist).filter((name) => name.endsWith(".node"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(dist, name), "utf8")]));
}

function tunedDist(dist = scratch()) {
  storeAddon(Buffer.from("tuned"), "source", dist);
  writeFileSync(join(dist, AVX2_ADDON_NAME), "avx2");
  return dist;
}

test("npm start keeps the tuned addons of this source, and builds nothing", () => {
  const dist = tunedDist();
  assert.equal(storeQuickUnlessFresh(mustNotBuild, "source", dist), false);
  assert.deepEqual(addonsIn(dist), TUNED);
});

test("with no addon, one of other source or one of unknown origin, only the quick one is left", () => {
  const overwritten = tunedDist();
  writeFileSync(join(overwritten, ADDON_NAME), "copied in");
  for (const [dist, inputs] of [
    [scratch(), "source"],
    [tunedDist(), "edited source"],
    [scratch(TUNED), "source"],
    [overwritten, "source"],
  ]) {
    assert.equal(storeQuickUnlessFresh(quick, inputs, dist), true);
    assert.deepEqual(addonsIn(dist), { [QUICK_ADDON_NAME]: "quick" });
  }
});

test("a quick build that fails removes nothing", () => {
  const dist = tunedDist();
  assert.throws(() => storeQuickUnlessFresh(mustNotBuild, "edited source", dist), /was built/);
  assert.deepEqual(addonsIn(dist), TUNED);
});

test("a benchmark refuses the quick addon, until a build has replaced it", () => {
  const dist = scratch();
  storeQuickUnlessFresh(quick, "source", dist);
  assert.throws(() => refuseQuickAddon(dist), /quick addon.*`npm run build`/);
  assert.deepEqual(addonsIn(tunedDist(dist)), TUNED);
  refuseQuickAddon(dist);
});

test("neither the quick addon nor the stamp is ever packed", async () => {
  const { name, version, files } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const cwd = scratch({ "package.json": JSON.stringify({ name, version, files }), [`dist/${QUICK_ADDON_NAME}`]: "" });
  const packed = async () => {
    const printed = await run("npm", ["pack", "--json", "--dry-run", "--no-update-notifier", cwd], { cwd });
    return Object.values(JSON.parse(printed))[0]
      .files.map(({ path }) => path)
      .sort();
  };
  assert.deepEqual(await packed(), ["package.json"]);
  tunedDist(join(cwd, "dist"));
  assert.deepEqual(await packed(), [`dist/${AVX2_ADDON_NAME}`, `dist/${ADDON_NAME}`, "package.json"]);
});
