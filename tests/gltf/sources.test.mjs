// Where a file comes from, and what it may make the loader read.

import assert from "node:assert/strict";
import { once } from "node:events";
import { symlinkSync, truncateSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { loadGltf } from "twinstep/gltf";
import { scratch } from "../support/scratch.mjs";
import { model, refuses, SQUARE } from "./support.mjs";

const file = model((m) => m.node({ name: "sol é", mesh: m.mesh(SQUARE) }));
const { scene } = await loadGltf(file.glb());
const assertLoads = async (source, options) => assert.deepEqual((await loadGltf(source, options)).scene, scene);

/** A server of these files or handlers. `asked` lists its requests. */
async function serve(t, routes) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const route = routes[request.url];
    if (typeof route === "function") route(response);
    else response.writeHead(route ? 200 : 404).end(route);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, asked };
}

test("import and require give the same function, and the scene survives JSON", () => {
  assert.deepEqual({ ...createRequire(import.meta.url)("twinstep/gltf") }, { loadGltf });
  assert.deepEqual(JSON.parse(JSON.stringify(scene)), scene);
});

test("a file reads the same however it was saved", async () => {
  const files = {
    "LEVEL.GLB": file.glb(),
    "embedded.gltf": file.gltf(),
    "bom and crlf.gltf": `\ufeff${file.gltf("my%20data/a%23b.bin").replaceAll("\n", "\r\n")}`,
    "utf-16.gltf": Buffer.from(`\ufeff${file.gltf("./my data/../my data/a#b.bin")}`, "utf16le"),
    "windows.gltf": file.gltf("my data\\a#b.bin"),
    "percent.gltf": file.gltf("100%.bin"),
  };
  const folder = scratch({ ...files, "my data/a#b.bin": file.binary, "100%.bin": file.binary });
  for (const name of Object.keys(files)) {
    const path = join(folder, name);
    for (const source of [path, pathToFileURL(path), pathToFileURL(path).href]) await assertLoads(source);
  }
});

test("bytes may be any view or an ArrayBuffer, and their buffers come from readBuffer", async () => {
  await assertLoads(Uint8Array.from([0, ...file.glb()]).subarray(1));
  await assertLoads(Uint8Array.from(file.glb()).buffer);
  const text = Buffer.from(file.gltf("a%20b/c.bin"));
  await assertLoads(text, { readBuffer: async (path) => (path === "a b/c.bin" ? file.binary : undefined) });
  await refuses(loadGltf(text), "io", /^buffers\[0\]\.uri: cannot read "a%20b\/c\.bin": .*readBuffer/);
  await refuses(loadGltf(text, { readBuffer: () => "text" }), "invalid_argument", /readBuffer\(\): expected bytes/);
});

test("a missing file, a folder and a short buffer are named", async () => {
  const folder = scratch({ "a.gltf": file.gltf("gone.bin"), "b.gltf": file.gltf("short.bin"), "short.bin": "1234" });
  await refuses(loadGltf(join(folder, "none.glb")), "io", /none\.glb": there is no such file/);
  await refuses(loadGltf(folder), "io", /it is a folder/);
  await refuses(
    loadGltf(join(folder, "a.gltf")),
    "io",
    /^buffers\[0\]\.uri: cannot read "gone\.bin": there is no such/,
  );
  await refuses(loadGltf(join(folder, "b.gltf")), "corrupt_data", /^buffers\[0\]: it has only 4 of its 72 bytes/);
});

test("a file cannot make the loader read outside its folder", async () => {
  const outer = scratch({ "secret.bin": file.binary });
  const secret = join(outer, "secret.bin");
  const uris = [
    "../secret.bin",
    "%2e%2e%2fsecret.bin",
    "..\\secret.bin",
    "a/../../secret.bin",
    secret,
    pathToFileURL(secret).href,
    "link.bin",
    "up/secret.bin",
  ];
  const folder = scratch({
    "secret.bin": file.binary,
    ...Object.fromEntries(uris.map((uri, i) => [`level/${i}.gltf`, file.gltf(uri)])),
  });
  symlinkSync(secret, join(folder, "level", "link.bin"));
  symlinkSync(outer, join(folder, "level", "up"));
  for (const i of uris.keys())
    await refuses(loadGltf(join(folder, "level", `${i}.gltf`)), "io", /outside the glTF file's folder/);
  await refuses(loadGltf(Buffer.from(file.gltf(uris[0])), { readBuffer: () => file.binary }), "io", /outside/);
});

test("a URL's buffers come from its folder, and from nowhere else", async (t) => {
  const other = await serve(t, { "/data.bin": file.binary });
  const redirect = (location) => (response) => response.writeHead(302, { location }).end();
  const outside = ["../data.bin", "/data.bin", `${other.origin}/data.bin`, `${other.origin.slice(5)}/data.bin`];
  const { origin, asked } = await serve(t, {
    "/moved.gltf": redirect("/levels/a.gltf?v=2"),
    "/levels/a.gltf?v=2": file.gltf("my data.bin"),
    "/levels/my%20data.bin": file.binary,
    "/data.bin": file.binary,
    "/levels/b.gltf": file.gltf("away.bin"),
    "/levels/away.bin": redirect(`${other.origin}/data.bin`),
    "/page.glb": "<!DOCTYPE html><title>My game</title>",
    ...Object.fromEntries(outside.map((uri, i) => [`/levels/${i}.gltf`, file.gltf(uri)])),
  });
  await assertLoads(`${origin}/moved.gltf`);
  await assertLoads(new URL(`${origin}/levels/a.gltf?v=2`));
  for (const i of outside.keys())
    await refuses(loadGltf(`${origin}/levels/${i}.gltf`), "io", /outside the glTF file's folder/);
  await refuses(loadGltf(`${origin}/levels/b.gltf`), "io", /cannot read "away\.bin"/);
  await refuses(loadGltf(`${origin}/none.glb`), "io", /the server answered 404/);
  await refuses(loadGltf(`${origin}/page.glb`), "io", /answered with a web page/);
  assert.deepEqual([other.asked, asked.includes("/data.bin")], [[], false]);
});

test("a file that is too large is refused unread, and a download can be stopped", async (t) => {
  const huge = join(scratch({ "huge.glb": "" }), "huge.glb");
  truncateSync(huge, 2 ** 30 + 1);
  await refuses(loadGltf(huge), "budget_exceeded", /1073741825 bytes .* over the limit of 1073741824/);
  const stop = new AbortController();
  const { origin } = await serve(t, {
    "/huge.glb": (response) => response.writeHead(200, { "content-length": 2 ** 31 }).flushHeaders(),
    "/stalled.glb": () => stop.abort(new Error("the player left")),
  });
  await refuses(loadGltf(`${origin}/huge.glb`), "budget_exceeded", /over the limit/);
  await refuses(loadGltf(`${origin}/stalled.glb`, { signal: stop.signal }), "io", /the player left/);
});
