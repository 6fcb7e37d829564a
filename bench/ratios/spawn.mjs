// A spawn should cost the same in any size of level.

import { spawns } from "../spawns.mjs";

export const title = "Spawn beside 50,000 static colliders, over one beside 10";

export const over = spawns(50_000);
export const under = spawns(10);
