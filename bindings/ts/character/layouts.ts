// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated

// Each `pack` function writes a row of numbers, or returns false when a field has another type.

import type { Reader } from "../boundary/reader.js";
import type { Writer } from "../boundary/writer.js";
import type { CharacterState, MovementParams } from "../types/character.js";
import type { CharacterReport } from "../types/tick.js";

export type Fields = Record<string, unknown>;

/** How many fields the parameters have, the lists of layers included. */
export const PARAMS_FIELD_COUNT = 17;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

export function isIntentField(name: string): boolean {
  return name === "move" || name === "lift" || name === "buoyancy";
}

/** The state alone, out of an object that may hold much else. */
export function pickState({ position, velocity, onFloor }: Fields): Fields {
  return { position, velocity, onFloor };
}

export function packState(to: Writer, value: Fields): boolean {
  const { position, velocity, onFloor } = value;
  if (!isObject(position)) return false;
  const { x: positionX, y: positionY, z: positionZ } = position;
  if (!isObject(velocity)) return false;
  const { x: velocityX, y: velocityY, z: velocityZ } = velocity;
  if (typeof positionX !== "number") return false;
  if (typeof positionY !== "number") return false;
  if (typeof positionZ !== "number") return false;
  if (typeof velocityX !== "number") return false;
  if (typeof velocityY !== "number") return false;
  if (typeof velocityZ !== "number") return false;
  if (typeof onFloor !== "boolean") return false;
  const { words, at } = to;
  words[at] = positionX;
  words[at + 1] = positionY;
  words[at + 2] = positionZ;
  words[at + 3] = velocityX;
  words[at + 4] = velocityY;
  words[at + 5] = velocityZ;
  words[at + 6] = onFloor ? 1 : 0;
  to.at = at + 7;
  return true;
}

export function packIntent(to: Writer, value: Fields): boolean {
  const { move = { x: 0, z: 0 }, lift = false, buoyancy = 0 } = value;
  if (!isObject(move)) return false;
  const { x: moveX, z: moveZ } = move;
  if (typeof moveX !== "number") return false;
  if (typeof moveZ !== "number") return false;
  if (typeof lift !== "boolean") return false;
  if (typeof buoyancy !== "number") return false;
  const { words, at } = to;
  words[at] = moveX;
  words[at + 1] = moveZ;
  words[at + 2] = lift ? 1 : 0;
  words[at + 3] = buoyancy;
  to.at = at + 4;
  return true;
}

export function packParams(to: Writer, value: Fields): boolean {
  to.reserve(15);
  const { maxSpeed, acceleration, gravity, jumpSpeed, maxSlopeDegrees, floorProbeDistance, stepHeight, blockSteepSlopes, stickToGround, keepAirMomentum, ridePlatforms, blockedByCharacters, stepWithoutIntent, radius, halfHeight } = value;
  if (typeof maxSpeed !== "number") return false;
  if (typeof acceleration !== "number") return false;
  if (typeof gravity !== "number") return false;
  if (typeof jumpSpeed !== "number") return false;
  if (typeof maxSlopeDegrees !== "number") return false;
  if (typeof floorProbeDistance !== "number") return false;
  if (typeof stepHeight !== "number") return false;
  if (typeof blockSteepSlopes !== "boolean") return false;
  if (typeof stickToGround !== "boolean") return false;
  if (typeof keepAirMomentum !== "boolean") return false;
  if (typeof ridePlatforms !== "boolean") return false;
  if (typeof blockedByCharacters !== "boolean") return false;
  if (typeof stepWithoutIntent !== "boolean") return false;
  if (typeof radius !== "number") return false;
  if (typeof halfHeight !== "number") return false;
  const { words, at } = to;
  words[at] = maxSpeed;
  words[at + 1] = acceleration;
  words[at + 2] = gravity;
  words[at + 3] = jumpSpeed;
  words[at + 4] = maxSlopeDegrees;
  words[at + 5] = floorProbeDistance;
  words[at + 6] = stepHeight;
  words[at + 7] = blockSteepSlopes ? 1 : 0;
  words[at + 8] = stickToGround ? 1 : 0;
  words[at + 9] = keepAirMomentum ? 1 : 0;
  words[at + 10] = ridePlatforms ? 1 : 0;
  words[at + 11] = blockedByCharacters ? 1 : 0;
  words[at + 12] = stepWithoutIntent ? 1 : 0;
  words[at + 13] = radius;
  words[at + 14] = halfHeight;
  to.at = at + 15;
  return true;
}

export function readState(from: Reader): CharacterState {
  const { words, at } = from;
  from.at = at + 7;
  return {
    position: { x: words[at] as number, y: words[at + 1] as number, z: words[at + 2] as number },
    velocity: { x: words[at + 3] as number, y: words[at + 4] as number, z: words[at + 5] as number },
    onFloor: words[at + 6] !== 0,
  };
}

export function readReport(from: Reader): CharacterReport {
  const entity = from.id();
  const { position, velocity, onFloor } = readState(from);
  const sequence = from.optional();
  if (sequence === undefined) return { entity, position, velocity, onFloor };
  return { entity, position, velocity, onFloor, sequence };
}

export function readParams(from: Reader): MovementParams {
  const { words, at } = from;
  from.at = at + 15;
  return {
    maxSpeed: words[at] as number,
    acceleration: words[at + 1] as number,
    gravity: words[at + 2] as number,
    jumpSpeed: words[at + 3] as number,
    maxSlopeDegrees: words[at + 4] as number,
    floorProbeDistance: words[at + 5] as number,
    stepHeight: words[at + 6] as number,
    blockSteepSlopes: words[at + 7] !== 0,
    stickToGround: words[at + 8] !== 0,
    keepAirMomentum: words[at + 9] !== 0,
    ridePlatforms: words[at + 10] !== 0,
    blockedByCharacters: words[at + 11] !== 0,
    stepWithoutIntent: words[at + 12] !== 0,
    radius: words[at + 13] as number,
    halfHeight: words[at + 14] as number,
    layers: from.texts(),
    collidesWith: from.texts(),
  };
}
