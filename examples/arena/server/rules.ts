// The game's rules: from what the players sent to one tick's input.

import type { Entity, TickOutput } from "twinstep";
import { character, PLAYER } from "../shared/character.ts";
import * as level from "../shared/level.ts";
import { type Input, MAX_HEALTH } from "../shared/protocol.ts";
import { act } from "./actions.ts";
import { BOTS, think } from "./bots.ts";
import { carry, release } from "./carrying.ts";
import { clearRagdolls, respawn } from "./death.ts";
import type { Game, Player } from "./game.ts";
import { LEVEL } from "./level.ts";
import type { Turn } from "./turn.ts";

/** A player's character and seat wait this long for its connection to come back. */
export const WAITS_TICKS = 20 * level.TICK_RATE_HZ;
const ABYSS_Y = -25;
/** People take the slots below this one, and bots those from it on. */
export const MAX_PEOPLE = 8;

/** What one connected person brings to a tick. */
export interface Orders {
  id: string;
  name: string;
  /** Whether the connection is new, and with it the client's predictor. */
  isJoining: boolean;
  inputs: Input[];
}

function newPlayer(name: string, slot: number): Player {
  return { name, slot, health: MAX_HEALTH, score: 0, yaw: 0, pitch: 0 };
}

export function newGame(bots: number): { game: Game; entities: Entity[] } {
  const game: Game = { version: 2, players: {}, onPad: [], fallen: [] };
  const entities = [...LEVEL, level.DOOR, level.PAD, level.wall(level.WALL_CELLS), level.lift(0)];
  for (const [route, { name }] of BOTS.slice(0, bots).entries()) {
    const [id, slot] = [`bot:${route}`, MAX_PEOPLE + route];
    game.players[id] = { ...newPlayer(name, slot), bot: { route, stop: 0, since: 0 } };
    entities.push(character(id, level.spawnPoint(slot)));
  }
  return { game, entities };
}

export function plan(turn: Turn, everyone: Orders[]): void {
  const { game, tick } = turn;
  turn.set(level.lift(tick));
  for (const entity of game.onPad) turn.commands.push({ entity, launch: level.PAD_LAUNCH });
  for (const id of game.fallen) rescue(turn, id);
  clearRagdolls(turn);

  for (const orders of everyone) obey(turn, orders);
  for (const [id, player] of Object.entries(game.players)) {
    if (player.bot) think(turn, id, player, player.bot);
    else if (tick - (player.seenAt ?? 0) > WAITS_TICKS) dismiss(turn, id, player);
  }
  for (const [id, player] of Object.entries(game.players)) {
    if (player.holding) carry(turn, id, player, player.holding);
  }
  if (!game.version) upgrade(turn);
  // Last, because the rules above look every player up in the committed world.
  for (const orders of everyone) if (orders.isJoining) admit(turn, orders);

  if (turn.holes.length > 0) {
    turn.set({ id: "wall", instanceSet: { removeCells: turn.holes } });
  } else if (tick === game.wallMendsAt) {
    turn.set(level.wall(level.WALL_CELLS));
    turn.news.push({ kind: "mend" });
  }
}

/** Notes what the prepared tick showed, for the next one to act on. */
export function observe(game: Game, { events, characters, moved }: TickOutput): void {
  game.onPad = events.filter(({ type, a }) => type === "triggerEnter" && a === "pad").map(({ b }) => String(b));
  game.fallen = [
    ...characters.filter(({ position }) => position.y < ABYSS_Y).map(({ entity }) => entity),
    ...moved.ids.filter((id, i) => level.isProp(id) && (moved.positions[3 * i + 1] ?? 0) < ABYSS_Y),
  ].map(String);
}

function obey(turn: Turn, { id, inputs }: Orders): void {
  const player = turn.game.players[id];
  if (!player) return;
  player.seenAt = turn.tick;
  for (const { sequence, move, lift, sprint, crouch, yaw, pitch, action } of inputs) {
    turn.intents.push({ entity: id, sequence, move, lift, sprint, crouch });
    Object.assign(player, { yaw, pitch });
    if (action) act(turn, id, player, action);
  }
}

/** Gives the characters of a room of the first release today's movement and hitboxes. */
function upgrade(turn: Turn): void {
  for (const id of Object.keys(turn.game.players)) turn.set({ id, ...PLAYER });
  turn.game.version = 2;
}

function admit(turn: Turn, { id, name }: Orders): void {
  const { players } = turn.game;
  const known = players[id];
  if (known) {
    known.name = name;
  } else {
    let slot = 0;
    while (Object.values(players).some((player) => player.slot === slot)) slot++;
    players[id] = { ...newPlayer(name, slot), seenAt: turn.tick };
    turn.set(character(id, level.spawnPoint(slot)));
  }
  // Its new predictor counts from 1.
  turn.set({ id, characterMovement: { ...PLAYER.characterMovement, lastSequence: 0 } });
}

function dismiss(turn: Turn, id: string, player: Player): void {
  release(turn, player);
  delete turn.game.players[id];
  turn.remove.push(id);
}

function rescue(turn: Turn, id: string): void {
  const player = turn.game.players[id];
  if (player) {
    respawn(turn, id, player);
    turn.news.push({ kind: "fall", victim: id });
  } else {
    turn.teleport(id, [turn.tick % 5, 12, 0]);
  }
}
