// What a click does, and what a shot does to what it hits.

import { MathUtils, Vector3 } from "three";
import type { Filter, Hit, Ray, Vec3 } from "twinstep";
import { HEAD_FILTER, SOLID_LAYERS } from "../shared/character.ts";
import { CELL, isBody, TICK_RATE_HZ, WALL_ORIGIN } from "../shared/level.ts";
import { type Action, RELOAD_TICKS } from "../shared/protocol.ts";
import { grab, isHeld, release, throwAlong } from "./carrying.ts";
import { die } from "./death.ts";
import type { Player } from "./game.ts";
import type { Turn } from "./turn.ts";

const RANGE = 80;
const REACH = 5;
/** How far from the server's eye a client may say that its own was. */
const EYE_TOLERANCE = 1.5;
const SHOT_IMPULSE = 110;
/** The most speed that a shot gives to something light. */
const SHOT_SPEED = 15;
const BLAST_RADIUS = 1.3 * CELL;
export const WALL_MENDS_AFTER_TICKS = 30 * TICK_RATE_HZ;

export function act(turn: Turn, id: string, player: Player, action: Action): void {
  const { kernel } = turn;
  const eye = turn.eye(id);
  const origin = new Vector3().subVectors(action.origin, eye).clampLength(0, EYE_TOLERANCE).add(eye);
  const direction = new Vector3().copy(action.direction).normalize();
  // Lag compensation: the ray meets the world as this player's screen showed it.
  const atTick = MathUtils.clamp(action.atTick, kernel.oldestTick, kernel.tick);
  const ray = { origin, direction, maxDistance: RANGE, atTick, exclude: [id] };

  if (player.holding) {
    if (action.kind === "fire") throwAlong(turn, player, origin, direction);
    else release(turn, player);
  } else if (action.kind === "grab") {
    const hit = kernel.raycast({ ...ray, maxDistance: REACH, layers: SOLID_LAYERS });
    if (hit) grab(turn, player, String(hit.entity));
  } else if (turn.tick - (player.firedAt ?? -Infinity) >= RELOAD_TICKS) {
    player.firedAt = turn.tick;
    const hit = kernel.raycast({ ...ray, layers: SOLID_LAYERS });
    const to = hit?.point ?? { ...origin.clone().addScaledVector(direction, RANGE) };
    turn.shots.push({ by: id, from: { ...origin }, to, hit: hit && String(hit.entity) });
    if (hit && hit.entity in turn.game.players) wound(turn, id, String(hit.entity), ray);
    else if (hit) strike(turn, hit, direction);
  }
}

function wound(turn: Turn, by: string, id: string, ray: Ray & Filter & { direction: Vector3 }): void {
  const [shooter, victim] = [turn.game.players[by], turn.game.players[id]];
  // One who has died in this tick is on the way to the spawn point already.
  if (!shooter || !victim || turn.teleported.includes(id)) return;
  // The first ray stopped at the capsule, so no wall is in the way. This one sees only heads.
  const isHeadshot = turn.kernel.raycast({ ...ray, ...HEAD_FILTER })?.entity === id;
  victim.health = isHeadshot ? 0 : victim.health - 1;
  if (victim.health > 0) return;
  shooter.score++;
  turn.news.push({ kind: "kill", by, victim: id, isHeadshot });
  die(turn, id, victim, ray.direction);
}

function strike(turn: Turn, { entity, point }: Hit, direction: Vector3): void {
  if (entity === "wall") {
    blast(turn, point);
  } else if (isBody(entity) && !isHeld(turn, String(entity))) {
    const mass = turn.entity(String(entity)).rigidBody?.mass ?? 0;
    const impulse = direction.multiplyScalar(Math.min(SHOT_IMPULSE, SHOT_SPEED * mass));
    turn.commands.push({ entity, impulse, applyAtPoint: point });
  }
}

function blast(turn: Turn, point: Vec3): void {
  const local = new Vector3(...WALL_ORIGIN).negate().add(point);
  const [x, y] = [Math.floor(local.x / CELL), Math.floor(local.y / CELL)];
  for (let i = x - 1; i <= x + 1; i++) {
    for (let j = y - 1; j <= y + 1; j++) {
      const distance = Math.hypot((i + 0.5) * CELL - local.x, (j + 0.5) * CELL - local.y);
      if (distance < BLAST_RADIUS) turn.holes.push(i, j, 0);
    }
  }
  turn.game.wallMendsAt = turn.tick + WALL_MENDS_AFTER_TICKS;
}
