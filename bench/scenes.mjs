// What every contender is given: plain data, the same for all of them.

import { builtInLevel, LevelError, readObj } from "../examples/room/level.mjs";
import { pick, seeded } from "../examples/room/random.mjs";

/**
 * @typedef {number[][]} Triangle Three corners, each of x, y and z.
 * @typedef {{ entity: number, impulse: { x: number, y: number, z: number } }} Kick
 * @typedef {{ move: { x: number, z: number }, lift: boolean }} Intent
 *
 * @typedef {object} Scene Bodies of mass 1, whose moments are (1, 1, 1) unless given, on a flat floor or in a level.
 * @property {number} [floorHalfWidth]
 * @property {Triangle[]} [triangles]
 * @property {{ shape: "box" | "sphere" | "capsule" | "cylinder", position: number[], moments?: number[] }[]} bodies
 * @property {number} size Each body's height. It is as wide as that, but a capsule is half as wide.
 * @property {number} angularDamping
 * @property {Kick[][]} kicks Each tick's impulses.
 * @property {number[][]} spawns Where the walkers start.
 * @property {Intent[][]} [intents] What each walker does in each tick.
 */

export const TICK_SECONDS = 1 / 20;
export const SUBSTEPS = 3;
export const WARM_UP_TICKS = 60;
/** Training sets it, so that the tuned build has never seen the benchmark's own numbers. */
const SEED = Number(process.env.TWINSTEP_BENCH_SEED ?? 0);
/** `--scale` and `--shape-inertia`, which `main.mjs` sets for itself and the processes that it starts. */
const levelScale = () => Number(process.env.TWINSTEP_BENCH_SCALE ?? 1);
const hasShapeInertia = () => process.env.TWINSTEP_BENCH_INERTIA === "shape";
/** The moments of each prop at a mass of 1 and a size of 1. */
const PROP_MOMENTS = { box: [1 / 6, 1 / 6, 1 / 6], sphere: [0.1, 0.1, 0.1], cylinder: [7 / 48, 1 / 8, 7 / 48] };
const SHAPES = ["box", "sphere", "capsule"];
const PROP_SHAPES = ["box", "sphere", "cylinder"];
/** Twinstep's `KCC_WALKER`, in metres and seconds, for the peers' controllers. */
export const WALKER = { radius: 0.35, halfHeight: 0.55, speed: 5, gravity: 20, jumpSpeed: 7, stepHeight: 0.35 };

/** Bodies on a floor whose top is at y = 0, and each tick's impulses. `times` multiplies both. */
export function bodyScene(name, { times = 1, ticks = 100 } = {}) {
  const random = seeded(SEED + 1);
  const count = 990 * times;
  const side = Math.ceil(Math.sqrt(count));
  const place = (i) => {
    if (name !== "pile") return [((i % side) - side / 2) * 3, 0.5, (Math.floor(i / side) - side / 2) * 3];
    const n = i % 990;
    const x = (n % 10) * 1.125 + Math.floor(i / 990) * 60;
    return [x, 0.6 + Math.floor(n / 100) * 1.125, (Math.floor(n / 10) % 10) * 1.125];
  };
  const bodies = Array.from({ length: count }, (_, i) => ({
    shape: name === "asleep" ? "box" : SHAPES[i % 3],
    position: place(i),
  }));
  const kick = () => ({
    entity: Math.floor(random() * count),
    impulse: { x: 2 * random() - 1, y: 3 * random(), z: 2 * random() - 1 },
  });
  const kicks = Array.from({ length: WARM_UP_TICKS + ticks }, () =>
    Array.from({ length: name === "asleep" ? 0 : 50 * times }, kick),
  );
  return { floorHalfWidth: 200 * Math.max(1, times / 2), bodies, size: 1, angularDamping: 0, kicks, spawns: [] };
}

/**
 * The example's yard, cut into 10,240 triangles, so that a body lies near several of them as it does in a real level.
 * @type {() => Triangle[]}
 */
function generatedLevel() {
  const middle = (a, b) => a.map((value, axis) => (value + b[axis]) / 2);
  const quarters = ([a, b, c]) => {
    const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
    return [
      [a, ab, ca],
      [ab, b, bc],
      [ca, bc, c],
      [ab, bc, ca],
    ];
  };
  const yard = builtInLevel();
  // Several impulses in a row would throw a prop over the outer wall, so its top is raised.
  const top = Math.max(...yard.flat().map(([, y]) => y));
  let triangles = yard.map((corners) => corners.map(([x, y, z]) => [x, y === top ? 4 * top : y, z]));
  for (let i = 0; i < 4; i++) triangles = triangles.flatMap(quarters);
  return triangles;
}

