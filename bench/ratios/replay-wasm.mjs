// The same as replay.mjs, where clients run it.

export { replaying as over, stepping as under } from "../match.mjs";

export const title = "Predicted room on WebAssembly: a confirmed tick and a replay of 9, over 10 plain ticks";
export const contender = "twinstep wasm";
