// A real trap in the module that ships: Node caps WebAssembly's memory, and one room asks for more.

import assert from "node:assert/strict";
import test from "node:test";
import { busyScene, inOwnProcess, play, T } from "../support.mjs";

const CAP = "--wasm-max-mem-pages=1024";

test("a trap aborts one room's tick, and leaves the others exact", () => {
  const result = inOwnProcess([CAP], async ({ busyScene, play, standing }) => {
    let stack;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(module) {
        stack = super(module).exports.__stack_pointer;
      }
    };
    const W = await import("twinstep/wasm");
    const stackTop = stack.value;
    const victim = new W.Kernel(busyScene());
    play(victim, 5);
    const [sibling, snapshot] = [victim.fork(), victim.collisionSnapshot()];
    const before = victim.stateHash();
    // Few bytes of input, and more triangles than the memory holds.
    const indices = Uint8Array.from({ length: 1_500_000 }, (_, i) => i % 3);
    const shape = { type: "mesh", vertices: [0, -9, 0, 1, -9, 0, 0, -9, 1], indices };
    const input = { remove: [2], set: [{ id: "net", collider: { shape, collision: "trigger" } }] };
    const error = await victim.prepareAsync(6, input).catch(({ name, code, message }) => ({ name, code, message }));
    return {
      error,
      isWhole: victim.stateHash() === before && stack.value === stackTop,
      victim: play(victim, 20),
      sibling: play(sibling, 20),
      newcomer: play(new W.Kernel(busyScene()), 25),
      onFloor: W.stepCharacter(standing(), {}, W.KCC_DEFAULTS, snapshot, 0.05).onFloor,
    };
  });
  assert.deepEqual([result.error.name, result.error.code], ["PhysicsError", "internal"]);
  assert.match(result.error.message, /ran out of memory.*back at its committed tick/);
  const [undisturbed, aborted] = [new T.Kernel(busyScene()), new T.Kernel(busyScene())];
  play(aborted, 5);
  aborted.prepare(6);
  aborted.abort();
  const expected = play(undisturbed, 25);
  assert.deepEqual([result.sibling, result.newcomer], [expected, expected]);
  assert.deepEqual([result.isWhole, result.victim, result.onFloor], [true, play(aborted, 20), true]);
});

test("input that does not fit in the memory is an error, and the kernel goes on", () => {
  const { codes, hash } = inOwnProcess([CAP], async ({ busyScene, play }) => {
    const W = await import("twinstep/wasm");
    const codeOf = (action) => {
      try {
        action();
      } catch (error) {
        return error.code;
      }
    };
    const kernel = new W.Kernel(busyScene());
    // This fits as numbers, but not once it is read as ids.
    const ids = new Uint8Array(5e6);
    const codes = new Set([codeOf(() => W.Kernel.load(new Uint8Array(1e8)))]);
    for (let i = 0; i < 3; i++) codes.add(codeOf(() => kernel.step({ remove: ids })));
    return { codes: [...codes], hash: play(kernel, 10) };
  });
  assert.deepEqual(codes, ["budget_exceeded", "internal"]);
  assert.equal(hash, play(new T.Kernel(busyScene()), 10));
});
