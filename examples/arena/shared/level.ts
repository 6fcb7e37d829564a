// What both ends know of the level beyond its glTF file: the parts that the game moves, and what each id stands for.

import type { Entity, Id, Vec3 } from "twinstep/character";

export type Triple = [x: number, y: number, z: number];

export const TICK_RATE_HZ = 30;
export const GRAVITY = 20;
/** From a character's feet to its centre, with the skin that it keeps to the floor. */
export const STANDING = 0.901;

/** The part of an id before the colon chooses its look and its rules. */
export const kindOf = (id: Id) => String(id).split(":")[0] ?? "";
/** Whether it can be grabbed and thrown. */
export const isProp = (id: Id) => ["crate", "ball", "barrel"].includes(kindOf(id));
/** Whether the solver moves it. */
export const isBody = (id: Id) => isProp(id) || ["door", "seesaw", "limb"].includes(kindOf(id));

/** A box given by where it stands, not by its centre. */
function block(id: string, [x, y, z]: Triple, size: Triple) {
  const position: Triple = [x, y + size[1] / 2, z];
  return { id, transform: { position }, collider: { shape: "box", size } } satisfies Entity;
}

const times = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));

/** Swings both ways, and its motor is the spring that shuts it. */
export const DOOR: Entity = {
  ...block("door", [-14, 0.1, 0], [1.8, 2.4, 0.12]),
  rigidBody: { mass: 6 },
  joint: {
    type: "revolute",
    bodyA: "gate:right",
    bodyB: "door",
    anchorA: [-1.6, -0.4, 0],
    anchorB: [0.9, 0, 0],
    axis: [0, 1, 0],
    limits: { min: -1.9, max: 1.9 },
    motor: { targetPosition: 0, stiffness: 60, damping: 25 },
  },
};

export const PAD: Entity = {
  id: "pad",
  transform: { position: [15.5, 0.1, -7] },
  collider: { shape: "disc", size: [2.2, 0.2, 2.2], collision: "trigger" },
};
export const PAD_LAUNCH: Triple = [0, 17.5, -8];

export const CELL = 0.5;
export const WALL_ORIGIN: Triple = [10, 0, 2];
export const WALL_CELLS = times(14, (x) => times(7, (y) => [x, y, 0])).flat(2);

export function wall(cells: number[]): Entity {
  const instanceSet = { layout: "grid", cellSize: [CELL, CELL, CELL], cells } as const;
  return { id: "wall", transform: { position: WALL_ORIGIN }, instanceSet };
}

/**
 * The lift is a function of the tick, so a client knows where it will be. It uses only arithmetic, because
 * `Math.sin` may differ between the server's JavaScript engine and the browser's.
 */
export function lift(tick: number) {
  const phase = (tick % (8 * TICK_RATE_HZ)) / TICK_RATE_HZ;
  const t = Math.min(Math.max((3.25 - Math.abs(phase - 4)) / 2.5, 0), 1);
  const top = 0.1 + 2.9 * t * t * (3 - 2 * t);
  return { ...block("lift", [0, top - 3.2, -9.5], [3, 3.2, 3]), rigidBody: { bodyType: "kinematic" } } satisfies Entity;
}

/** In rows of four. */
export function spawnPoint(slot: number): Vec3 {
  return { x: (slot & 2 ? 4.5 : 1.5) * (slot % 2 ? 1 : -1), y: STANDING, z: 13 + 2 * Math.floor(slot / 4) };
}
