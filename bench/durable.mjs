// The room of the durable benchmarks: the ticks of the scene `room`, each prepared, stored and committed.

import { inputOf, sceneOf } from "./contenders/twinstep.mjs";
import { BODY_SCENES } from "./works.mjs";

/**
 * A new room, the scene that it starts from, and what runs each of its ticks. `store` is called before each commit.
 * @param {typeof import("twinstep")} api
 * @param {string} [levelPath]
 */
export function durableRoom(api, levelPath) {
  const scene = BODY_SCENES.room(levelPath);
  const base = sceneOf(scene, api.KCC_WALKER);
  const kernel = new api.Kernel(base);
  const inputs = scene.kicks.map((kicks, tick) => inputOf(scene.bodies.length, kicks, scene.intents[tick]));
  function run(tick, store) {
    kernel.prepare(tick + 1, inputs[tick]);
    const stored = store?.(kernel);
    kernel.commit();
    return stored;
  }
  return { base, kernel, inputs, ticks: inputs.length, run };
}
