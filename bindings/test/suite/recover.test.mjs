import assert from "node:assert/strict";
import test from "node:test";
import { busyInput, busyScene, refuses, T } from "../support.mjs";

/** A room after some ticks, with what was stored before the first and for each of them. */
function played(ticks) {
  const kernel = new T.Kernel(busyScene());
  const [scene, save, bytes, json] = [kernel.scene(), kernel.save(), [], []];
  for (let tick = 1; tick <= ticks; tick++) {
    kernel.prepare(tick, { ...busyInput(tick), remove: tick === 3 ? ["crate 1"] : [] });
    bytes.push(kernel.pendingChangesBytes());
    json.push(JSON.parse(JSON.stringify(kernel.pendingChanges())));
    kernel.commit();
  }
  return { kernel, scene, save, bytes, json };
}

test("a scene or a save, and a log of bytes, JSON or both, give the room", () => {
  const { kernel, scene, save, bytes, json } = played(30);
  const mixed = bytes.map((entry, i) => [Buffer.from(entry), json[i], entry.slice().buffer][i % 3]);
  for (const base of [scene, save, busyScene()]) {
    for (const log of [bytes, json, mixed.values()]) {
      const recovered = T.Kernel.recover(base, log);
      assert.deepEqual(recovered.scene(), kernel.scene());
      assert.equal(recovered.stateHash(), kernel.stateHash());
    }
  }
  assert.deepEqual(T.Kernel.recover(save, []).scene(), scene);
  assert.equal(T.Kernel.recover(kernel.scene(), bytes).tick, 30);
});

test("a bad log is refused by its entry", () => {
  const { kernel, scene, save, bytes, json } = played(4);
  const recover = (log, base) => () => T.Kernel.recover(base ?? scene, log);
  refuses(recover(bytes.with(3, bytes[3].subarray(0, -1))), "corrupt_data", "log[3]", /checksum/);
  refuses(recover([bytes[0], bytes[2]]), "tick_order", "log[1]", /follow tick 2/);
  refuses(recover([json[0], json[2]]), "tick_order", "log[1].fromTick");
  refuses(recover([json[0], { ...json[1], set: [{ id: 0, mass: 1 }] }]), "invalid_argument", "log[1].set[0].mass");
  refuses(recover([JSON.stringify(json[0])]), "invalid_argument", "log[0]");
  refuses(recover([], save.subarray(0, -1)), "corrupt_data", "base");
  refuses(
    recover([], { entities: [{ id: 1, rigidBody: { mass: -1 } }] }),
    "invalid_argument",
    "base.entities[0].rigidBody.mass",
  );
  for (const log of [undefined, bytes[0], "text", 7]) refuses(recover(log), "invalid_argument", "log");
  refuses(() => kernel.pendingChangesBytes(), "tick_order");
});

test("a cursor may call the library, and is closed when its entry is refused", () => {
  const { scene, bytes } = played(2);
  let isClosed = false;
  function* cursor() {
    try {
      yield bytes[new T.Kernel().tick];
      yield new Uint8Array(9);
    } finally {
      isClosed = true;
    }
  }
  refuses(() => T.Kernel.recover(scene, cursor()), "corrupt_data", "log[1]");
  assert.ok(isClosed);
});
