// The camera behind the player, kept out of walls by casts against the collision snapshot.

import { MathUtils, Vector3 } from "three";
import type { CollisionSnapshot } from "twinstep/character";
import { directionOf } from "../../shared/aim.ts";
import { centreHeight, EYE_HEIGHT } from "../../shared/character.ts";
import { STANDING } from "../../shared/level.ts";
import type { PlayerFrame } from "../../shared/protocol.ts";

export const CAMERA_DISTANCE = 5.5;
/** Holds the camera's near plane, and is thinner than the character, so that a cast starts in the open. */
export const LENS = { type: "sphere", radius: 0.25 } as const;
const UP = new Vector3(0, 1, 0);

export class ChaseCamera {
  /** The point that the player aims from. The camera looks through it. */
  readonly eye = new Vector3();
  readonly position = new Vector3();
  #distance = CAMERA_DISTANCE;
  /** The height of the character's centre over its feet, eased through a crouch. */
  #stance = STANDING;

  follow(player: PlayerFrame, snapshot: CollisionSnapshot, elapsedSeconds: number): void {
    const reach = (position: Vector3, direction: Vector3, maxDistance: number) =>
      snapshot.shapecast({ shape: LENS, position, direction, maxDistance })?.distance ?? maxDistance;

    this.#stance = MathUtils.damp(this.#stance, centreHeight(player), 14, elapsedSeconds);
    this.eye.copy(player.position);
    this.eye.y += reach(this.eye, UP, EYE_HEIGHT + this.#stance - centreHeight(player));

    // It jumps in front of a wall at once, and eases back out.
    const back = directionOf(player).negate();
    const free = reach(this.eye, back, CAMERA_DISTANCE);
    this.#distance = Math.min(free, MathUtils.damp(this.#distance, free, 5, elapsedSeconds));
    this.position.copy(this.eye).addScaledVector(back, this.#distance);
  }
}
