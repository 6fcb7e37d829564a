// Between angles and directions. At yaw 0 and pitch 0 a player looks along -z, as a three.js camera does.

import { Euler, Vector3, type Vector3Like } from "three";

export interface Aim {
  yaw: number;
  pitch: number;
}

export function directionOf({ yaw, pitch }: Aim): Vector3 {
  return new Vector3(0, 0, -1).applyEuler(new Euler(pitch, yaw, 0, "YXZ"));
}

export function aimAlong({ x, y, z }: Vector3Like): Aim {
  return { yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

/** The shorter way round from one angle to another. */
export function turnBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}
