// In glTF a kinematic body keeps its velocity. The kernel leaves its movement to the host.

import { PhysicsError } from "../../error.js";
import type { EntityPatch } from "../../types/entity.js";
import {
  add,
  after,
  length,
  type Pose,
  plain,
  type Q4,
  rotate,
  sinCos,
  subtract,
  times,
  UNTURNED,
  type V3,
} from "../math.js";

export interface Coasting {
  id: string;
  start: Pose;
  /** What it turns about, in the world at the start. */
  centre: V3;
  linearVelocity: V3;
  angularVelocity: V3;
}

function turnOver(velocity: V3, seconds: number): Q4 {
  const speed = length(velocity);
  if (speed === 0) return UNTURNED;
  const [sine, cosine] = sinCos((speed * seconds) / 2);
  return [...times(velocity, sine / speed), cosine];
}

export function posesAt(bodies: Coasting[], seconds: number): EntityPatch[] {
  if (!Number.isFinite(seconds)) throw new PhysicsError("invalid_argument", "seconds", "expected a finite number");
  return bodies.map(({ id, start, centre, linearVelocity, angularVelocity }) => {
    const turn = turnOver(angularVelocity, seconds);
    const position = add(add(centre, times(linearVelocity, seconds)), rotate(turn, subtract(start.position, centre)));
    return {
      id,
      create: false,
      transform: { position: plain(position), rotation: plain(after(turn, start.rotation)) },
    };
  });
}
