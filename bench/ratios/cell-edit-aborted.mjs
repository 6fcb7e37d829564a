// The tick after an abort builds the world anew, but not the grid.

import { grid } from "../edits.mjs";

export const title = "Edit of one cell after an abort, among a million over among 10,000";

export const over = grid(1000, { aborts: true });
export const under = grid(100, { aborts: true });
