// An edit builds one instance, and copies the list.

import { freeSet } from "../edits.mjs";

export const title = "Edit of one instance among 4,000, over one among 40";

export const over = freeSet(4000);
export const under = freeSet(40);
