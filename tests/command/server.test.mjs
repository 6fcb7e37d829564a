// What `twinstep view` serves, and to whom.

import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { start } from "../../scripts/tools/process.mjs";
import { scratch } from "../support/scratch.mjs";
import { COMMAND, startViewer } from "../support/viewer.mjs";

/** The status for a path exactly as it is written, which `fetch` would tidy first. */
async function statusOf(url, path, headers) {
  const [response] = await once(
    get({ host: "127.0.0.1", port: new URL(url).port, path, headers, agent: false }),
    "response",
  );
  response.resume();
  return response.statusCode;
}

test("it serves the file and the buffers that it names, as they are now, and nothing else", async (t) => {
  const uris = ["data/my%20level.bin", "../outside.bin", "link.bin"];
  const gltf = JSON.stringify({ asset: { version: "2.0" }, buffers: uris.map((uri) => ({ uri })) });
  const folder = scratch({
    "level/a #1.gltf": gltf,
    "level/data/my level.bin": "old",
    "level/notes.txt": "",
    "outside.bin": "",
  });
  symlinkSync(join(folder, "outside.bin"), join(folder, "level", "link.bin"));
  const url = await startViewer(t, ["level/a #1.gltf"], folder);
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);

  const page = await fetch(url);
  assert.match(await page.text(), /<title>Twinstep viewer/);
  const read = async (path) => (await fetch(new URL(path, url))).text();
  assert.equal(await read(new URL(page.url).searchParams.get("file")), gltf);
  writeFileSync(join(folder, "level", "data", "my level.bin"), "new");
  assert.equal(await read("/file/data/my%20level.bin"), "new");
  const others = [
    "/file/notes.txt",
    "/file/link.bin",
    "/file/../outside.bin",
    "/file/..%2Foutside.bin",
    "/viewer/..%2Fnode/index.cjs",
    "/command.wasm",
    "/%",
  ];
  for (const path of others) assert.equal(await statusOf(url, path), 404, path);
  assert.equal(await statusOf(url, "/viewer/", { host: "example.invalid" }), 403);
  assert.equal(await statusOf(url, "/viewer/", { host: "localhost" }), 200);
});

test("a port that is taken is an error", async (t) => {
  const { port } = new URL(await startViewer(t, []));
  await assert.rejects(startViewer(t, ["--port", port]), /Address already in use/);
});

test("it hands its address to the system's browser", { skip: process.platform !== "linux" }, async (t) => {
  const folder = scratch({ "xdg-open": '#!/bin/sh\necho "$1" >draft && /bin/mv draft opened\n' });
  chmodSync(join(folder, "xdg-open"), 0o755);
  const child = start(process.execPath, [COMMAND, "view"], { cwd: folder, env: { PATH: folder } });
  t.after(() => child.stop());
  let hasEnded = false;
  child.ended.then(() => {
    hasEnded = true;
  });
  while (!hasEnded && !existsSync(join(folder, "opened"))) await sleep(50);
  const url = readFileSync(join(folder, "opened"), "utf8").trim();
  assert.ok((await child.stop()).stdout.startsWith(`The viewer is at ${url}\n`));
});
