// The works that are timed: each sets one contender up in one scene, and gives its ticks.

import { checkScene } from "./check.mjs";
import { bodyScene, crowdScene, levelScene, rayScene, WARM_UP_TICKS } from "./scenes.mjs";

/**
 * @typedef {import("./contenders/index.mjs").Contender} Contender
 * @typedef {import("./contenders/index.mjs").Did} Did
 * @typedef {import("./contenders/index.mjs").World} World
 * @typedef {import("./scenes.mjs").Scene} Scene
 *
 * @typedef {object} Run One contender, ready for one round of one work.
 * @property {number} ticks How many there are, with the warm-up.
 * @property {(tick: number) => void} [before] The part of a tick that is not timed.
 * @property {(tick: number) => Did | Promise<Did>} timed
 * @property {(did: Did) => Did | Promise<Did>} [check] At the end: throws if the work was not done, or adds to `did`.
 * @property {World["memory"]} [memory]
 * @property {() => void} dispose
 *
 * @typedef {(contender: Contender, levelPath?: string) => Run} Work
 */

/**
 * The ticks of a scene with bodies.
 * @type {(makeScene: (levelPath?: string) => Scene) => Work}
 */
export const ticks = (makeScene) => (contender, levelPath) => {
  const scene = makeScene(levelPath);
  const { tick, heights, memory, dispose } = contender.world(scene);
  return {
    ticks: scene.kicks.length,
    timed: (i) => tick(scene.kicks[i], scene.intents?.[i]),
    check: async (did) => checkScene(scene, did, await heights()),
    memory,
    dispose,
  };
};

/**
 * Something that is done after each tick of the pile, timed without the tick.
 * @type {(make: (world: World) => () => Did) => Work}
 */
const besidePile = (make) => (contender) => {
  const { kicks, ...scene } = bodyScene("pile", { ticks: 20 });
  const world = contender.world(scene);
  const action = make(world);
  // Rewound rays need some ticks of history, so the action joins the warm-up late.
  const timed = (tick) => (tick < WARM_UP_TICKS - 10 ? {} : action());
  return { ticks: kicks.length, before: (tick) => world.tick(kicks[tick]), timed, dispose: world.dispose };
};

const fork = besidePile((world) => () => {
  world.copy()();
  return { copies: 1 };
});

/** @type {(ticksBack?: number) => Work} */
const rays = (ticksBack) =>
  besidePile((world) => {
    const cast = world.rays(rayScene(), ticksBack);
    return () => ({ hits: cast() });
  });

/** @type {(preset?: "KCC_WALKER" | "KCC_PLAYER") => Work} */
const crowd = (preset) => (contender, levelPath) => {
  const scene = crowdScene(levelPath);
  const { step, dispose } = contender.crowd(scene, preset);
  const timed = (tick) => ({ grounded: scene.intents[tick].reduce((sum, intent, i) => sum + step(i, intent), 0) });
  return { ticks: scene.intents.length, timed, dispose };
};

/**
 * A tick of `count` quiet rooms: one by one, or on a pool of `threads`. `onLevel` is called between the making of the
 * shared level and that of the rooms.
 * @param {{ count: number, threads?: number, characters?: number, ticks?: number, onLevel?: () => void }} options
 * @returns {Work}
 */
export function rooms({ count, threads, characters = 16, ticks = 100, onLevel }) {
  return (contender, levelPath) => {
    const scene = crowdScene(levelPath, { count: characters + 100, ticks });
    const { stamp, input, prepareMany, dispose } = contender.rooms(scene, count, characters);
    const inputs = scene.intents.map(input);
    onLevel?.();
    const kernels = stamp();
    const oneByOne = (tick) => {
      for (const kernel of kernels) kernel.step(inputs[tick]);
      return { rooms: count };
    };
    const pooled = async (tick) => {
      const jobs = kernels.map((kernel) => ({ kernel, tick: kernel.tick + 1, input: inputs[tick] }));
      await prepareMany(jobs, { threads });
      for (const kernel of kernels) kernel.commit();
      return { rooms: count };
    };
    return {
      ticks: inputs.length,
      timed: threads ? pooled : oneByOne,
      dispose() {
        for (const kernel of kernels) kernel.dispose();
        dispose();
      },
    };
  };
}

/** @type {Record<string, (levelPath?: string) => Scene>} */
export const BODY_SCENES = {
  level: (levelPath) => levelScene(levelPath),
  room: (levelPath) => levelScene(levelPath, { walkers: 16 }),
  pile: () => bodyScene("pile"),
  spread: () => bodyScene("spread"),
  asleep: () => bodyScene("asleep", { ticks: 20_000 }),
  "spread ×10": () => bodyScene("spread", { times: 10, ticks: 20 }),
};

/** @type {Record<string, Work>} */
export const WORKS = {
  ...Object.fromEntries(Object.entries(BODY_SCENES).map(([name, makeScene]) => [name, ticks(makeScene)])),
  crowd: crowd(),
  walkers: crowd("KCC_WALKER"),
  players: crowd("KCC_PLAYER"),
  fork,
  rays: rays(),
  "rewound rays": rays(3.5),
  "1 room": rooms({ count: 1 }),
  "4 rooms": rooms({ count: 4, ticks: 40 }),
  "40 rooms": rooms({ count: 40, ticks: 40 }),
  "40 rooms, 1 thread": rooms({ count: 40, threads: 1, ticks: 40 }),
  "40 rooms, 2 threads": rooms({ count: 40, threads: 2, ticks: 40 }),
  "160 characters": rooms({ count: 1, characters: 160 }),
};
