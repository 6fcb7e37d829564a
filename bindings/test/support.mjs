// The entry point under test, and small worlds to test it with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const ENTRY = process.env.TWINSTEP_ENTRY ?? "twinstep";
export const T = await import(ENTRY);

export const floor = () => ({
  id: "floor",
  transform: { position: [0, -0.5, 0] },
  collider: { shape: "box", size: [200, 1, 200] },
});
export const solid = (id, position, more = {}) => ({
  id,
  transform: { position },
  collider: { shape: "box", ...more },
});
export const crate = (id, position) => ({ ...solid(id, position), rigidBody: {} });
export const car = (id, position) => ({
  ...solid(id, position, { size: [1.7, 0.5, 3.6] }),
  rigidBody: { mass: 1000 },
  vehicle: {
    wheels: [-0.8, 0.8].flatMap((x) =>
      [-1.2, 1.2].map((z) => ({ position: [x, -0.2, z], radius: 0.35, steers: z > 0, driven: true })),
    ),
  },
});
export const hero = (more = {}) => ({
  id: "hero",
  transform: { position: [-5, 0.901, 0] },
  characterMovement: { ...T.KCC_WALKER, onFloor: true, ...more },
});
export const standing = () => ({ position: { x: -5, y: 0.901, z: 0 }, velocity: { x: 0, y: 0, z: 0 }, onFloor: true });

/** Crates in mid-collapse, half of them with string ids, and a character. */
export const busyScene = (crates = 8) => ({
  entities: [
    floor(),
    hero(),
    ...Array.from({ length: crates }, (_, i) => crate(i % 2 ? `crate ${i}` : i, [(i % 4) * 0.4, 1 + i * 1.1, 0])),
  ],
});
export const busyInput = (tick) => ({
  commands: [{ entity: 0, impulse: [(tick % 3) - 1, 2, 0] }],
  intents: [{ entity: "hero", move: { x: 1, z: 0.1 }, lift: tick % 9 === 0, sequence: tick }],
});

/** Steps a kernel through its next ticks of `busyInput`, and returns its hash. */
export function play(kernel, ticks) {
  for (let i = 0; i < ticks; i++) kernel.step(busyInput(kernel.tick + 1));
  return kernel.stateHash();
}

/** A validator for `assert.throws` and `assert.rejects`. */
export const physicsError = (code, path, message) => (error) => {
  assert.ok(error instanceof T.PhysicsError, `not a PhysicsError: ${error?.stack}`);
  assert.deepEqual({ code: error.code, path: error.path }, { code, path: path ?? error.path }, error.message);
  if (message) assert.match(error.message, message);
  return true;
};
export const refuses = (action, code, path, message) => assert.throws(action, physicsError(code, path, message));

/** Runs `main(support)` in a Node process of its own, and returns what it resolves to, through JSON. */
export function inOwnProcess(flags, main) {
  const script = `
    const result = await (${main})(await import(${JSON.stringify(import.meta.url)}));
    console.log(JSON.stringify(result));`;
  const args = [...flags, "--input-type=module", "-e", script];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}
