// Twinstep's C library, in the program `bench/c/ticks.c`, which times its own ticks.

import { startProgram } from "./pipe.mjs";
import { inputOf, load as loadTwinstep, sceneOf } from "./twinstep.mjs";

/** @type {(entry: string, paths: import("./index.mjs").Paths) => import("./index.mjs").Contender} */
export function load(entry, { cPath }) {
  const { KCC_WALKER } = loadTwinstep(entry).api;
  function world(scene) {
    const { send, ask, end } = startProgram(cPath);
    send(sceneOf(scene, KCC_WALKER));
    return {
      tick: (kicks, intents) => ask(inputOf(scene.bodies.length, kicks, intents)),
      async heights() {
        const { entities } = await ask("scene");
        return entities.slice(0, scene.bodies.length).map(({ transform }) => transform.position.y);
      },
      dispose: end,
    };
  }
  return { world };
}
