import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT } from "../support.mjs";

const DOWNLOADS = [
  { entry: "twinstep/character", files: ["character.wasm", "browser/character.js"], limit: 150_000 },
  { entry: "twinstep", files: ["twinstep.wasm", "browser/index.js"], limit: 1_300_000 },
];

for (const { entry, files, limit } of DOWNLOADS) {
  test(`${entry} is at most ${limit / 1000} kB gzipped, with its JavaScript`, (t) => {
    const contents = files.map((file) => readFileSync(join(ROOT, "dist", file)));
    const size = contents.reduce((sum, bytes) => sum + gzipSync(bytes, { level: 9 }).length, 0);
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= limit, `${size} bytes`);
  });
}
