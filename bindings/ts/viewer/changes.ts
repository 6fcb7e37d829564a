import type { Id, KernelView, Quat, StoredEntity, Vec3, WheelReport } from "../index.js";
import type { Step } from "./runs.js";

export interface Pose {
  position: Vec3;
  rotation?: Quat;
  /** Only a character's. */
  isCrouched?: boolean;
  /** Only a vehicle's, and only from a tick in which it moved. */
  wheels?: WheelReport[];
}

export function poseOf({ transform, characterMovement }: StoredEntity): Pose {
  return { ...transform, isCrouched: characterMovement?.crouched ?? false };
}

/** What has happened to a room since it was last drawn. Reading its whole scene again takes long in a large level. */
export class Changes {
  readonly poses = new Map<Id, Pose>();
  /** Whether the scene must be read again. */
  isEdited = true;
  readonly #everMoved = new Set<Id>();
  #wasEverEdited = false;

  note({ output, mayEdit }: Step): void {
    this.isEdited ||= mayEdit;
    this.#wasEverEdited ||= mayEdit;
    if (!output) return;
    const { ids, positions, rotations } = output.moved;
    for (const [i, id] of ids.entries()) {
      const [x = 0, y = 0, z = 0] = positions.subarray(3 * i);
      const [qx = 0, qy = 0, qz = 0, w = 1] = rotations.subarray(4 * i);
      this.#move(id, { position: { x, y, z }, rotation: { x: qx, y: qy, z: qz, w } });
    }
    for (const { entity, position, crouched = false } of output.characters) {
      this.#move(entity, { position, isCrouched: crouched });
    }
    for (const { entity, wheels } of output.vehicles) {
      const pose = this.poses.get(entity);
      if (pose) pose.wheels = wheels;
    }
  }

  /** The room is now `view`, at some other tick that has been noted before. */
  jumpTo(view: KernelView): void {
    this.isEdited ||= this.#wasEverEdited;
    this.poses.clear();
    for (const id of this.isEdited ? [] : this.#everMoved) {
      const entity = view.get(id);
      if (entity) this.poses.set(id, poseOf(entity));
    }
  }

  #move(id: Id, pose: Pose): void {
    this.poses.set(id, pose);
    this.#everMoved.add(id);
  }
}
