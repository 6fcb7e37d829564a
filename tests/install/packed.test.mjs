import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ADDON_NAME } from "../../scripts/build/addons.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { NEWEST_NODE, nodeOfVersion, OLDEST_NODE } from "../../scripts/tools/programs.mjs";
import { copyOfSource, SHELL } from "../support/checkout.mjs";
import { compressed, model, SQUARE } from "../support/gltf.mjs";
import { scratch } from "../support/scratch.mjs";
import { startViewer } from "../support/viewer.mjs";
import { assertPlays, devTool, install, pack, withoutRust } from "./support.mjs";

const ADDON = `dist/${ADDON_NAME}`;
const AVX2_ADDON = ADDON.replace(".node", "-avx2.node");
const NOTICES = "dist/THIRD-PARTY-NOTICES.txt";
const { tarball, files } = await pack();
const project = await install(tarball, withoutRust());
const level = model((m) => m.node({ name: "tile", mesh: m.mesh(SQUARE) }));
writeFileSync(join(project, "level.glb"), await compressed(level, "draco"));

test("the package holds what runs, its licences and nothing of the source", () => {
  const needed = [
    ADDON,
    ...(process.arch === "x64" ? [AVX2_ADDON] : []),
    "dist/twinstep.wasm",
    "dist/character.wasm",
    "dist/command.wasm",
    "dist/viewer/index.html",
    "dist/viewer/style.css",
    "README.md",
    "LICENSE-MIT",
    "LICENSE-APACHE",
    NOTICES,
  ];
  assert.deepEqual(
    needed.filter((file) => !files.includes(file)),
    [],
  );
  const allowed = /^(package\.json|bindings\/entry\/.*|schema\/.*\.json|dist\/.*\.(c?js|d\.m?ts|json))$/;
  assert.deepEqual(
    files.filter((file) => !needed.includes(file) && !allowed.test(file)),
    [],
  );
});

test("the notices credit what is linked, and nothing that is not", () => {
  const notices = readFileSync(join(project, "node_modules", "twinstep", NOTICES), "utf8");
  assert.match(notices, /^rapier3d [\d.]+; Apache-2\.0;/m);
  assert.match(notices, /^Copyright .* Daan Leijen/m);
  for (const name of ["clap", "three", "@gltf-transform/core", "draco3dgltf", "meshoptimizer"]) {
    assert.match(notices, new RegExp(`^${name} [\\d.]+; `, "m"));
    assert.match(notices, new RegExp(`^From (.*, )?${name}(, .*)?:$`, "m"));
  }
  assert.doesNotMatch(notices, /^(allocation-counter|napi-derive|playwright-core|twinstep) /m);
});

for (const major of [OLDEST_NODE, NEWEST_NODE]) {
  test(`installed without Rust, it runs a room on Node ${major}`, async (t) => {
    const node = await nodeOfVersion(major);
    assert.match(await run(node, ["--version"]), new RegExp(`^v${major}\\.`));
    for (const [args, backend] of [
      [["import.mjs"], "native"],
      [["import.mjs", "twinstep/wasm", "twinstep/character"], "wasm"],
      [["require.cjs"], "native"],
      [["require.cjs", "twinstep/wasm", "twinstep/character"], "wasm"],
      [["workers.mjs"], "native"],
    ]) {
      await t.test(args.join(" "), () => assertPlays(project, args, backend, node));
    }
    await t.test("twinstep import", async () => {
      const printed = await run(node, ["node_modules/.bin/twinstep", "import", "level.glb"], { cwd: project });
      assert.equal(JSON.parse(printed).entities[0].id, "tile");
    });
  });
}

test("installed without Rust, npx twinstep runs each of its commands", async (t) => {
  const options = { cwd: project, env: { ...SHELL, ...withoutRust() } };
  const twinstep = async (line) =>
    JSON.parse(await run("npx", ["--no", "--", "twinstep", "--json", ...line.split(" ")], options));
  const imported = await twinstep("import level.glb --scene level.json");
  assert.equal((await twinstep("inspect level.json")).hash, imported.hash);
  const { hash } = await twinstep("run level.json --ticks 3 --record level.rec --save last.save");
  assert.equal((await twinstep("replay level.rec")).hash, hash);
  assert.deepEqual(await twinstep("diff level.rec last.save"), { same: true, firstTick: 3, lastTick: 3 });

  const url = await startViewer(t, ["level.glb"], project, join(project, "node_modules", ".bin", "twinstep"));
  assert.match(await (await fetch(url)).text(), /<title>Twinstep viewer/);
  for (const path of ["viewer/main.js", "twinstep.wasm", "file/level.glb"])
    assert.ok((await fetch(url + path)).ok, path);
});

for (const [moduleResolution, module, file] of [
  ["node16", "node16", "typed.mts"],
  ["node16", "node16", "typed.cts"],
  ["bundler", "esnext", "typed.ts"],
]) {
  test(`its types resolve under ${moduleResolution}, from ${file}`, async () => {
    if (file !== "typed.ts") cpSync(join(project, "typed.ts"), join(project, file));
    // No DOM, no Node types and no skipLibCheck: the declarations must stand by themselves.
    const compilerOptions = { module, moduleResolution, target: "es2022", lib: ["es2022"], types: [], strict: true };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: [file] }));
    await run(process.execPath, [devTool("typescript", "tsc"), "--noEmit"], { cwd: project });
  });
}

/** A copy of the project, and the path of a file in its copy of the package. */
function copyOfProject() {
  const copy = scratch();
  cpSync(project, copy, { recursive: true });
  return [copy, (file) => join(copy, "node_modules", "twinstep", file)];
}

test("it falls back to WebAssembly when the addon does not load, or is not there", async () => {
  const [copy, inPackage] = copyOfProject();
  writeFileSync(inPackage(ADDON), "a library for another system");
  await assertPlays(copy, ["import.mjs"], "wasm");
  rmSync(inPackage(ADDON));
  for (const program of ["import.mjs", "require.cjs", "workers.mjs"]) await assertPlays(copy, [program], "wasm");
});

async function assertSaysHowToBuild(folder) {
  for (const program of ["import.mjs", "require.cjs"]) {
    for (const entry of ["twinstep", "twinstep/wasm", "twinstep/character"]) {
      await assert.rejects(run(process.execPath, [program, entry], { cwd: folder }), /^.*Error.*: .*`npm run build`/m);
    }
  }
}

test("with no binary left, the error says what to do", async () => {
  const [copy, inPackage] = copyOfProject();
  for (const file of [ADDON, "dist/twinstep.wasm", "dist/character.wasm"]) rmSync(inPackage(file));
  await assertSaysHowToBuild(copy);
});

test("where nothing was built, the error says what to do", async () => {
  const unbuilt = await pack(await copyOfSource());
  await assertSaysHowToBuild(await install(unbuilt.tarball, withoutRust()));
});
