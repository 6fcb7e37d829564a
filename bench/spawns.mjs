// Rooms in which every tick spawns a crate and removes an older one, for the ratios of a large level over a small one.

import { WARM_UP_TICKS } from "./scenes.mjs";

const TICKS = 600;
/** How many crates are in the room at a time. */
const CRATES = 4;

/**
 * A level of `count` static boxes, 3 m apart. The crates come down on each of them in turn.
 * @type {(count: number, options?: { aborts?: boolean }) => import("./works.mjs").Work}
 */
export const spawns =
  (count, { aborts } = {}) =>
  ({ api }) => {
    const side = Math.ceil(Math.sqrt(count));
    const over = (i, y) => ({ position: [3 * (i % side), y, 3 * Math.floor(i / side)] });
    const entities = Array.from({ length: count }, (_, id) => ({
      id,
      transform: over(id, -0.5),
      collider: { shape: "box", size: [2, 1, 2] },
    }));
    const kernel = new api.Kernel({ entities, config: { maxColliders: count + CRATES } });
    let input;
    return {
      ticks: WARM_UP_TICKS + TICKS,
      before(tick) {
        const crate = { transform: over((7919 * tick) % count, 0.5), rigidBody: {}, collider: { shape: "box" } };
        input = { set: [{ id: count + CRATES + tick, ...crate }], remove: [count + tick] };
        if (!aborts) return;
        kernel.prepare(kernel.tick + 1, input);
        kernel.abort();
      },
      timed: () => ({ moved: kernel.step(input).moved.ids.length }),
      dispose: () => kernel.dispose(),
    };
  };
