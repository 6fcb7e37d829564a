// Compiled by types.test.mjs, and never run.

import { applyChanges, type Entity, KCC_WALKER, Kernel, PhysicsError, type Quat, Replay, type Vec3 } from "twinstep";
import { CharacterPredictor, deriveCollisionSnapshot, deriveMovementParams } from "twinstep/character";
import * as wasm from "twinstep/wasm";

const position = [0, 1, 0];
const hero: Entity = { id: "hero", transform: { position }, characterMovement: { ...KCC_WALKER, maxSpeed: 7 } };
using kernel = new Kernel({ entities: [hero, { id: 1, collider: { shape: "box", size: { x: 9, y: 1, z: 9 } } }] });

// What comes out is filled in, and goes back in as it is.
const stored = kernel.scene().entities[0];
export const pose: [Vec3, Quat] = [stored.transform.position, stored.transform.rotation];
export const motion: [Vec3, number] | undefined = stored.rigidBody && [
  stored.rigidBody.linearVelocity,
  stored.rigidBody.mass,
];
export const swept: boolean | undefined = stored.rigidBody?.ccdEnabled;
const [report] = kernel.step({ set: [stored, { id: 1, joint: null, collider: { friction: null } }] }).characters;
new wasm.Kernel(applyChanges(kernel.scene(), kernel.pendingChanges()));
new Replay(kernel.stopRecording()).fork().step({ config: kernel.config });

const snapshot = deriveCollisionSnapshot(kernel.scene().entities);
const predictor = new CharacterPredictor({
  state: report,
  params: deriveMovementParams(stored),
  snapshot,
  tickRateHz: 20,
});
predictor.reconcile(report.sequence ?? 0, report);

for (const result of await Kernel.prepareMany([{ kernel, tick: 2 }])) {
  if (result.status === "fulfilled") result.value.moved.positions.at(0);
}
export const codeOf = (error: unknown): string => (error instanceof PhysicsError ? error.code : "");

const hull = { type: "convex", vertices: new Float32Array(12) } as const;
const { impacts } = kernel.step({
  config: { inertia: "shape" },
  set: [
    {
      id: 3,
      rigidBody: { inertia: [1, 2, 3], centerOfMass: position },
      collider: { shape: { type: "compound", parts: [{ shape: hull, position, frictionCombine: "min" }] } },
      joint: { type: "generic", bodyB: 1, axes: { x: "free", turnY: { limits: { min: 0, max: 1 } } }, breakForce: 9 },
    },
  ],
});
export const parts: (number | undefined)[] = [
  impacts[0]?.partA,
  kernel.raycastAll({ origin: position, direction: position, onlyLayers: ["hitbox"] })[0]?.part,
  kernel.closestPoint({ position, maxDistance: 1 })?.cell?.x,
  snapshot.raycast({ origin: position, direction: position })?.triangle,
  kernel.contacts(3)[0]?.impulse,
  kernel.get(3, { atTick: 1 })?.rigidBody?.mass,
];

// @ts-expect-error a mesh needs its object form
kernel.step({ set: [{ id: 2, collider: { shape: "mesh" } }] });
// @ts-expect-error a misspelt field
kernel.step({ commands: [{ entity: 1, impuls: position }] });
// @ts-expect-error a raycast can miss
kernel.raycast({ origin: position, direction: position }).distance;
// @ts-expect-error only the kernel moves its tick
kernel.tick = 5;
// @ts-expect-error derived defaults stay absent
export const radius: number | undefined = stored.characterMovement ? stored.characterMovement.radius + 1 : undefined;
