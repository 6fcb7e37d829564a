// The arguments and results whose shape is TypeScript's own, with no Rust type to match.

import type { StoredScene } from "./scene.js";
import type { TickInput } from "./tick.js";

/** One entry of a scene file's `ticks`. */
export interface ScriptedTick {
  input: TickInput;
  /** How many ticks in a row take this input. */
  repeat: number;
  /** Whether each is prepared and then aborted. */
  abort: boolean;
}

/** A scene file: a room, and the ticks to run in it. */
export interface SceneFile {
  scene: StoredScene;
  description?: string;
  ticks: ScriptedTick[];
}
