// A host that sends the whole list pays for reading it, though only one instance is built.

import { freeSet } from "../edits.mjs";

export const title = "Edit of one instance by sending the whole list, among 4,000 over among 40";

export const over = freeSet(4000, { sendsAll: true });
export const under = freeSet(40, { sendsAll: true });
