// Grabbing, carrying and throwing props.

import { Vector3 } from "three";
import type { Vec3 } from "twinstep";
import { holdingPose } from "../shared/character.ts";
import { isProp, TICK_RATE_HZ } from "../shared/level.ts";
import type { Player } from "./game.ts";
import type { Turn } from "./turn.ts";

const CARRY_SPEED = 20;
const THROW_SPEED = 17;
/** A prop leaves from beside the player, towards the point this far along the line of sight. */
const THROW_RANGE = 12;

export function isHeld(turn: Turn, prop: string): boolean {
  return Object.values(turn.game.players).some((player) => player.holding === prop);
}

export function grab(turn: Turn, player: Player, prop: string): void {
  if (!isProp(prop) || isHeld(turn, prop)) return;
  player.holding = prop;
  // Nothing can resist a kinematic body, so one that collided would fling aside all that lies on its way to the player.
  turn.set({ id: prop, rigidBody: { bodyType: "kinematic" }, collider: { collision: "none" } });
}

export function carry(turn: Turn, id: string, player: Player, prop: string): void {
  const { position, rotation } = holdingPose(turn.kernel, id, turn.position(id), player);
  const from = turn.position(prop);
  position
    .sub(from)
    .clampLength(0, CARRY_SPEED / TICK_RATE_HZ)
    .add(from);
  turn.set({ id: prop, transform: { position, rotation } });
}

export function release(turn: Turn, player: Player, launch: Vec3 = { x: 0, y: 0, z: 0 }): void {
  if (!player.holding) return;
  // The first release gave a held prop a `velocity`, and a stored room may still have it.
  turn.set({
    id: player.holding,
    rigidBody: { bodyType: "dynamic" },
    collider: { collision: "solid" },
    velocity: null,
  });
  turn.commands.push({ entity: player.holding, launch });
  delete player.holding;
}

export function throwAlong(turn: Turn, player: Player, eye: Vec3, direction: Vec3): void {
  if (!player.holding) return;
  const way = new Vector3().copy(eye).addScaledVector(direction, THROW_RANGE).sub(turn.position(player.holding));
  release(turn, player, way.setLength(THROW_SPEED).add({ x: 0, y: 3, z: 0 }));
}
