import assert from "node:assert/strict";
import test from "node:test";
import { T } from "../support.mjs";

test("no value in an intent fails the tick", () => {
  const kernel = new T.Kernel({ entities: [{ id: 1, characterMovement: { enableKcc: true } }] });
  const deep = JSON.parse(`${"[".repeat(99)}${"]".repeat(99)}`);
  const strings = ["3", "\ud800", "a".repeat(1e5)];
  const values = [...strings, 3n, Symbol("s"), () => 1, deep, { length: 1e9, 0: 1 }, { length: -1, 0: 1 }, new Map()];
  for (const value of [...values, ...values.map((x) => ({ x, z: 0 })), JSON.parse(JSON.stringify({ x: NaN, z: 0 }))]) {
    for (const field of ["move", "lift", "buoyancy", "sequence"]) {
      const { corrections } = kernel.step({ intents: [{ entity: 1, [field]: value }] });
      assert.equal(corrections.map(({ code }) => code).join(), "physics.intent_invalid");
      assert.match(corrections[0].message, new RegExp(`${field}: expected`));
    }
  }
});
