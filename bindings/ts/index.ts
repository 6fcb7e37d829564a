// `twinstep` and `twinstep/wasm`: both lanes.

export * from "./character.js";
export { fallbackReason } from "./init.js";
export { meshHashes, RoomFeed, type WelcomeOptions } from "./kernel/feed.js";
export { Kernel, type LoadOptions, type PrepareJob } from "./kernel/kernel.js";
export { Replay } from "./kernel/replay.js";
export { RoomPredictor, type RoomPredictorOptions } from "./kernel/room-predictor.js";
export { applyChanges, bodyFingerprint, parseSceneFile } from "./kernel/scene.js";
export type { KernelView } from "./kernel/view.js";
export type * from "./types/calls.js";
export type * from "./types/query.js";
export type * from "./types/scene.js";
export type * from "./types/tick.js";
