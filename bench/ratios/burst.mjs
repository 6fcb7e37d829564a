// A burst of 200 coins within 10 cm should cost, in its worst tick, at most five ticks of those coins at rest and awake.

import { WARM_UP_TICKS } from "../scenes.mjs";

export const title = "Worst tick of 200 coins that appear within 10 cm, over one of them at rest and awake";

/** The coins have appeared, landed and settled after this many ticks. */
const BURST_TICKS = 60;

const FLOOR = { id: "floor", transform: { position: [0, -0.5, 0] }, collider: { shape: "box", size: [400, 1, 400] } };
/** From -5 to 5 cm. The multiples of an irrational number fill a range evenly. */
const scatter = (id, square) => 0.1 * ((id * Math.sqrt(square)) % 1) - 0.05;
const COINS = Array.from({ length: 200 }, (_, id) => ({
  id,
  transform: { position: [scatter(id, 2), 1 + scatter(id, 3), scatter(id, 5)] },
  rigidBody: {},
  collider: { shape: "disc", size: [0.2, 0.02, 0.2] },
}));

const inputOf = (tick) => (tick === 0 ? { set: COINS } : {});

/** A room that has run this many ticks of the burst. */
function roomAfter(api, ticks) {
  const kernel = new api.Kernel({ entities: [FLOOR] });
  kernel.step({});
  for (let tick = 0; tick < ticks; tick++) kernel.step(inputOf(tick));
  return kernel;
}

/** Which tick of the burst is the slowest. Each counts with its best time, which leaves out the machine's pauses. */
function worstTick(api) {
  const best = Array(BURST_TICKS).fill(Infinity);
  for (let round = 0; round < 7; round++) {
    const kernel = roomAfter(api, 0);
    for (let tick = 0; tick < BURST_TICKS; tick++) {
      const start = performance.now();
      kernel.step(inputOf(tick));
      best[tick] = Math.min(best[tick], performance.now() - start);
    }
    kernel.dispose();
  }
  return best.indexOf(Math.max(...best));
}

/** @type {import("../works.mjs").Work} */
export const over = ({ api }) => {
  const worst = worstTick(api);
  let kernel;
  return {
    ticks: WARM_UP_TICKS + 40,
    before() {
      kernel?.dispose();
      kernel = roomAfter(api, worst);
    },
    timed: () => ({ moved: kernel.step(inputOf(worst)).moved.ids.length, tick: worst }),
    dispose: () => kernel?.dispose(),
  };
};

/** @type {import("../works.mjs").Work} */
export const under = ({ api }) => {
  const kernel = roomAfter(api, BURST_TICKS);
  const commands = COINS.map(({ id }) => ({ entity: id, impulse: [0, -1e-4, 0] }));
  return {
    ticks: WARM_UP_TICKS + 200,
    // A nudge keeps them awake for half a second. It has a tick of its own, so that reading it is not timed.
    before: () => kernel.step({ commands }),
    timed: () => ({ moved: kernel.step({}).moved.ids.length }),
    dispose: () => kernel.dispose(),
  };
};
