// Compiles only when each entry point has its real types: an expected error that does not come is an error too.

import { type Entity, Kernel, PhysicsError, type TickOutput } from "twinstep";
import { type CharacterState, deriveCollisionSnapshot, KCC_DEFAULTS, stepCharacter } from "twinstep/character";
import { loadGltf } from "twinstep/gltf";
import * as wasm from "twinstep/wasm";

const crate: Entity = { id: 1, rigidBody: { mass: 2 }, collider: { shape: "box" } };
export const output: TickOutput = new Kernel({ entities: [crate] }).step();
export const hash: string = new wasm.Kernel().stateHash();
export const code = (error: unknown) => (error instanceof PhysicsError ? error.code : undefined);
export const step = (state: CharacterState): CharacterState =>
  stepCharacter(state, { lift: true }, KCC_DEFAULTS, deriveCollisionSnapshot([crate]), 0.05);
export const level = loadGltf("level.glb", { node: ({ name }) => name !== "sky" }).then(
  ({ scene }) => new Kernel(scene),
);

// @ts-expect-error A node cannot be given that shape.
loadGltf("level.glb", { node: () => ({ shape: "box" }) });
// @ts-expect-error There is no such shape.
new Kernel({ entities: [{ id: 1, collider: { shape: "cube" } }] });
// @ts-expect-error A tick is a number.
new wasm.Kernel().prepare("1");
// @ts-expect-error An entity has an id.
deriveCollisionSnapshot([{}]);
