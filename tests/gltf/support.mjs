import assert from "node:assert/strict";
import { Kernel, PhysicsError } from "twinstep";
import { loadGltf } from "twinstep/gltf";
import { model } from "../support/gltf.mjs";

export * from "../support/gltf.mjs";

export const G = 9.81;

export function near(actual, expected, tolerance, what = "value") {
  const [found, wanted] = [actual, expected].map((value) =>
    value?.x === undefined ? [value].flat() : [value.x, value.y, value.z],
  );
  const isNear = found.length === wanted.length && found.every((x, i) => Math.abs(x - wanted[i]) <= tolerance);
  assert.ok(isNear, `${what}: ${found}, expected ${wanted} ± ${tolerance}`);
}

/** Loads what `build` makes, or else these bytes, into a kernel. */
export async function open(build, options) {
  const level = await loadGltf(typeof build === "function" ? model(build).glb() : build, options);
  const kernel = new Kernel(level.scene);
  return {
    ...level,
    kernel,
    ids: level.scene.entities.map(({ id }) => id),
    entity: (id) => level.scene.entities.find((entity) => entity.id === id),
    at: (id) => kernel.get(id).transform.position,
    body: (id) => kernel.get(id).rigidBody,
    /** What a ray from high above meets. */
    under: (x, z) => kernel.raycast({ origin: [x, 100, z], direction: [0, -1, 0] }),
    /** Runs on, and returns the events. `watch` is called after each tick. */
    run(seconds, watch) {
      const { tickInterval } = kernel.timestep;
      return Array.from({ length: Math.round(seconds / tickInterval) }).flatMap(() => {
        const { events } = kernel.step({ set: level.posesAt((kernel.tick + 1) * tickInterval) });
        watch?.();
        return events;
      });
    },
  };
}

/** Asserts that there is one warning for each pattern, in order. */
export function assertWarns({ warnings }, ...patterns) {
  assert.equal(warnings.length, patterns.length, warnings.join("\n"));
  for (const [i, pattern] of patterns.entries()) assert.match(warnings[i], pattern);
}

export function refuses(loading, code, message) {
  return assert.rejects(loading, (error) => {
    assert.ok(error instanceof PhysicsError, error.stack);
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  });
}
