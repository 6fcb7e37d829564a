// Storing a tick should add at most a tenth to its time, and at most 10 kB to the log.

import { durableRoom } from "../durable.mjs";

export const title = "Durable: tick of room with its changes as bytes, over one without";

/** @type {(stores: boolean) => import("../works.mjs").Work} */
const room =
  (stores) =>
  ({ api }, levelPath) => {
    const { kernel, ticks, run } = durableRoom(api, levelPath);
    const store = stores ? () => ({ bytes: kernel.pendingChangesBytes().length }) : undefined;
    return { ticks, timed: (tick) => run(tick, store), dispose: () => kernel.dispose() };
  };

export const over = room(true);
export const under = room(false);
