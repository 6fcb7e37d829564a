// Shooting, grabbing and throwing.

import { MathUtils, Quaternion, Vector3 } from "three";
import type { Hit, Vec3 } from "twinstep";
import { directionOf } from "../shared/aim.ts";
import { CELL, PROPS, spawnPoint, TICK_RATE_HZ, WALL_ORIGIN } from "../shared/level.ts";
import { type Action, MAX_HEALTH, RELOAD_TICKS } from "../shared/protocol.ts";
import type { Player } from "./game.ts";
import type { Turn } from "./turn.ts";

const RANGE = 80;
const REACH = 5;
/** How far from the server's eye a client may say that its own was. */
const EYE_TOLERANCE = 1.5;
const SHOT_IMPULSE = 45;
const THROW_SPEED = 17;
const CARRY_SPEED = 20;
const BLAST_RADIUS = 1.3 * CELL;
const WALL_MENDS_AFTER_TICKS = 30 * TICK_RATE_HZ;
const UP = new Vector3(0, 1, 0);

const isProp = (id: unknown): id is string => PROPS.some((prop) => prop.id === id);

export function act(turn: Turn, id: string, player: Player, action: Action): void {
  const eye = turn.eye(id);
  const origin = new Vector3().subVectors(action.origin, eye).clampLength(0, EYE_TOLERANCE).add(eye);
  const direction = new Vector3().copy(action.direction).normalize();
  // Lag compensation: the ray meets the world as this player's screen showed it.
  const atTick = MathUtils.clamp(action.atTick, turn.kernel.oldestTick, turn.kernel.tick);
  const cast = (maxDistance: number) => turn.kernel.raycast({ origin, direction, maxDistance, atTick, exclude: [id] });

  if (player.holding) {
    release(turn, player, action.kind === "fire" ? direction.multiplyScalar(THROW_SPEED).addScaledVector(UP, 3) : null);
  } else if (action.kind === "grab") {
    grab(turn, player, cast(REACH));
  } else if (turn.tick - (player.firedAt ?? -Infinity) >= RELOAD_TICKS) {
    player.firedAt = turn.tick;
    const hit = cast(RANGE);
    const to = hit?.point ?? { ...origin.clone().addScaledVector(direction, RANGE) };
    turn.shots.push({ by: id, from: { ...origin }, to, hit: hit && String(hit.entity) });
    if (hit) strike(turn, player, hit, direction);
  }
}

function strike(turn: Turn, shooter: Player, { entity, point }: Hit, direction: Vector3): void {
  const victim = turn.game.players[entity];
  if (victim) {
    if (--victim.health > 0) return;
    shooter.score++;
    respawn(turn, String(entity), victim);
  } else if (entity === "wall") {
    blast(turn, point);
  } else if (entity === "door" || (isProp(entity) && !isHeld(turn, entity))) {
    turn.commands.push({ entity, impulse: direction.multiplyScalar(SHOT_IMPULSE), applyAtPoint: point });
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

function isHeld(turn: Turn, prop: string): boolean {
  return Object.values(turn.game.players).some((player) => player.holding === prop);
}

function grab(turn: Turn, player: Player, hit: Hit | null): void {
  if (!hit || !isProp(hit.entity) || isHeld(turn, hit.entity)) return;
  player.holding = hit.entity;
  // A `velocity` makes it a mover, which blocks no character, so it spoils nobody's prediction.
  turn.set({ id: hit.entity, rigidBody: { bodyType: "kinematic" }, velocity: [0, 0, 0] });
}

/** Moves the held prop towards its place in front of the player, short of any wall. */
export function carry(turn: Turn, id: string, player: Player, prop: string): void {
  const [origin, direction] = [turn.position(id).addScaledVector(UP, 0.5), directionOf(player)];
  const probe = { shape: { type: "sphere", radius: 0.55 }, position: origin, direction } as const;
  const room = turn.kernel.shapecast({ ...probe, maxDistance: 2, exclude: [id, prop] })?.distance ?? 2;
  const [from, to] = [turn.position(prop), origin.addScaledVector(direction, room)];
  const position = to
    .sub(from)
    .clampLength(0, CARRY_SPEED / TICK_RATE_HZ)
    .add(from);
  turn.set({ id: prop, transform: { position, rotation: new Quaternion().setFromAxisAngle(UP, player.yaw) } });
}

export function release(turn: Turn, player: Player, launch: Vec3 | null): void {
  if (!player.holding) return;
  turn.set({ id: player.holding, rigidBody: { bodyType: "dynamic" }, velocity: null });
  if (launch) turn.commands.push({ entity: player.holding, launch });
  delete player.holding;
}

export function respawn(turn: Turn, id: string, player: Player): void {
  release(turn, player, null);
  player.health = MAX_HEALTH;
  if (player.bot) player.bot = { ...player.bot, stop: 0, since: turn.tick };
  turn.teleport(id, spawnPoint(player.slot));
}
