import assert from "node:assert/strict";
import { test } from "node:test";
import { currentNote, judgeProfile } from "../../scripts/build/profile.mjs";
import { sourceDigest } from "../../scripts/build/source.mjs";
import { scratch } from "../support/scratch.mjs";

const NOTE = currentNote();

test("a profile of this source is used without a word", () => {
  assert.ok(sourceDigest().startsWith(NOTE.source));
  assert.deepEqual(judgeProfile(JSON.parse(JSON.stringify(NOTE)), NOTE), { fits: true });
});

test("a profile of other source, or of unknown source, is used and called stale", () => {
  for (const source of ["0123456789abcdef", undefined]) {
    const { fits, warning } = judgeProfile({ ...NOTE, source }, NOTE);
    assert.equal(fits, true);
    assert.match(warning, /stale: the Rust source has changed.*`npm run tune`/);
  }
});

test("a profile of another compiler, machine or lock file is not used", () => {
  for (const stored of [undefined, ...["rustc", "host", "lock"].map((field) => ({ ...NOTE, [field]: "other" }))]) {
    const { fits, warning } = judgeProfile(stored, NOTE);
    assert.equal(fits, false);
    assert.match(warning, /No stored profile fits/);
  }
});

test("the digest follows an edit, a new file and a move in the addon's crates, and nothing else", () => {
  const files = { "src/kernel/tick.rs": "a", "bindings/bridge/src/lib.rs": "b", "bindings/node/src/lib.rs": "c" };
  const digestWith = (changes) => sourceDigest(scratch({ ...files, ...changes }));
  const before = digestWith({});
  for (const path of [...Object.keys(files), "src/new.rs"]) assert.notEqual(digestWith({ [path]: "x" }), before, path);
  const { "src/kernel/tick.rs": moved, ...others } = files;
  assert.notEqual(sourceDigest(scratch({ ...others, "src/kernel/step.rs": moved })), before);
  assert.equal(digestWith({ "tests/new.rs": "x", "src/notes.md": "x", "bindings/wasm/src/lib.rs": "x" }), before);
});
