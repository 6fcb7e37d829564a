// Times one contender at one work, in a process of its own, and prints the result as JSON.
//
//   node --expose-gc bench/measure.mjs CONTENDER WORK [LEVEL]
//
// `did` counts what the work did (bodies read out, steps on the floor, hits), to show that contenders did the same.

import { execFileSync } from "node:child_process";
import { bodyScene, crowdScene, rayScene, TICK_SECONDS, WARM_UP_TICKS } from "./scenes.mjs";

const [name, work, levelPath] = process.argv.slice(2);

const CONTENDERS = {
  twinstep: ["twinstep", "twinstep"],
  "twinstep wasm": ["twinstep", "twinstep/wasm"],
  "Rapier JS 0.19": ["rapier", "@dimforge/rapier3d-compat"],
  "Rapier JS deterministic": ["rapier", "@dimforge/rapier3d-deterministic-compat"],
  "Rapier JS SIMD": ["rapier", "@dimforge/rapier3d-simd-compat"],
  Jolt: ["jolt"],
};

/** Runs `action` on each item, and gives the mean time and result of those after the warm-up. */
function timed(items, action, each = 1) {
  for (const item of items.slice(0, WARM_UP_TICKS)) action(item);
  const rest = items.slice(WARM_UP_TICKS);
  let did = 0;
  const start = performance.now();
  for (const item of rest) did += action(item);
  return { ms: (performance.now() - start) / rest.length / each, did: did / rest.length / each };
}

function resident() {
  globalThis.gc();
  return process.memoryUsage.rss() / 2 ** 20;
}

function ticks(contender, scene) {
  const before = resident();
  const world = contender.world(scene);
  return { ...timed(scene.kicks, world.tick), mb: resident() - before };
}

/** Times something that is done after each tick of the pile, without the tick. */
function besidePile(contender, make) {
  const scene = bodyScene("pile", { ticks: 20 });
  const world = contender.world(scene);
  const action = make(world);
  let [ms, did] = [0, 0];
  for (const [tick, kicks] of scene.kicks.entries()) {
    world.tick(kicks);
    if (tick < WARM_UP_TICKS - 10) continue;
    const start = performance.now();
    did = action() ?? 1;
    if (tick >= WARM_UP_TICKS) ms += (performance.now() - start) / 20;
  }
  return { ms, did };
}

/** Ticks of the pile while a copy from just before is alive, which is when Twinstep pays for most of a fork. */
function forkedTicks(contender) {
  const scene = bodyScene("pile");
  const { copy, tick } = contender.world(scene);
  return timed(scene.kicks, (kicks) => {
    const [free, moved] = [copy(), tick(kicks)];
    free();
    return moved;
  });
}

function crowd(contender, walker) {
  const scene = crowdScene(levelPath);
  const step = contender.crowd(scene, walker);
  const tick = (intents) => intents.reduce((grounded, intent, i) => grounded + step(i, intent, TICK_SECONDS), 0);
  return timed(scene.intents, tick, scene.spawns.length);
}

/** A tick of `count` rooms: one by one, or on a pool of `threads`. */
async function rooms(contender, { count, threads, characters = 16, ticks = 100 }) {
  const scene = crowdScene(levelPath, { count: characters + 100, ticks });
  const { stamp, input, prepareMany } = contender.rooms(scene, count, characters);
  const before = resident();
  const kernels = stamp();
  const times = [];
  for (const [tick, intents] of scene.intents.entries()) {
    const same = input(intents, tick);
    const start = performance.now();
    if (threads)
      await prepareMany(
        kernels.map((kernel) => ({ kernel, tick: kernel.tick + 1, input: same })),
        { threads },
      );
    for (const kernel of kernels) threads ? kernel.commit() : kernel.step(same);
    if (tick >= WARM_UP_TICKS) times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const ms = times.reduce((sum, time) => sum + time) / times.length;
  return { ms, p99: times[Math.ceil(0.99 * times.length) - 1], mb: (resident() - before) / count, did: count };
}

const BODY_SCENES = {
  pile: () => bodyScene("pile"),
  spread: () => bodyScene("spread"),
  asleep: () => bodyScene("asleep", { ticks: 20_000 }),
  "spread ×10": () => bodyScene("spread", { times: 10, ticks: 20 }),
};

const OTHER_WORKS = {
  crowd: (contender) => crowd(contender, false),
  walkers: (contender) => crowd(contender, true),
  fork: (contender) => besidePile(contender, (world) => () => world.copy()()),
  "pile, forked": forkedTicks,
  rays: (contender) => besidePile(contender, (world) => world.rays(rayScene())),
  "rewound rays": (contender) => besidePile(contender, (world) => world.rays(rayScene(), 3.5)),
  "200 rooms, 1 thread": (contender) => rooms(contender, { count: 200, threads: 1, ticks: 20 }),
  "200 rooms, 2 threads": (contender) => rooms(contender, { count: 200, threads: 2, ticks: 20 }),
  "160 characters": (contender) => rooms(contender, { count: 1, characters: 160 }),
};

async function measure() {
  if (name.startsWith("bare")) {
    const input = JSON.stringify({ ...BODY_SCENES[work](), warmUp: WARM_UP_TICKS, ccd: name === "bare Rapier" });
    return JSON.parse(execFileSync(process.env.TWINSTEP_BARE, { input }));
  }
  const [module, entry] = CONTENDERS[name];
  const contender = await (await import(`./contenders/${module}.mjs`)).load(entry);
  if (work in BODY_SCENES) return ticks(contender, BODY_SCENES[work]());
  return OTHER_WORKS[work]?.(contender) ?? rooms(contender, { count: Number.parseInt(work, 10) });
}

console.log(JSON.stringify(await measure()));
