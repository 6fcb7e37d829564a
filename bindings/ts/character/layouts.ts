// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated

// Each `pack` function writes a row of numbers, or returns false when a field has another type.

import type { Reader } from "../boundary/reader.js";
import type { Writer } from "../boundary/writer.js";
import type { CharacterState, MovementParams } from "../types/character.js";
import { readGround } from "./ground.js";

export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

export function isIntentField(name: string): boolean {
  return name === "move" || name === "lift" || name === "buoyancy" || name === "sprint" || name === "crouch" || name === "climb" || name === "addVelocity";
}

/** The state alone, out of an object that may hold much else. */
export function pickState(value: Fields, params: Fields): Fields {
  const { position, velocity, onFloor } = value;
  return { position, velocity, onFloor, crouched: params.crouchHalfHeight == null ? undefined : value.crouched, airSeconds: params.coyoteSeconds == null ? undefined : value.airSeconds };
}

export function packState(to: Writer, value: Fields, params: Fields): boolean {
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
  to.reserve(14);
  const { words, at } = to;
  words[at] = positionX;
  words[at + 1] = positionY;
  words[at + 2] = positionZ;
  words[at + 3] = velocityX;
  words[at + 4] = velocityY;
  words[at + 5] = velocityZ;
  words[at + 6] = onFloor ? 1 : 0;
  let present = 0;
  let end = at + 8;
  const crouched = params.crouchHalfHeight == null ? undefined : value.crouched;
  if (crouched !== undefined) {
    if (typeof crouched !== "boolean") return false;
    words[end++] = crouched ? 1 : 0;
    present |= 1;
  }
  const airSeconds = params.coyoteSeconds == null ? undefined : value.airSeconds;
  if (airSeconds !== undefined) {
    if (typeof airSeconds !== "number") return false;
    words[end++] = airSeconds;
    present |= 2;
  }
  words[at + 7] = present;
  to.at = end;
  return true;
}

export function packIntent(to: Writer, value: Fields): boolean {
  const { move = { x: 0, z: 0 }, lift = false, buoyancy = 0, sprint = false, crouch = false } = value;
  if (!isObject(move)) return false;
  const { x: moveX, z: moveZ } = move;
  if (typeof moveX !== "number") return false;
  if (typeof moveZ !== "number") return false;
  if (typeof lift !== "boolean") return false;
  if (typeof buoyancy !== "number") return false;
  if (typeof sprint !== "boolean") return false;
  if (typeof crouch !== "boolean") return false;
  to.reserve(13);
  const { words, at } = to;
  words[at] = moveX;
  words[at + 1] = moveZ;
  words[at + 2] = lift ? 1 : 0;
  words[at + 3] = buoyancy;
  words[at + 4] = sprint ? 1 : 0;
  words[at + 5] = crouch ? 1 : 0;
  let present = 0;
  let end = at + 7;
  const climb = value.climb;
  if (climb !== undefined) {
    if (typeof climb !== "number") return false;
    words[end++] = climb;
    present |= 1;
  }
  const addVelocity = value.addVelocity;
  if (addVelocity !== undefined) {
    if (!isObject(addVelocity)) return false;
    const { x, y, z } = addVelocity;
    if (typeof x !== "number") return false;
    words[end++] = x;
    if (typeof y !== "number") return false;
    words[end++] = y;
    if (typeof z !== "number") return false;
    words[end++] = z;
    present |= 2;
  }
  words[at + 6] = present;
  to.at = end;
  return true;
}

