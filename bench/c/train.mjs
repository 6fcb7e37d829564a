// The work that the C library's profile is taken from: the golden scenes, and the benchmark's kinds of scene.
//
//   node bench/c/train.mjs ENTRY PROGRAM

import { load } from "../contenders/c.mjs";
import { startProgram } from "../contenders/pipe.mjs";
import { goldenScenes } from "../golden.mjs";
import { bodyScene, levelScene } from "../scenes.mjs";

const [entry, cPath] = process.argv.slice(2);

for (const { scene, ticks } of goldenScenes()) {
  const { send, ask, end } = startProgram(cPath);
  send(scene);
  for (const { input } of ticks) await ask(input);
  end();
}

const heaps = ["pile", "spread", "asleep"].map((name) => bodyScene(name, { ticks: 20 }));
for (const scene of [...heaps, ...[0, 16].map((walkers) => levelScene(undefined, { walkers, ticks: 600 }))]) {
  const { tick, dispose } = load(entry, { cPath }).world(scene);
  for (const [i, kicks] of scene.kicks.entries()) await tick(kicks, scene.intents?.[i]);
  dispose();
}
