// What every contender is given: plain data, the same for all of them.

import { builtInLevel, readObj } from "../examples/room/level.mjs";
import { pick, seeded } from "../examples/room/random.mjs";

export const TICK_SECONDS = 1 / 20;
export const SUBSTEPS = 3;
export const WARM_UP_TICKS = 60;
/** Training sets it, so that the tuned build has never seen the benchmark's own numbers. */
const SEED = Number(process.env.TWINSTEP_BENCH_SEED ?? 0);
const SHAPES = ["box", "sphere", "capsule"];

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
  return { floorHalfWidth: 200 * Math.max(1, times / 2), bodies, kicks };
}

/** Characters above a level's floors, and what each does in each tick. */
export function crowdScene(levelPath, { count = 100, ticks = 200 } = {}) {
  const random = seeded(SEED + 2);
  const triangles = levelPath ? readObj(levelPath) : builtInLevel();
  const floors = triangles.filter(([a, b, c]) => {
    const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    return normal[1] > 3 && normal[1] > 0.95 * Math.hypot(...normal);
  });
  if (floors.length === 0) throw new Error(`${levelPath} has no flat triangle of 1.5 m² to start a character on`);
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
