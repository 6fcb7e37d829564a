// Prints the process's memory in each tenth of three long runs through the TypeScript API. It should stay flat.
//
//   node bench/soak.mjs [twinstep | twinstep/wasm]

import { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";

const { KCC_WALKER, Kernel } = createRequire(new URL("../package.json", import.meta.url))(
  process.argv[2] ?? "twinstep",
);

const box = (id, position, more) => ({ id, transform: { position }, collider: { shape: "box" }, ...more });
const level = () => ({
  entities: [
    box("floor", [0, -0.5, 0], { collider: { shape: "box", size: [50, 1, 50] } }),
    box("crate", [9, 0.5, 9], { rigidBody: {} }),
    { id: "hero", transform: { position: [-5, 1, 0] }, characterMovement: KCC_WALKER },
  ],
});

async function soak(title, count, action) {
  const megabytes = [];
  for (let i = 1; i <= count; i++) {
    action(i);
    // The collector frees forgotten objects between turns of the event loop.
    if (i % 100 === 0) await setImmediate();
    if (i % (count / 10) === 0) megabytes.push(Math.round(process.memoryUsage.rss() / 1e6));
  }
  console.log(`${title}: ${megabytes.join(" ")} MB`);
}

const room = new Kernel(level());
await soak("1,000,000 ticks, with an entity coming and one going in each", 1e6, (tick) =>
  room.step({
    set: [box(`guest ${tick}`, [2 * (tick % 4), 0.5, 0], { rigidBody: {} })],
    remove: [`guest ${tick - 3}`],
    intents: [{ entity: "hero", move: { x: 0, z: tick % 20 < 10 ? 1 : -1 } }],
  }),
);

function used() {
  const kernel = new Kernel(level());
  kernel.step();
  return kernel;
}
await soak("100,000 kernels, disposed of", 1e5, () => used().dispose());
await soak("100,000 kernels, forgotten", 1e5, used);
