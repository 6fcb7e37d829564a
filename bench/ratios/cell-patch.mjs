// On a client too, an edit should cost what it changes.

import { patchedGrid } from "../edits.mjs";

export const title = "Large world: a client's patch of one cell among a million, over one among 10,000";

export const over = patchedGrid(1000);
export const under = patchedGrid(100);
