// A fork shares the solver's state until one side ticks, so most of its cost falls on the next tick.

import { bodyScene } from "../scenes.mjs";

export const title = "Tick of pile with a fork alive, over one without";

/** @type {(forks: boolean) => import("../works.mjs").Work} */
const pile = (forks) => (contender) => {
  const scene = bodyScene("pile");
  const { copy, tick, dispose } = contender.world(scene);
  const timed = (i) => {
    const free = forks ? copy() : undefined;
    const did = tick(scene.kicks[i]);
    free?.();
    return did;
  };
  return { ticks: scene.kicks.length, timed, dispose };
};

export const over = pile(true);
export const under = pile(false);
