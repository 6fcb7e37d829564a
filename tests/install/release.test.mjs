import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ADDON_NAME } from "../../scripts/build/addons.mjs";
import { addonName, PLATFORM, PLATFORMS } from "../../scripts/build/platforms.mjs";
import { packAddon, packTwinstep } from "../../scripts/release/packages.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { ROOT } from "../../scripts/tools/support.mjs";
import { scratch } from "../support/scratch.mjs";
import { packRelease, serve } from "./registry.mjs";
import { assertPlays, install, withoutRust } from "./support.mjs";

const { main, standalone, addons } = await packRelease();
const registry = await serve([main, ...Object.values(addons)]);
const project = await install("twinstep", {
  ...withoutRust(),
  npm_config_registry: registry,
  npm_config_cache: scratch(),
});
const installed = (...parts) => join(project, "node_modules", ...parts);
const reason = () => run(process.execPath, ["-p", 'require("twinstep").fallbackReason'], { cwd: project });

test("from a registry, npm takes this platform's addon and no other", async () => {
  assert.deepEqual(
    readdirSync(installed()).filter((name) => name.startsWith("twinstep")),
    ["twinstep", `twinstep-${PLATFORM}`],
  );
  assert.ok(!readdirSync(installed("twinstep", "dist")).some((name) => name.endsWith(".node")));
  for (const name of [ADDON_NAME, "LICENSE-MIT", "LICENSE-APACHE", "THIRD-PARTY-NOTICES.txt"]) {
    assert.ok(readdirSync(installed(`twinstep-${PLATFORM}`)).includes(name), name);
  }
  for (const program of ["import.mjs", "require.cjs"]) await assertPlays(project, [program], "native");
  assert.equal(await reason(), "undefined\n");
});

test("with an addon of another version, or none, it runs on WebAssembly and says why", async () => {
  writeFileSync(installed(`twinstep-${PLATFORM}`, "package.json"), '{ "version": "0.0.1" }');
  assert.match(await reason(), new RegExp(`^the package twinstep-${PLATFORM} has version 0\\.0\\.1, and twinstep has`));
  rmSync(installed(`twinstep-${PLATFORM}`), { recursive: true });
  assert.match(await reason(), new RegExp(`the package twinstep-${PLATFORM} is not installed`));
  await assertPlays(project, ["import.mjs"], "wasm");
});

test("the standalone file holds every platform's addon, and needs no registry", async () => {
  const alone = await install(standalone, { ...withoutRust(), npm_config_registry: await serve([]) });
  const files = readdirSync(join(alone, "node_modules", "twinstep", "dist"));
  for (const platform of Object.keys(PLATFORMS)) assert.ok(files.includes(addonName(platform)), platform);
  await assertPlays(alone, ["import.mjs"], "native");
});

test("a release is not packed with a platform or an addon missing", async () => {
  await assert.rejects(packTwinstep(scratch()), /has no package for win32-x64-msvc, /);
  await assert.rejects(packAddon("darwin-x64", scratch(), scratch()), /twinstep\.darwin-x64\.node is missing/);
  assert.throws(() => packAddon("aix-ppc64", scratch()), /no addon for aix-ppc64/);
});

test("the workflow builds each platform", () => {
  const workflow = readFileSync(join(ROOT, ".github", "workflows", "release.yml"), "utf8");
  assert.deepEqual(workflow.match(/(?<=\{ platform: )[\w-]+/g), Object.keys(PLATFORMS));
});
