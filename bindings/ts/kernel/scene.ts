import { call, callWith } from "../boundary/call.js";
import { encode, encodeBytes } from "../boundary/encode.js";
import { Op } from "../boundary/op.js";
import type { SceneFile } from "../types/calls.js";
import type { Entity } from "../types/entity.js";
import type { Scene, SceneChanges, StoredScene } from "../types/scene.js";

/**
 * The scene after one tick's changes. Changes that the scene already holds leave it as it is, so a write that was
 * retried does no harm; changes for any other tick are `tick_order`.
 */
export function applyChanges(scene: Scene, changes: SceneChanges): StoredScene {
  const reply = call(Op.ApplyChanges, 0, (to) => {
    encode(to, "scene", scene);
    encode(to, "changes", changes);
  });
  return reply.json();
}

/** A string that changes exactly when the kernel must recreate this entity's body. */
export function bodyFingerprint(entity: Entity): string {
  return callWith(Op.BodyFingerprint, 0, "", entity).text();
}

/** Reads a scene file from its text, or from its bytes in UTF-8 or UTF-16. An error gives the line and the path. */
export function parseSceneFile(file: string | Uint8Array | ArrayBuffer): SceneFile {
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  return call(Op.ParseSceneFile, 0, (to) => encodeBytes(to, "file", bytes)).json();
}