/** @type {(triangles: Triangle[]) => Triangle[]} */
function floorsOf(triangles) {
  const floors = triangles.filter(([a, b, c]) => {
    const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    return normal[1] > 3 && normal[1] > 0.95 * Math.hypot(...normal);
  });
  if (floors.length === 0) throw new LevelError("it has no flat triangle of 1.5 m² to start a character on");
  return floors;
}

/** Characters above a level's floors, and what each does in each tick. */
export function crowdScene(levelPath, { count = 100, ticks = 200 } = {}) {
  const random = seeded(SEED + 2);
  const scaled = (corners) => corners.map((corner) => corner.map((value) => value * levelScale()));
  const triangles = levelPath ? readObj(levelPath).map(scaled) : generatedLevel();
  const floors = floorsOf(triangles);
  const spawns = Array.from({ length: count }, () => {
    const [a, b, c] = pick(floors, random);
    return a.map((value, axis) => (value + b[axis] + c[axis]) / 3 + (axis === 1 ? 1.2 : 0));
  });
  let moves;
  const intents = Array.from({ length: WARM_UP_TICKS + ticks }, (_, tick) => {
    if (tick % 15 === 0) {
      moves = spawns.map(() => random() * 2 * Math.PI).map((angle) => ({ x: Math.cos(angle), z: Math.sin(angle) }));
    }
    return moves.map((move) => ({ move, lift: random() < 0.02 }));
  });
  return { triangles, spawns, intents };
}

/**
 * 100 props over a level's floors, 5 of which get an impulse in each tick, and walkers that wander among them.
 * @type {(levelPath?: string, options?: { walkers?: number, ticks?: number }) => Scene}
 */
export function levelScene(levelPath, { walkers = 0, ticks = 200 } = {}) {
  const random = seeded(SEED + 4);
  const { triangles, spawns, intents } = crowdScene(levelPath, { count: walkers, ticks });
  const floors = floorsOf(triangles);
  const bodies = Array.from({ length: 100 }, (_, i) => {
    // Around a triangle's middle: clear of the walls, and seldom inside another prop.
    const [corners, weights] = [pick(floors, random), [0, 1, 2].map(() => 0.5 + random())];
    const total = weights[0] + weights[1] + weights[2];
    const along = (axis) => corners.reduce((sum, corner, k) => sum + (corner[axis] * weights[k]) / total, 0);
    const shape = PROP_SHAPES[i % 3];
    const moments = hasShapeInertia() ? PROP_MOMENTS[shape].map((moment) => moment * 0.6 ** 2) : undefined;
    return { shape, position: [along(0), along(1) + 1.2, along(2)], moments };
  });
  const sign = () => (random() < 0.5 ? -1 : 1);
  const kick = () => ({ entity: Math.floor(random() * bodies.length), impulse: { x: sign(), y: 3, z: sign() } });
  const kicks = intents.map(() => Array.from({ length: 5 }, kick));
  return { triangles, bodies, size: 0.6, angularDamping: 0.5, kicks, spawns, intents: walkers ? intents : undefined };
}

/**
 * A level with each shared corner once, so that an engine can tell which triangles are neighbours.
 * @type {(triangles: Triangle[]) => { vertices: Float32Array, indices: Uint32Array }}
 */
export function indexed(triangles) {
  const [vertices, known] = [[], new Map()];
  const indices = Uint32Array.from(triangles.flat(), (corner) => {
    const key = corner.join();
    if (!known.has(key)) known.set(key, vertices.push(corner) - 1);
    return known.get(key);
  });
  return { vertices: Float32Array.from(vertices.flat()), indices };
}

/** Rays from a ring around the pile towards points inside it. */
export function rayScene(count = 1000) {
  const random = seeded(SEED + 3);
  return Array.from({ length: count }, () => {
    const angle = random() * 2 * Math.PI;
    const origin = { x: 5 + 30 * Math.cos(angle), y: 2 + 8 * random(), z: 5 + 30 * Math.sin(angle) };
    const [x, y, z] = [12 * random() - 1 - origin.x, 3 * random() - origin.y, 12 * random() - 1 - origin.z];
    const length = Math.hypot(x, y, z);
    return { origin, direction: { x: x / length, y: y / length, z: z / length } };
  });
}
