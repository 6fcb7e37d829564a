import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, createServer } from "vite";
import { openPage, pageFor } from "../support/browsers.mjs";
import { compressed, model, SQUARE } from "../support/gltf.mjs";
import { EXPECTED, install, pack, withoutRust } from "./support.mjs";

const root = await install((await pack()).tarball, withoutRust());
writeFileSync(join(root, "index.html"), pageFor("./page.mjs"));
// Draco's decoder is a file of its own, which the bundler must find too.
const level = await compressed(
  model((m) => m.node({ name: "tile", mesh: m.mesh(SQUARE) })),
  "draco",
);
mkdirSync(join(root, "public"));
writeFileSync(join(root, "public", "level.glb"), level);
const expected = { ...EXPECTED, backendKind: "wasm", level: ["tile"] };

test("a page built by Vite with no config runs a room, and predicts on twinstep/character", async () => {
  await build({ root, logLevel: "warn" });
  assert.deepEqual(await openPage("chromium", { folder: join(root, "dist") }), expected);
});

test("so does the page on Vite's development server", async (t) => {
  const server = await createServer({ root, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  assert.deepEqual(await openPage("chromium", { url: server.resolvedUrls.local[0] }), expected);
});
