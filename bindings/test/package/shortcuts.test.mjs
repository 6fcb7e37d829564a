// What the build puts in place of WebAssembly's block instructions and of libm's square root.

import assert from "node:assert/strict";
import { test } from "node:test";
import binaryen from "binaryen";
import { addShortcuts } from "../../../scripts/build/shortcuts.mjs";

const module = binaryen.parseText(`(module
  (memory (export "memory") 1)
  (func (export "copy") (param i32 i32 i32) (memory.copy (local.get 0) (local.get 1) (local.get 2)))
  (func (export "fill") (param i32 i32 i32) (memory.fill (local.get 0) (local.get 1) (local.get 2)))
  (func $_ZN4libm4math4sqrt5sqrtf17h0E (export "sqrtf") (param f32) (result f32) (unreachable)))`);
module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.BulkMemory | binaryen.Features.BulkMemoryOpt);
addShortcuts(binaryen, module);
const { memory, copy, fill, sqrtf } = new WebAssembly.Instance(new WebAssembly.Module(module.emitBinary())).exports;

const PATTERN = Buffer.from(Array.from({ length: 1024 }, (_, i) => i % 251));
const bytes = Buffer.from(memory.buffer, 0, PATTERN.length);

test("a copy of any length and overlap moves those bytes and no others", () => {
  assert.match(module.emitText(), /v128\.load/);
  for (let length = 0; length <= 300; length++) {
    for (const to of [0, 200, 333, 334, 349, 350, 351, 366, 367, 500, 700]) {
      PATTERN.copy(bytes);
      copy(to, 350, length);
      assert.ok(bytes.equals(Buffer.from(PATTERN).copyWithin(to, 350, 350 + length)), `${length} bytes to ${to}`);
    }
  }
});

test("a fill of any length sets those bytes and no others", () => {
  for (let length = 0; length <= 300; length++) {
    PATTERN.copy(bytes);
    fill(133, 0x1fe, length);
    assert.ok(bytes.equals(Buffer.from(PATTERN).fill(0xfe, 133, 133 + length)), `${length} bytes`);
  }
});

test("libm's square root becomes the instruction", () => {
  for (const x of [0, -0, 1e-45, 2, 0.1, 3e38, Infinity, -1].map(Math.fround)) {
    assert.equal(sqrtf(x), Math.fround(Math.sqrt(x)));
  }
});
