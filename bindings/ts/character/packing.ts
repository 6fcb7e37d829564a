// The fixed layouts of a state, an intent and parameters; `bindings/bridge/src/packing.rs` has their other end. A
// value of the usual form crosses as bare numbers. Any other goes on the tape, so that the error is Rust's.
//
// Each layout is one flat function, since a step is so short that a call for each field would be much of it.

import { encode } from "../boundary/encode.js";
import type { Reader } from "../boundary/reader.js";
import type { Writer } from "../boundary/writer.js";
import type { CharacterState, MovementParams } from "../types/character.js";

type Fields = Record<string, unknown>;

const PARAMS_FIELD_COUNT = 17;
const NO_MOVE = { x: 0, z: 0 };

/** The layers that Rust's parameters hold, unless the last call that carried parameters failed. */
let cachedLayers: [unknown[], unknown[]] | undefined;
/** What they will hold once the call being written succeeds. */
let pendingLayers: typeof cachedLayers;

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** Starts a value in its bare form, and returns where, for {@link unpack}. */
function pack(to: Writer, name: string): number {
  to.enter(name);
  to.push(1);
  return to.at - 1;
}

/** Writes over a bare form that did not work out. */
function unpack(to: Writer, start: number, name: string, value: unknown): void {
  to.at = start;
  to.push(0);
  encode(to, name, value);
}

export function writeState(to: Writer, name: string, state: unknown): void {
  const start = pack(to, name);
  if (!isObject(state) || Array.isArray(state)) unpack(to, start, name, state);
  else {
    const { position, velocity, onFloor } = state;
    if (isObject(position) && isObject(velocity) && packState(to, position, velocity, onFloor)) return;
    unpack(to, start, name, { position, velocity, onFloor });
  }
}

function packState(to: Writer, { x, y, z }: Fields, { x: vx, y: vy, z: vz }: Fields, onFloor: unknown): boolean {
  if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") return false;
  if (typeof vx !== "number" || typeof vy !== "number" || typeof vz !== "number") return false;
  const { words, at } = to;
  words[at] = x;
  words[at + 1] = y;
  words[at + 2] = z;
  words[at + 3] = vx;
  words[at + 4] = vy;
  words[at + 5] = vz;
  words[at + 6] = onFloor === true ? 1 : 0;
  to.at = at + 7;
  return typeof onFloor === "boolean";
}

export function writeIntent(to: Writer, intent: unknown): void {
  const start = pack(to, "intent");
  if (!(isObject(intent) && packIntent(to, intent))) unpack(to, start, "intent", intent);
}

function packIntent(to: Writer, intent: Fields): boolean {
  for (const name in intent) {
    if (name !== "move" && name !== "lift" && name !== "buoyancy") return false;
  }
  const { move = NO_MOVE, lift = false, buoyancy = 0 } = intent;
  if (intent.constructor !== Object || !isObject(move)) return false;
  const { x, z } = move;
  if (typeof x !== "number" || typeof z !== "number" || typeof buoyancy !== "number") return false;
  const { words, at } = to;
  words[at] = x;
  words[at + 1] = z;
  words[at + 2] = lift === true ? 1 : 0;
  words[at + 3] = buoyancy;
  to.at = at + 4;
  return typeof lift === "boolean";
}

/** Every field is read on every call, so a change to the object is never missed. Call {@link confirmParams} after. */
export function writeParams(to: Writer, params: unknown): void {
  const held = cachedLayers;
  cachedLayers = undefined;
  pendingLayers = undefined;
  const start = pack(to, "params");
  if (isObject(params) && packTuning(to, params)) {
    const { layers, collidesWith } = params;
    if (held !== undefined && sameNames(layers, held[0]) && sameNames(collidesWith, held[1])) {
      to.push(0);
      pendingLayers = held;
      return;
    }
    if (Array.isArray(layers) && Array.isArray(collidesWith) && layers.length + collidesWith.length <= 512) {
      pendingLayers = [[...layers], [...collidesWith]];
      to.push(1);
      encode(to, "params.layers", pendingLayers[0]);
      encode(to, "params.collidesWith", pendingLayers[1]);
      return;
    }
  }
  unpack(to, start, "params", params);
}

/** Notes that the call with the latest parameters succeeded. */
export function confirmParams(): void {
  cachedLayers = pendingLayers;
}

function packTuning(to: Writer, params: Fields): boolean {
  let count = 0;
  for (const _ in params) count++;
  if (count !== PARAMS_FIELD_COUNT) return false;
  const { maxSpeed, acceleration, gravity, jumpSpeed, radius, halfHeight, maxSlopeDegrees } = params;
  const { floorProbeDistance, stepHeight, blockSteepSlopes, stickToGround, keepAirMomentum } = params;
  const { ridePlatforms, blockedByCharacters, stepWithoutIntent } = params;
  if (typeof maxSpeed !== "number" || typeof acceleration !== "number" || typeof gravity !== "number") return false;
  if (typeof jumpSpeed !== "number" || typeof radius !== "number" || typeof halfHeight !== "number") return false;
  if (typeof maxSlopeDegrees !== "number" || typeof floorProbeDistance !== "number") return false;
  if (typeof stepHeight !== "number" || typeof blockSteepSlopes !== "boolean") return false;
  if (typeof stickToGround !== "boolean" || typeof keepAirMomentum !== "boolean") return false;
  if (typeof ridePlatforms !== "boolean" || typeof blockedByCharacters !== "boolean") return false;
  if (typeof stepWithoutIntent !== "boolean") return false;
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

function sameNames(list: unknown, held: unknown[]): boolean {
  if (!Array.isArray(list) || list.length !== held.length) return false;
  for (let i = 0; i < held.length; i++) {
    if (list[i] !== held[i]) return false;
  }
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

export function readParams(from: Reader): MovementParams {
  return {
    maxSpeed: from.number(),
    acceleration: from.number(),
    gravity: from.number(),
    jumpSpeed: from.number(),
    maxSlopeDegrees: from.number(),
    floorProbeDistance: from.number(),
    stepHeight: from.number(),
    blockSteepSlopes: from.flag(),
    stickToGround: from.flag(),
    keepAirMomentum: from.flag(),
    ridePlatforms: from.flag(),
    blockedByCharacters: from.flag(),
    stepWithoutIntent: from.flag(),
    radius: from.number(),
    halfHeight: from.number(),
    layers: from.texts(),
    collidesWith: from.texts(),
  };
}