/** `count` is how many fields the object has. One that is not packed, beside the lists of layers, is unknown. */
export function packParams(to: Writer, value: Fields, count: number): boolean {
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
  to.reserve(52);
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
  let present = 0;
  let end = at + 16;
  const shape = value.shape;
  if (shape !== undefined) {
    if (shape !== "box" && shape !== "capsule") return false;
    words[end++] = shape === "box" ? 0 : 1;
    present |= 1;
  }
  const analogMove = value.analogMove;
  if (analogMove !== undefined) {
    if (typeof analogMove !== "boolean") return false;
    words[end++] = analogMove ? 1 : 0;
    present |= 2;
  }
  const sprintSpeed = value.sprintSpeed;
  if (sprintSpeed !== undefined) {
    if (typeof sprintSpeed !== "number") return false;
    words[end++] = sprintSpeed;
    present |= 4;
  }
  const crouchHalfHeight = value.crouchHalfHeight;
  if (crouchHalfHeight !== undefined) {
    if (typeof crouchHalfHeight !== "number") return false;
    words[end++] = crouchHalfHeight;
    present |= 8;
  }
  const crouchSpeed = value.crouchSpeed;
  if (crouchSpeed !== undefined) {
    if (typeof crouchSpeed !== "number") return false;
    words[end++] = crouchSpeed;
    present |= 16;
  }
  const deceleration = value.deceleration;
  if (deceleration !== undefined) {
    if (typeof deceleration !== "number") return false;
    words[end++] = deceleration;
    present |= 32;
  }
  const airAcceleration = value.airAcceleration;
  if (airAcceleration !== undefined) {
    if (typeof airAcceleration !== "number") return false;
    words[end++] = airAcceleration;
    present |= 64;
  }
  const coyoteSeconds = value.coyoteSeconds;
  if (coyoteSeconds !== undefined) {
    if (typeof coyoteSeconds !== "number") return false;
    words[end++] = coyoteSeconds;
    present |= 128;
  }
  const inheritPlatformVelocity = value.inheritPlatformVelocity;
  if (inheritPlatformVelocity !== undefined) {
    if (typeof inheritPlatformVelocity !== "boolean") return false;
    words[end++] = inheritPlatformVelocity ? 1 : 0;
    present |= 256;
  }
  const reportGround = value.reportGround;
  if (reportGround !== undefined) {
    if (typeof reportGround !== "boolean") return false;
    words[end++] = reportGround ? 1 : 0;
    present |= 512;
  }
  const mass = value.mass;
  if (mass !== undefined) {
    if (typeof mass !== "number") return false;
    words[end++] = mass;
    present |= 1024;
  }
  const maxPushForce = value.maxPushForce;
  if (maxPushForce !== undefined) {
    if (typeof maxPushForce !== "number") return false;
    words[end++] = maxPushForce;
    present |= 2048;
  }
  words[at + 15] = present;
  to.at = end;
  return count === 17 + countBits(present);
}

function countBits(bits: number): number {
  return bits === 0 ? 0 : 1 + countBits(bits & (bits - 1));
}

export function readState(from: Reader): CharacterState {
  const { words, at } = from;
  from.at = at + 7;
  const value: CharacterState = {
    position: { x: words[at] as number, y: words[at + 1] as number, z: words[at + 2] as number },
    velocity: { x: words[at + 3] as number, y: words[at + 4] as number, z: words[at + 5] as number },
    onFloor: words[at + 6] !== 0,
  };
  const present = from.number();
  if (present & 1) value.crouched = from.flag();
  if (present & 2) value.airSeconds = from.number();
  if (from.flag()) value.ground = readGround(from);
  return value;
}

export function readParams(from: Reader): MovementParams {
  const { words, at } = from;
  from.at = at + 15;
  const value: MovementParams = {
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
    layers: [],
    collidesWith: [],
  };
  const present = from.number();
  if (present & 1) value.shape = from.flag() ? "capsule" : "box";
  if (present & 2) value.analogMove = from.flag();
  if (present & 4) value.sprintSpeed = from.number();
  if (present & 8) value.crouchHalfHeight = from.number();
  if (present & 16) value.crouchSpeed = from.number();
  if (present & 32) value.deceleration = from.number();
  if (present & 64) value.airAcceleration = from.number();
  if (present & 128) value.coyoteSeconds = from.number();
  if (present & 256) value.inheritPlatformVelocity = from.flag();
  if (present & 512) value.reportGround = from.flag();
  if (present & 1024) value.mass = from.number();
  if (present & 2048) value.maxPushForce = from.number();
  value.layers = from.texts();
  value.collidesWith = from.texts();
  return value;
}
