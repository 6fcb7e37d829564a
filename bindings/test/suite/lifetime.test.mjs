import assert from "node:assert/strict";
import test from "node:test";
import { busyScene, floor, inOwnProcess, play, refuses, standing, T } from "../support.mjs";

const predictorOn = (snapshot) =>
  new T.CharacterPredictor({ state: standing(), params: T.KCC_DEFAULTS, snapshot, tickRateHz: 20 });

/** A use of each method and getter of an object, but for those that work on a disposed one. */
function* uses(object) {
  for (let type = Object.getPrototypeOf(object); type !== Object.prototype; type = Object.getPrototypeOf(type)) {
    for (const [name, { get, value }] of Object.entries(Object.getOwnPropertyDescriptors(type))) {
      if (!["constructor", "dispose", "busy", "prepareAsync"].includes(name)) yield (self) => (get ?? value).call(self);
    }
  }
}

test("every use of a disposed object is an error, and disposing again is not", () => {
  const snapshot = T.deriveCollisionSnapshot([floor()]);
  for (const object of [new T.Kernel(), predictorOn(snapshot), snapshot]) {
    object[Symbol.dispose]();
    const successor = new T.Kernel(busyScene());
    object.dispose();
    assert.ok([...uses(object)].length >= 4);
    for (const use of uses(object)) refuses(() => use(object), "disposed");
    assert.equal(play(successor, 2), play(new T.Kernel(busyScene()), 2));
  }
  refuses(() => predictorOn(snapshot), "disposed", "snapshot");
  refuses(() => T.stepCharacter(standing(), {}, T.KCC_DEFAULTS, snapshot, 1), "disposed", "snapshot");
});

test("a method without its object, or with another, is an error", () => {
  const [kernel, snapshot] = [new T.Kernel(), T.deriveCollisionSnapshot([])];
  for (const self of [undefined, {}, new Proxy(kernel, {}), snapshot]) {
    for (const use of uses(kernel)) refuses(() => use(self), "invalid_argument", "this");
  }
  refuses(() => new T.CollisionSnapshot(), "invalid_argument", "", /deriveCollisionSnapshot/);
});

test("a kernel can be subclassed", () => {
  class Room extends T.Kernel {
    name = "lobby";
  }
  assert.equal(play(new Room(busyScene()), 2), play(new T.Kernel(busyScene()), 2));
});

test("forgotten kernels are freed, by collections that their own memory brings on", () => {
  const { made, growth } = inOwnProcess([], async ({ T, busyScene }) => {
    const { setImmediate } = await import("node:timers/promises");
    const template = new T.Kernel(busyScene(300));
    template.step();
    const start = process.memoryUsage.rss();
    const kept = Array.from({ length: 50 }, () => template.fork());
    const each = (process.memoryUsage.rss() - start) / kept.length;
    const count = Math.ceil(2e9 / each);
    for (let i = 0; i < count; i++) await setImmediate(template.fork().tick);
    return { made: count * each, growth: process.memoryUsage.rss() - start };
  });
  assert.ok(growth < made / 3, `${made} bytes of forgotten kernels grew the process by ${growth}`);
});
