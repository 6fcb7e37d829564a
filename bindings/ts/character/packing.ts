// The fixed layouts of a state, an intent and parameters; `bindings/bridge/src/character.rs` has their other end. A
// value of the usual form crosses as bare numbers. Any other goes on the tape, so that the error is Rust's.

import { encode } from "../boundary/encode.js";
import type { Reader } from "../boundary/reader.js";
import type { Writer } from "../boundary/writer.js";
import type { CharacterState, MovementParams } from "../types/character.js";

type Fields = Record<string, unknown>;

const PARAMS_FIELD_COUNT = 17;

/** The layers that Rust's parameters hold, unless the last call that carried parameters failed. */
let heldLayers: [unknown[], unknown[]] | undefined;
/** What they will hold once the call being written succeeds. */
let sentLayers: typeof heldLayers;

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

function packNumber(to: Writer, value: unknown): boolean {
  if (typeof value !== "number") return false;
  to.push(value);
  return true;
}

function packFlag(to: Writer, value: unknown): boolean {
  to.push(value === true ? 1 : 0);
  return typeof value === "boolean";
}

function packVector(to: Writer, vector: unknown): boolean {
  return isObject(vector) && packNumber(to, vector.x) && packNumber(to, vector.y) && packNumber(to, vector.z);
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
    if (packVector(to, position) && packVector(to, velocity) && packFlag(to, onFloor)) return;
    unpack(to, start, name, { position, velocity, onFloor });
  }
}

export function writeIntent(to: Writer, intent: unknown): void {
  const start = pack(to, "intent");
  if (!(isObject(intent) && packIntent(to, intent))) unpack(to, start, "intent", intent);
}

function packIntent(to: Writer, intent: Fields): boolean {
  for (const name in intent) {
    if (name !== "move" && name !== "lift" && name !== "buoyancy") return false;
  }
  const { move, lift = false, buoyancy = 0 } = intent;
  if (intent.constructor !== Object) return false;
  if (move === undefined) {
    to.push(0);
    to.push(0);
  } else if (!(isObject(move) && packNumber(to, move.x) && packNumber(to, move.z))) return false;
  return packFlag(to, lift) && packNumber(to, buoyancy);
}

/** Every field is read on every call, so a change to the object is never missed. Call {@link paramsArrived} after. */
export function writeParams(to: Writer, params: unknown): void {
  const held = heldLayers;
  heldLayers = undefined;
  sentLayers = undefined;
  const start = pack(to, "params");
  if (isObject(params) && packTuning(to, params)) {
    const { layers, collidesWith } = params;
    if (held !== undefined && sameNames(layers, held[0]) && sameNames(collidesWith, held[1])) {
      to.push(0);
      sentLayers = held;
      return;
    }
    if (Array.isArray(layers) && Array.isArray(collidesWith) && layers.length + collidesWith.length <= 512) {
      sentLayers = [[...layers], [...collidesWith]];
      to.push(1);
      encode(to, "params.layers", sentLayers[0]);
      encode(to, "params.collidesWith", sentLayers[1]);
      return;
    }
  }
  unpack(to, start, "params", params);
}

/** Notes that the call with the latest parameters succeeded. */
export function paramsArrived(): void {
  heldLayers = sentLayers;
}

function packTuning(to: Writer, params: Fields): boolean {
  let count = 0;
  for (const _ in params) count++;
  return (
    count === PARAMS_FIELD_COUNT &&
    packNumber(to, params.maxSpeed) &&
    packNumber(to, params.acceleration) &&
    packNumber(to, params.gravity) &&
    packNumber(to, params.jumpSpeed) &&
    packNumber(to, params.radius) &&
    packNumber(to, params.halfHeight) &&
    packNumber(to, params.maxSlopeDegrees) &&
    packNumber(to, params.floorProbeDistance) &&
    packNumber(to, params.stepHeight) &&
    packFlag(to, params.blockSteepSlopes) &&
    packFlag(to, params.stickToGround) &&
    packFlag(to, params.keepAirMomentum) &&
    packFlag(to, params.ridePlatforms) &&
    packFlag(to, params.blockedByCharacters) &&
    packFlag(to, params.stepWithoutIntent)
  );
}

function sameNames(list: unknown, held: unknown[]): boolean {
  if (!Array.isArray(list) || list.length !== held.length) return false;
  for (let i = 0; i < held.length; i++) {
    if (list[i] !== held[i]) return false;
  }
  return true;
}

export function readState(from: Reader): CharacterState {
  return { position: from.vector(), velocity: from.vector(), onFloor: from.flag() };
}

export function readParams(from: Reader): MovementParams {
  return {
    maxSpeed: from.number(),
    acceleration: from.number(),
    gravity: from.number(),
    jumpSpeed: from.number(),
    radius: from.number(),
    halfHeight: from.number(),
    maxSlopeDegrees: from.number(),
    floorProbeDistance: from.number(),
    stepHeight: from.number(),
    blockSteepSlopes: from.flag(),
    stickToGround: from.flag(),
    keepAirMomentum: from.flag(),
    ridePlatforms: from.flag(),
    blockedByCharacters: from.flag(),
    stepWithoutIntent: from.flag(),
    layers: from.texts(),
    collidesWith: from.texts(),
  };
}
