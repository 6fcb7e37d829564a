// A body at rest should add little to a tick. Both rooms have ten boxes that hop, and one has 980 more that sleep.

import { WARM_UP_TICKS } from "../scenes.mjs";

export const title = "Tick of 10 moving boxes beside 980 that sleep, over one without them";

const MOVING = 10;

/** @type {(count: number) => import("../works.mjs").Work} */
const boxes =
  (count) =>
  ({ api }) => {
    const floor = {
      id: "floor",
      transform: { position: [0, -0.5, 0] },
      collider: { shape: "box", size: [400, 1, 400] },
    };
    const entities = Array.from({ length: count }, (_, id) => ({
      id,
      transform: { position: [3 * (id % 32), 0.5, 3 * Math.floor(id / 32)] },
      rigidBody: {},
      collider: { shape: "box" },
    }));
    const kernel = new api.Kernel({ entities: [floor, ...entities] });
    return {
      ticks: WARM_UP_TICKS + 2000,
      timed(tick) {
        const { moved } = kernel.step({ commands: [{ entity: tick % MOVING, impulse: [0, 2, 0] }] });
        return { moved: moved.ids.length };
      },
      dispose: () => kernel.dispose(),
    };
  };

export const over = boxes(990);
export const under = boxes(MOVING);
