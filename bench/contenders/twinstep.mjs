// Twinstep, through its public API.

import { createRequire } from "node:module";
import { TICK_SECONDS } from "../scenes.mjs";

// From the root, where the package's own name resolves.
const require = createRequire(new URL("../../package.json", import.meta.url));

const collider = (shape, size) => ({
  shape: shape === "cylinder" ? "disc" : shape,
  size: shape === "capsule" ? [size / 2, size, size / 2] : [size, size, size],
});

export const level = (triangles) => ({
  id: "level",
  collider: { shape: { type: "mesh", vertices: triangles.flat(2) } },
});

/** A benchmark's scene as Twinstep's. `walker` is `KCC_WALKER`. */
export function sceneOf({ floorHalfWidth, triangles, bodies, size, angularDamping, spawns }, walker) {
  const halfExtents = [floorHalfWidth, 0.5, floorHalfWidth];
  const floor = {
    id: "floor",
    transform: { position: [0, -0.5, 0] },
    collider: { shape: { type: "box", halfExtents } },
  };
  const entities = bodies.map(({ shape, position }, id) => ({
    id,
    transform: { position },
    rigidBody: { angularDamping },
    collider: collider(shape, size),
  }));
  const walkers = spawns.map((position, i) => ({
    id: bodies.length + i,
    transform: { position },
    characterMovement: walker,
  }));
  const budget = Math.max(1000, bodies.length + 1);
  return {
    config: {
      maxRigidBodies: budget,
      maxColliders: budget,
      maxSnapshotTriangles: triangles?.length,
      inertia: bodies[0].moments && "shape",
    },
    entities: [triangles ? level(triangles) : floor, ...entities, ...walkers],
  };
}

/** A tick's input, in a scene of `count` bodies. */
export const inputOf = (count, commands, intents) => ({
  commands,
  intents: intents?.map(({ move, lift }, i) => ({ entity: count + i, move, lift })),
});

export function load(entry, { threads = 1 } = {}) {
  const T = require(entry);

  function world(scene) {
    const [{ bodies }, kernel] = [scene, new T.Kernel(sceneOf(scene, T.KCC_WALKER))];
    if (threads > 1) kernel.setThreads(threads);
    return {
      tick(commands, intents) {
        if (!intents) return { moved: kernel.step({ commands }).moved.ids.length };
        const { moved, characters } = kernel.step(inputOf(bodies.length, commands, intents));
        return {
          moved: moved.ids.reduce((sum, id) => sum + (id < bodies.length), 0),
          grounded: characters.reduce((sum, { onFloor }) => sum + onFloor, 0),
        };
      },
      heights: () => bodies.map((_, id) => kernel.get(id).transform.position.y),
      dispose: () => kernel.dispose(),
      copy() {
        const fork = kernel.fork();
        return () => fork.dispose();
      },
      rays(rays, ticksBack) {
        const [origins, directions] = ["origin", "direction"].map((field) =>
          Float64Array.from(rays.flatMap(({ [field]: { x, y, z } }) => [x, y, z])),
        );
        return () => {
          const atTick = ticksBack ? kernel.tick - ticksBack : undefined;
          const { entities } = kernel.raycastMany({ origins, directions, maxDistance: 100, atTick });
          return entities.reduce((hits, entity) => hits + (entity !== null), 0);
        };
      },
    };
  }

  function crowd({ triangles, spawns }, preset) {
    const snapshot = T.deriveCollisionSnapshot([level(triangles)], { maxTriangles: triangles.length });
    const params = T.deriveMovementParams({ id: 0, characterMovement: T[preset] ?? { gravity: 9.81 } });
    const states = spawns.map(([x, y, z]) => ({
      position: { x, y, z },
      velocity: { x: 0, y: 0, z: 0 },
      onFloor: false,
    }));
    const step = (index, intent) => {
      states[index] = T.stepCharacter(states[index], intent, params, snapshot, TICK_SECONDS);
      return states[index].onFloor;
    };
    return { step, dispose: () => snapshot.dispose() };
  }

  /** Quiet rooms, stamped from one level: characters and 100 bodies, one of which gets an impulse in each tick. */
  function rooms({ triangles, spawns }, count, characters) {
    const template = new T.Kernel({
      config: { maxRigidBodies: 10_000, maxColliders: 10_000, maxSnapshotTriangles: triangles.length },
      entities: [level(triangles)],
    });
    template.collisionSnapshot().dispose();
    const set = spawns.slice(0, characters + 100).map((position, id) => ({
      id,
      transform: { position: position.map((value, axis) => value + ((id * (axis + 2)) % 7) * 0.03) },
      ...(id < characters
        ? { characterMovement: T.KCC_WALKER }
        : {
            rigidBody: { angularDamping: 0.5 },
            collider: { shape: ["box", "sphere", "disc"][id % 3], size: [0.6, 0.6, 0.6] },
          }),
    }));
    const stamp = () => {
      const kernel = template.fork();
      kernel.step({ set });
      return kernel;
    };
    const input = (intents, tick) => ({
      intents: intents.slice(0, characters).map((intent, entity) => ({ ...intent, entity })),
      commands: [{ entity: characters + ((tick * 37) % 100), impulse: [0.5, 3, -0.5] }],
    });
    return {
      stamp: () => Array.from({ length: count }, stamp),
      input,
      prepareMany: T.Kernel.prepareMany,
      dispose: () => template.dispose(),
    };
  }

  return { api: T, world, crowd, rooms };
}
