// The tick after an abort builds the world anew, but with only the static colliders that are near a body.

import { spawns } from "../spawns.mjs";

export const title = "Spawn after an abort, beside 50,000 static colliders over beside 10";

export const over = spawns(50_000, { aborts: true });
export const under = spawns(10, { aborts: true });
