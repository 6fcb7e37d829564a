import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { ROOT, T } from "../support.mjs";

const GOLDEN = join(ROOT, "golden");
const names = readdirSync(GOLDEN).flatMap((file) => (file.endsWith(".expected") ? [file.slice(0, -9)] : []));

test("the corpus is there", () => assert.ok(names.length >= 20));

// The scene goes in as the file's own JSON, so that every field of the corpus crosses the encoder as it was written.
for (const name of names) {
  test(`golden: ${name}`, () => {
    const {
      $schema,
      description,
      ticks = [],
      ...scene
    } = JSON.parse(readFileSync(join(GOLDEN, `${name}.json`), "utf8"));
    const kernel = new T.Kernel(scene);
    for (const { repeat = 1, abort, ...input } of ticks) {
      for (let i = 0; i < repeat; i++) {
        kernel.prepare(kernel.tick + 1, input);
        if (abort) kernel.abort();
        else kernel.commit();
      }
    }
    const lastLine = readFileSync(join(GOLDEN, `${name}.expected`), "utf8")
      .trimEnd()
      .split("\n")
      .at(-1);
    assert.equal(`hash ${kernel.stateHash()}`, lastLine);
    assert.equal(new T.Kernel(kernel.scene()).stateHash(), kernel.stateHash());
  });
}
