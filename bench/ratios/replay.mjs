// A wrong guess should cost at most 1.25 times the ticks that it runs, and the feed at most 100 bytes a tick.

export { replaying as over, stepping as under } from "../match.mjs";

export const title = "Predicted room: a confirmed tick and a replay of 9, over 10 plain ticks";
