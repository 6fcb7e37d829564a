// An edit should cost what it changes, whatever the size of the grid.

import { grid } from "../edits.mjs";

export const title = "Edit of one cell among a million, over one among 10,000";

export const over = grid(1000);
export const under = grid(100);
