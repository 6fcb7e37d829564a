import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { ADDON_NAME } from "../../../scripts/build/addons.mjs";
import { PLATFORMS } from "../../../scripts/build/platforms.mjs";
import { busyScene, floor, hero, play, ROOT, refuses, standing, T } from "../support.mjs";

const require = createRequire(import.meta.url);
const ADDON = `dist/${ADDON_NAME}`;
const AVX2_ADDON = ADDON.replace(".node", "-avx2.node");
const ON_LINUX_X64 = { skip: process.platform !== "linux" || process.arch !== "x64" };

/** What `twinstep` gives in a copy of the package that has only these parts of the build, after `prelude` has run. */
function loadCopy(t, parts, prepare, prelude = "") {
  const folder = mkdtempSync(join(tmpdir(), "twinstep-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const part of ["package.json", "bindings/entry", ...parts]) {
    cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  }
  prepare?.(folder);
  const script = `${prelude} import("twinstep").then(
    (T) => console.log(T.backendKind, new T.Kernel().step().tick, T.fallbackReason ?? ""),
    (error) => console.log(error.name, error.code, error.message))`;
  return spawnSync(process.execPath, ["-e", script], { cwd: folder, encoding: "utf8" }).stdout.trim();
}

for (const entry of ["twinstep", "twinstep/wasm", "twinstep/character"]) {
  test(`import and require give the same objects from ${entry}`, async () => {
    const imported = await import(entry);
    assert.deepEqual(Object.keys(imported), Object.keys(require(entry)).sort());
    for (const [name, value] of Object.entries(imported)) assert.equal(value, require(entry)[name], name);
    assert.equal(await imported.init(), undefined);
  });
}

test("entry points exchange bytes and errors, and refuse each other's objects", async () => {
  const kernel = new T.Kernel({ entities: [floor(), hero()] });
  const intent = { move: { x: 1, z: 2 }, lift: true };
  const [{ position }] = kernel.step({ intents: [{ entity: "hero", ...intent }] }).characters;
  for (const other of [await import("twinstep/wasm"), await import("twinstep/character")]) {
    const step = (snapshot) => other.stepCharacter(standing(), intent, T.deriveMovementParams(hero()), snapshot, 0.05);
    assert.deepEqual(step(other.CollisionSnapshot.fromBytes(kernel.collisionSnapshot().toBytes())).position, position);
    refuses(() => step(kernel.collisionSnapshot()), "invalid_argument", "snapshot", /this import/);
  }
});

test("where no addon fits, it runs on WebAssembly and says why", (t) => {
  const parts = ["dist/node", "dist/twinstep.wasm"];
  assert.equal(loadCopy(t, [...parts, ADDON]), "native 1");
  assert.match(
    loadCopy(t, parts),
    /^wasm 1 there is no addon for (\S+): none was built, and the package twinstep-\1 is not/,
  );
  const spoil = (folder) => writeFileSync(join(folder, ADDON), "for another machine");
  assert.match(loadCopy(t, parts, spoil), /^wasm 1 .+$/);
  assert.doesNotMatch(loadCopy(t, parts, spoil), /there is no addon/);
  assert.equal(require("twinstep/wasm").fallbackReason, undefined);
});

test("the addon that it looks for has the name that napi-rs gives each platform", (t) => {
  for (const [name, { os, cpu, libc }] of Object.entries(PLATFORMS)) {
    const pretend = `Object.defineProperties(process, { platform: { value: "${os}" }, arch: { value: "${cpu}" } });
      const fs = require("node:fs");
      const { existsSync, readFileSync } = fs;
      fs.existsSync = (path) => path === "/usr/bin/ldd" || existsSync(path);
      fs.readFileSync = (path, ...rest) => (path === "/usr/bin/ldd" ? "${libc}" : readFileSync(path, ...rest));`;
    assert.match(loadCopy(t, ["dist/node", "dist/twinstep.wasm"], undefined, pretend), new RegExp(`for ${name}:`));
  }
});

test("it loads and frees without a FinalizationRegistry, as in an old Cloudflare Worker", (t) => {
  const older = "delete globalThis.FinalizationRegistry; new (require('twinstep').Kernel)().dispose();";
  assert.equal(loadCopy(t, ["dist/node", ADDON], undefined, older), "native 1");
});

test("the quick addon of npm start is loaded only where there is no other", (t) => {
  const quick = (folder) => join(folder, ADDON.replace(".node", "-quick.node"));
  assert.equal(
    loadCopy(t, ["dist/node"], (folder) => cpSync(join(ROOT, ADDON), quick(folder))),
    "native 1",
  );
  assert.equal(
    loadCopy(t, ["dist/node", ADDON], (folder) => writeFileSync(quick(folder), "no addon")),
    "native 1",
  );
});

test("the AVX2 addon is loaded where the processor has AVX2, and a damaged one is passed over", ON_LINUX_X64, (t) => {
  const hasAvx2 = /\bavx2\b/.test(readFileSync("/proc/cpuinfo", "utf8"));
  assert.equal(join(ROOT, AVX2_ADDON) in require.cache, hasAvx2);
  const spoil = (folder) => writeFileSync(join(folder, AVX2_ADDON), "for another machine");
  assert.equal(loadCopy(t, ["dist/node", ADDON], spoil), "native 1");
});

test("the AVX2 addon holds no SSE square root", ON_LINUX_X64, () => {
  const found = execSync(`objdump -d --no-show-raw-insn ${AVX2_ADDON} | grep -owE "v?sqrtss" | sort -u`, { cwd: ROOT });
  assert.equal(String(found), "vsqrtss\n");
});

test("a pile large enough for the addon to prefetch its contacts has the bits of WebAssembly", async () => {
  const crates = Array.from({ length: 990 }, (_, id) => ({
    id,
    transform: { position: [id % 10, Math.floor(id / 100) + 0.5, Math.floor(id / 10) % 10].map((n) => n * 0.99) },
    rigidBody: {},
    collider: { shape: "box" },
  }));
  const [native, wasm] = [T, await import("twinstep/wasm")].map(({ Kernel }) => {
    const kernel = new Kernel({ entities: [floor(), ...crates] });
    while (kernel.tick < 10) kernel.step();
    return kernel;
  });
  assert.ok(native.scene().touching.length > 2048);
  assert.equal(native.stateHash(), wasm.stateHash());
});

test("where nothing was built, the error says what to do", (t) => {
  for (const parts of [[], ["dist/node"]])
    assert.match(loadCopy(t, parts), /^PhysicsError unsupported .*npm run build/);
});

test("the browser's bundle asks for init(), survives a failed one, and gives the same bits", async () => {
  const web = await import(pathToFileURL(join(ROOT, "dist/browser/index.js")));
  assert.deepEqual(Object.keys(web), Object.keys(T));
  assert.deepEqual([web.backendKind, web.KCC_WALKER], ["wasm", T.KCC_WALKER]);
  refuses(() => new web.Kernel(), "unsupported", "", /await init\(\)/);
  await assert.rejects(web.init(new Uint8Array(8)), { name: "PhysicsError", code: "unsupported" });
  await web.init(readFileSync(join(ROOT, "dist/twinstep.wasm")));
  assert.equal(play(new web.Kernel(busyScene()), 40), play(new T.Kernel(busyScene()), 40));
});
