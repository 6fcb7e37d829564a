// The scenery and the props of a new room, from the level's glTF file.

import { join } from "node:path";
import { type GltfNode, type GltfNodeChanges, loadGltf } from "twinstep/gltf";
import { DOOR, kindOf } from "../shared/level.ts";

/** What glTF has no words for. */
const DAMPING: Record<string, { linearDamping?: number; angularDamping: number }> = {
  crate: { angularDamping: 0.3 },
  ball: { linearDamping: 0.2, angularDamping: 0.8 },
  barrel: { angularDamping: 0.6 },
  seesaw: { angularDamping: 2 },
};

function tune({ name }: GltfNode): GltfNodeChanges | undefined {
  // A joint holds only bodies, so the post that the door hangs on must be one.
  if (name === DOOR.joint?.bodyA) return { rigidBody: { bodyType: "static" } };
  const rigidBody = DAMPING[kindOf(name)];
  return rigidBody && { rigidBody };
}

const { scene, warnings } = await loadGltf(join(import.meta.dirname, "../level/arena.gltf"), { node: tune });
for (const warning of warnings) console.error(`The level: ${warning}`);

export const LEVEL = scene.entities;
