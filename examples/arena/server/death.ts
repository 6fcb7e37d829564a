// Dying, and coming back.

import type { Vector3 } from "three";
import { centreHeight } from "../shared/character.ts";
import { spawnPoint, TICK_RATE_HZ } from "../shared/level.ts";
import { MAX_HEALTH } from "../shared/protocol.ts";
import { ragdoll } from "../shared/ragdoll.ts";
import { release } from "./carrying.ts";
import type { Player } from "./game.ts";
import type { Turn } from "./turn.ts";

export const RAGDOLL_TICKS = 6 * TICK_RATE_HZ;
/** More than these, and the oldest goes early, so that no rate of killing can use up the room's bodies. */
const MAX_RAGDOLLS = 6;
const BLOW_SPEED = 5;

/** Leaves a ragdoll that falls along the shot's `direction`. */
export function die(turn: Turn, id: string, player: Player, direction: Vector3): void {
  const { velocity = { x: 0, y: 0, z: 0 }, characterMovement = {} } = turn.entity(id);
  const feet = turn.position(id);
  feet.y -= centreHeight(characterMovement);
  const blow = direction.clone().multiplyScalar(BLOW_SPEED);
  const limbs = ragdoll({ slot: player.slot, tick: turn.tick, feet, yaw: player.yaw, velocity, blow });
  for (const limb of limbs) turn.set(limb);
  turn.game.ragdolls ??= [];
  turn.game.ragdolls.push({ limbs: limbs.map((limb) => limb.id), until: turn.tick + RAGDOLL_TICKS });
  respawn(turn, id, player);
}

export function clearRagdolls(turn: Turn): void {
  const { ragdolls = [] } = turn.game;
  while (ragdolls[0] && (ragdolls[0].until <= turn.tick || ragdolls.length > MAX_RAGDOLLS)) {
    turn.remove.push(...ragdolls[0].limbs);
    ragdolls.shift();
  }
}

export function respawn(turn: Turn, id: string, player: Player): void {
  release(turn, player);
  player.health = MAX_HEALTH;
  if (player.bot) player.bot = { ...player.bot, stop: 0, since: turn.tick };
  turn.teleport(id, spawnPoint(player.slot));
}
