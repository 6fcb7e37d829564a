// The level, as Twinstep entities. The server simulates them; the client predicts against them and draws them.

import { type Entity, KCC_WALKER, type Vec3 } from "twinstep/character";

export type Triple = [x: number, y: number, z: number];

export const TICK_RATE_HZ = 30;
export const GRAVITY = 20;
/** From a character's feet to its centre, with the skin that it keeps to the floor. */
export const STANDING = 0.901;
/** From a character's centre up to the point that it aims from. */
export const EYE_HEIGHT = 1.25;

function box(id: string, position: Triple, size: Triple) {
  return { id, transform: { position }, collider: { shape: "box", size } } satisfies Entity;
}

/** A box given by where it stands, not by its centre. */
function block(id: string, [x, y, z]: Triple, size: Triple) {
  return box(id, [x, y + size[1] / 2, z], size);
}

/** A wedge that rises towards -z. */
function ramp(id: string, position: Triple, [width, height, length]: Triple): Entity {
  const [x, z] = [width / 2, length / 2];
  const vertices = [-x, 0, z, x, 0, z, x, height, -z, -x, height, -z, x, 0, -z, -x, 0, -z];
  const indices = [0, 1, 2, 0, 2, 3, 1, 4, 2, 0, 3, 5, 2, 4, 5, 2, 5, 3];
  return { id, transform: { position }, collider: { shape: { type: "mesh", vertices, indices } } };
}

const times = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));

/** What never changes. The part of an id before the colon chooses its look. */
export const SCENERY: Entity[] = [
  block("floor", [0, -4, 0], [40, 4, 40]),
  block("rail:north", [0, 0, -19.75], [40, 0.8, 0.5]),
  block("rail:south", [0, 0, 19.75], [40, 0.8, 0.5]),
  block("rail:west", [-19.75, 0, 0], [0.5, 0.8, 39]),
  block("rail:east", [19.75, 0, 0], [0.5, 0.8, 39]),
  block("deck", [0, 0, -14.5], [20, 3, 7]),
  block("deck:tower", [15.5, 0, -15.5], [5, 5.5, 5]),
  ...times(12, (i) => block(`stair:${i}`, [-7, 0, -5.25 - i * 0.5], [4, (i + 1) * 0.25, 0.5])),
  ramp("ramp", [7, 0, -7], [4, 3, 8]),
  ramp("ramp:small", [-14, 0, -12], [4, 1.5, 5]),
  block("deck:landing", [-14, 0, -16.25], [4, 1.5, 3.5]),
  block("gate:left", [-16.5, 0, 0], [3, 3.4, 0.6]),
  { ...block("gate:right", [-11.5, 0, 0], [3, 3.4, 0.6]), rigidBody: { bodyType: "static" } },
  block("gate:lintel", [-14, 2.6, 0], [2, 0.8, 0.6]),
  block("gate:pillar-left", [-4, 3, -16], [1.2, 3, 1.2]),
  block("gate:pillar-right", [4, 3, -16], [1.2, 3, 1.2]),
  block("gate:beam", [0, 6, -16], [10.4, 0.7, 1.6]),
];

function crate(position: Triple, i: number): Entity {
  return { ...block(`crate:${i}`, position, [0.9, 0.9, 0.9]), rigidBody: { mass: 8, angularDamping: 0.3 } };
}

function ball(position: Triple, i: number): Entity {
  return {
    id: `ball:${i}`,
    transform: { position },
    rigidBody: { mass: 2, linearDamping: 0.2, angularDamping: 0.8 },
    collider: { shape: { type: "sphere", radius: 0.55 }, restitution: 0.7 },
  };
}

const pyramid = times(4, (row) => times<Triple>(4 - row, (i) => [-5.5 + row / 2 + i, row * 0.9, 1])).flat();

/** What can be pushed, shot, grabbed and thrown. */
export const PROPS: Entity[] = [
  ...[...pyramid, [-3, 3, -13], [3, 3, -13], [12, 0, -6]].map((at, i) => crate(at as Triple, i)),
  ball([3.5, 4, 2], 0),
  ball([5, 6, 0], 1),
];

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

export function spawnPoint(slot: number): Vec3 {
  return { x: (Math.floor(slot / 2) + 0.5) * (slot % 2 ? 3 : -3), y: STANDING, z: 13 };
}

export function character(id: string, position: Vec3): Entity {
  return { id, transform: { position }, characterMovement: { ...KCC_WALKER, gravity: GRAVITY, maxSpeed: 6 } };
}
