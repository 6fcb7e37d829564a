// Twinstep with two threads for each room, which needs an addon that was built with `TWINSTEP_THREADS=1`.

import { load as loadTwinstep } from "./twinstep.mjs";

/** @type {(entry: string) => import("./index.mjs").Contender} */
export const load = (entry) => loadTwinstep(entry, { threads: 2 });
