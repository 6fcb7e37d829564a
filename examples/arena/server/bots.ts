// Bots walk a route and shoot at whoever they can see, through the same intents and actions as people.

import { Vector3 } from "three";
import { aimAlong, turnBetween } from "../shared/aim.ts";
import { SOLID_LAYERS } from "../shared/character.ts";
import { STANDING, TICK_RATE_HZ, type Triple } from "../shared/level.ts";
import { act } from "./actions.ts";
import { respawn } from "./death.ts";
import type { Player } from "./game.ts";
import type { Turn } from "./turn.ts";

// biome-ignore format: one route a line
export const BOTS: { name: string; route: Triple[] }[] = [
  { name: "Stairs bot", route: [[-7, 0, 5], [-7, 3, -14], [7, 3, -14], [7, 0, -1], [2, 0, 6]] },
  { name: "Lift bot", route: [[0, 0, 5], [0, 3, -9.5], [0, 3, -14.5], [-6, 3, -13], [-6, 0, -3], [-14, 0, -4], [-14, 0, 5]] },
  { name: "Pad bot", route: [[8, 0, 6], [8, 0, -1], [15.5, 0, -2], [15.5, 5.5, -15], [8, 3, -15], [8, 0, -1]] },
];

const STUCK_AFTER_TICKS = 15 * TICK_RATE_HZ;
const SHOOTS_EVERY_TICKS = 40;
/** A bot looks down on its target, so at the centre it would often hit the head. */
const AIM_LOW = new Vector3(0, -0.5, 0);
/** Bots leave people alone who have not fired for this long. */
const TRUCE_TICKS = 10 * TICK_RATE_HZ;

export function think(turn: Turn, id: string, player: Player, bot: NonNullable<Player["bot"]>): void {
  const route = BOTS[bot.route]?.route ?? [];
  const way = new Vector3(...(route[bot.stop] ?? [0, 0, 0])).sub(turn.position(id));
  const isOverStop = Math.hypot(way.x, way.z) < 0.4;
  // It waits over a stop that is at another height, which is how it rides the lift.
  if (isOverStop && Math.abs(way.y + STANDING) < 0.3) {
    bot.stop = (bot.stop + 1) % route.length;
    bot.since = turn.tick;
  } else if (turn.tick - bot.since > STUCK_AFTER_TICKS) {
    respawn(turn, id, player);
  }
  turn.intents.push({ entity: id, move: isOverStop ? { x: 0, z: 0 } : { x: way.x, z: way.z } });

  const toTarget = nearestTarget(turn, id);
  const aim = aimAlong(toTarget ?? way.setY(0));
  const turning = turnBetween(player.yaw, aim.yaw);
  player.yaw += turning * 0.25;
  player.pitch += (aim.pitch - player.pitch) * 0.25;
  if (toTarget && Math.abs(turning) < 0.3 && (turn.tick + player.slot * 13) % SHOOTS_EVERY_TICKS === 0) {
    const direction = toTarget.add(AIM_LOW).add(new Vector3().randomDirection().multiplyScalar(0.8));
    act(turn, id, player, { kind: "fire", origin: turn.eye(id), direction, atTick: turn.kernel.tick });
  }
}

/** The way from a bot's eye to the nearest opponent in sight. */
function nearestTarget(turn: Turn, id: string): Vector3 | undefined {
  const origin = turn.eye(id);
  return Object.entries(turn.game.players)
    .filter(([other, { bot, firedAt = -Infinity }]) => other !== id && (bot || turn.tick - firedAt < TRUCE_TICKS))
    .map(([other]) => ({ other, direction: turn.position(other).sub(origin) }))
    .sort((a, b) => a.direction.length() - b.direction.length())
    .find(({ other, direction }) => {
      if (direction.length() === 0) return false;
      return (
        turn.kernel.raycast({ origin, direction, maxDistance: 22, layers: SOLID_LAYERS, exclude: [id] })?.entity ===
        other
      );
    })?.direction;
}
