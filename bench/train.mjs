// The work that the addon's profile is taken from: every golden scene, and the benchmark's kinds of scene with other
// seeds and in another level.
//
//   node bench/train.mjs ENTRY

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { load } from "./contenders/twinstep.mjs";
import { goldenScenes } from "./golden.mjs";
import { bodyScene, crowdScene, levelScene, rayScene } from "./scenes.mjs";

const entry = process.argv[2];
const { backendKind, Kernel } = createRequire(import.meta.url)(entry);
assert.equal(backendKind, "native");
const twinstep = load(entry);

function playGolden({ scene, ticks }) {
  const kernel = new Kernel(scene);
  kernel.startRecording();
  for (const { input, abort } of ticks) {
    kernel.prepare(kernel.tick + 1, input);
    kernel.pendingChanges();
    kernel.pendingChangesBytes();
    if (abort) kernel.abort();
    else kernel.commit();
    kernel.takeRecording();
  }
  Kernel.load(kernel.save()).dispose();
  kernel.dispose();
}

for (const golden of goldenScenes()) {
  for (let round = 0; round < 20; round++) playGolden(golden);
}

for (const name of ["pile", "spread", "asleep"]) {
  const scene = bodyScene(name, { ticks: 20 });
  const world = twinstep.world(scene);
  const casts = [0, 2.5].map((ticksBack) => world.rays(rayScene(300), ticksBack));
  for (const [tick, kicks] of scene.kicks.entries()) {
    const free = tick % 4 === 0 && world.copy();
    world.tick(kicks);
    if (free) free();
    if (tick > 10) for (const cast of casts) cast();
  }
}

for (const walkers of [0, 16]) {
  const scene = levelScene(undefined, { walkers, ticks: 600 });
  const { tick } = twinstep.world(scene);
  for (const [i, kicks] of scene.kicks.entries()) tick(kicks, scene.intents?.[i]);
}

const crowd = crowdScene(undefined, { count: 116, ticks: 600 });
for (const { step } of [undefined, "KCC_WALKER", "KCC_PLAYER"].map((preset) => twinstep.crowd(crowd, preset))) {
  for (const intents of crowd.intents) for (const [i, intent] of intents.entries()) step(i, intent);
}
const { stamp, input } = twinstep.rooms(crowd, 3, 16);
for (const kernel of stamp()) for (const [tick, intents] of crowd.intents.entries()) kernel.step(input(intents, tick));
