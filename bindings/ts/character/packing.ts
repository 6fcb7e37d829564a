// Writes a state, an intent and parameters; `bindings/bridge/src/packing.rs` reads them. Each starts with a flag. A value
// of the usual form is then packed as a row of numbers. Any other goes on the tape, where Rust accepts it or names the
// field that is wrong.

import { encode } from "../boundary/encode.js";
import type { Writer } from "../boundary/writer.js";
import { type Fields, isIntentField, isObject, packIntent, packParams, packState, pickState } from "./layouts.js";

/** Longer lists of layers are over Rust's limit, so they are not copied. */
const MAX_CACHED_LAYERS = 512;

/** The lists of layers that Rust has cached. They are unknown after a call with parameters has failed. */
let cachedLayers: [unknown[], unknown[]] | undefined;
/** What it will have cached once the call being written succeeds. */
let pendingLayers: typeof cachedLayers;

/** Writes the flag of a packed value, and returns its place for {@link fallBackToTape}. */
function beginPacked(to: Writer, name: string): number {
  to.enter(name);
  to.push(1);
  return to.at - 1;
}

/** Writes over a value that could not be packed. */
function fallBackToTape(to: Writer, start: number, name: string, value: unknown): void {
  to.at = start;
  to.push(0);
  encode(to, name, value);
}

/** `params` say which of the state's optional fields are read. */
export function writeState(to: Writer, name: string, state: unknown, params: unknown): void {
  const start = beginPacked(to, name);
  const known = isObject(params) ? params : {};
  if (!isObject(state) || Array.isArray(state)) fallBackToTape(to, start, name, state);
  else if (!packState(to, state, known)) fallBackToTape(to, start, name, pickState(state, known));
}

export function writeIntent(to: Writer, intent: unknown): void {
  const start = beginPacked(to, "intent");
  if (!(isPlainIntent(intent) && packIntent(to, intent))) fallBackToTape(to, start, "intent", intent);
}

function isPlainIntent(intent: unknown): intent is Fields {
  if (!isObject(intent)) return false;
  for (const name in intent) {
    if (!isIntentField(name)) return false;
  }
  return intent.constructor === Object;
}

/** Every field is read on every call, so a change to the object is never missed. Call {@link confirmParams} after. */
export function writeParams(to: Writer, params: unknown): void {
  const cached = cachedLayers;
  cachedLayers = undefined;
  pendingLayers = undefined;
  const start = beginPacked(to, "params");
  if (isObject(params) && packParams(to, params, countFields(params))) {
    const { layers, collidesWith } = params;
    if (cached !== undefined && sameNames(layers, cached[0]) && sameNames(collidesWith, cached[1])) {
      to.push(0);
      pendingLayers = cached;
      return;
    }
    if (
      Array.isArray(layers) &&
      Array.isArray(collidesWith) &&
      layers.length + collidesWith.length <= MAX_CACHED_LAYERS
    ) {
      pendingLayers = [[...layers], [...collidesWith]];
      to.push(1);
      encode(to, "params.layers", pendingLayers[0]);
      encode(to, "params.collidesWith", pendingLayers[1]);
      return;
    }
  }
  fallBackToTape(to, start, "params", params);
}

/** Notes that the call with the latest parameters succeeded. */
export function confirmParams(): void {
  cachedLayers = pendingLayers;
}

function countFields(object: Fields): number {
  let count = 0;
  for (const _ in object) count++;
  return count;
}

function sameNames(list: unknown, cached: unknown[]): boolean {
  if (!Array.isArray(list) || list.length !== cached.length) return false;
  for (let i = 0; i < cached.length; i++) {
    if (list[i] !== cached[i]) return false;
  }
  return true;
}
