// Recovering a log should take at most half the time of playing it. Each side builds its room too.

import { durableRoom } from "../durable.mjs";
import { WARM_UP_TICKS } from "../scenes.mjs";

export const title = "Durable: recovery of room's log of bytes, over playing its ticks";

const REPEATS = 5;

/** One repeat counts as a tick here, so the warm-up does only one of them. */
const repeated = (work) => ({
  ticks: WARM_UP_TICKS + REPEATS,
  timed: (tick) => (tick < WARM_UP_TICKS - 1 ? {} : work()),
  dispose() {},
});

/** @type {import("../works.mjs").Work} */
export const over = ({ api }, levelPath) => {
  const { base, kernel, ticks, run } = durableRoom(api, levelPath);
  const log = Array.from({ length: ticks }, (_, tick) => run(tick, () => kernel.pendingChangesBytes()));
  kernel.dispose();
  return repeated(() => api.Kernel.recover(base, log).dispose());
};

/** @type {import("../works.mjs").Work} */
export const under = ({ api }, levelPath) => {
  const { base, kernel, inputs } = durableRoom(api, levelPath);
  kernel.dispose();
  return repeated(() => {
    const room = new api.Kernel(base);
    for (const input of inputs) room.step(input);
    room.dispose();
  });
};
