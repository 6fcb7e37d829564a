// Times calls whose physics is trivial, which bounds what the boundary costs. Build in release first.
//
//   node bench/boundary.mjs [twinstep | twinstep/wasm]

import { createRequire } from "node:module";
import { refuseQuickAddon } from "../scripts/build/addons.mjs";

refuseQuickAddon();
const T = createRequire(new URL("../package.json", import.meta.url))(process.argv[2] ?? "twinstep");

/** The best of many short rounds, since the machine may be busy. */
function report(name, calls, action) {
  let best = Infinity;
  for (let round = 0; round < 300; round++) {
    const start = performance.now();
    for (let i = 0; i < calls; i++) action();
    best = Math.min(best, (performance.now() - start) / calls);
  }
  console.log(`${(best * 1000).toFixed(2).padStart(9)} µs  ${name}`);
}

const nothing = T.deriveCollisionSnapshot([]);
const state = { position: { x: 0.5, y: 1.5, z: 0.5 }, velocity: { x: 0.5, y: 0.5, z: 0.5 }, onFloor: false };
const intent = { move: { x: 0.6, z: 0.8 }, lift: false };
const params = T.deriveMovementParams({ id: 0, collider: { shape: "sphere", layers: ["players"] } });
report("stepCharacter among no solids", 2000, () => T.stepCharacter(state, intent, params, nothing, 0.05));

const empty = new T.Kernel();
const ray = { origin: state.position, direction: state.velocity, maxDistance: 50 };
report("tick, the getter", 2000, () => empty.tick);
report("raycast in an empty room", 2000, () => empty.raycast(ray));
report("step of an empty room", 500, () => empty.step());
const commands = Array.from({ length: 50 }, (_, entity) => ({ entity, impulse: { x: 1, y: 3, z: 1 } }));
report("a tick's input of 50 commands, read and then refused", 50, () => {
  try {
    empty.prepare(0, { commands });
  } catch {}
});
