import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as twinstep from "twinstep";
import { loadGltf } from "twinstep/gltf";
import { DIST } from "../../scripts/tools/support.mjs";
import { openPage, pageFor } from "../support/browsers.mjs";
import { scratch } from "../support/scratch.mjs";
import { sample } from "./sample.mjs";
import { compressed, model, terrain } from "./support.mjs";

/** Runs in Node and, as text, in the page. */
async function play({ Kernel }, load, paths) {
  const results = [];
  for (const path of paths) {
    const { scene, warnings, posesAt } = await load(path);
    const kernel = new Kernel(scene);
    for (let tick = 1; tick <= 20; tick++) kernel.step({ set: posesAt(tick / 20) });
    results.push({ scene, warnings, hash: kernel.stateHash() });
  }
  return results;
}

test("a browser gets the same bits from a file as Node", async () => {
  const hills = model((m) => m.node({ mesh: m.mesh(terrain(6, (x, z) => (x * z) / 7)) }));
  const levels = {
    "levels/sample.gltf": sample().gltf("sample.bin"),
    "draco.glb": await compressed(hills, "draco"),
    "meshopt.glb": await compressed(hills, "meshopt"),
  };
  const paths = Object.keys(levels);
  const folder = scratch({
    ...levels,
    "levels/sample.bin": sample().binary,
    "index.html": pageFor("./page.mjs"),
    "page.mjs": `import * as twinstep from "./browser/index.js";
      import { loadGltf } from "./browser/gltf/index.js";
      export default () => twinstep.init().then(() => (${play})(twinstep, loadGltf, ${JSON.stringify(paths)}));`,
  });
  for (const name of ["browser", "twinstep.wasm"]) cpSync(join(DIST, name), join(folder, name), { recursive: true });
  const expected = await play(
    twinstep,
    loadGltf,
    paths.map((path) => join(folder, path)),
  );
  assert.deepEqual(await openPage("chromium", { folder }), expected);
});
