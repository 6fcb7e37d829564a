// The tick after an abort builds the world anew, but not the free set.

import { freeSet } from "../edits.mjs";

export const title = "Edit of one instance after an abort, among 4,000 over among 40";

export const over = freeSet(4000, { aborts: true });
export const under = freeSet(40, { aborts: true });
