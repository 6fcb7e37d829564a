// Writes any JavaScript value onto a tape (`src/wire`). Only sizes are checked here. A value that no field accepts,
// such as a function, is sent as a description, so that Rust can refuse it and name its path.

import { bufferFault, describe, tagOf } from "./describe.js";
import { type Writer, WriterError } from "./writer.js";

enum Tag {
  Null = 0,
  False = 1,
  True = 2,
  Number = 3,
  String = 4,
  List = 5,
  Object = 6,
  Numbers = 7,
  Other = 8,
}

/** No valid input is nested this deep. */
const MAX_DEPTH = 12;
/** Longer than the longest mesh or grid. */
const MAX_LIST_LENGTH = 1 << 24;
/** The most items drawn from an iterator, which may never end. */
export const MAX_ITERATED = 1_000_000;
const MAX_STRING_LENGTH = 1 << 16;
const LONE_SURROGATE = /\p{Surrogate}/u;

// These messages are built once, at load. Inside a function, V8's optimiser would format the constant on its own thread,
// and Node 20 hangs if that needs a garbage collection just as the event loop empties.
const TOO_DEEP = `a value nested more than ${MAX_DEPTH} deep`;
const TOO_LONG = `is over the limit of ${MAX_LIST_LENGTH}`;
export const TOO_MANY = `the iterator gave more than the limit of ${MAX_ITERATED} items`;

type Fields = Record<string, unknown>;

/** The lists and objects that hold the value being written, by depth. */
const ancestors: unknown[] = new Array(MAX_DEPTH).fill(undefined);
const gettersByPrototype = new WeakMap<object, string[]>();

/** Writes one argument, whose errors have paths from `name`. `undefined` counts as `null`. */
export function encode(to: Writer, name: string, value: unknown): void {
  to.enter(name);
  write(to, value ?? null);
}

export function isBytes(value: unknown): boolean {
  return ArrayBuffer.isView(value) || (typeof value === "object" && !!value && tagOf(value).endsWith("ArrayBuffer"));
}

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** Writes an argument that must be bytes. */
export function encodeBytes(to: Writer, name: string, value: unknown): void {
  to.enter(name);
  const isView = ArrayBuffer.isView(value);
  const fault = isBytes(value) ? bufferFault(isView ? value.buffer : (value as ArrayBuffer)) : describe(value);
  if (fault !== undefined) throw new WriterError("invalid_argument", `expected a Uint8Array, got ${fault}`);
  to.blob(isView ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value as never));
}

/** An iterable as an array. Anything else comes back as it is. */
export function drain(value: unknown): unknown {
  if (!isIterable(value) || Array.isArray(value) || tagOf(value) === "Map") return value;
  const items: unknown[] = [];
  for (const item of value) {
    if (items.push(item) > MAX_ITERATED) throw new WriterError("budget_exceeded", TOO_MANY);
  }
  return items;
}

function write(to: Writer, value: unknown): void {
  to.reserve(0);
  if (typeof value === "number") {
    to.push(Tag.Number);
    to.push(value);
  } else if (typeof value === "object") {
    if (value === null) to.push(Tag.Null);
    else writeContainer(to, value);
  } else if (typeof value === "string") writeString(to, value);
  else if (typeof value === "boolean") to.push(value ? Tag.True : Tag.False);
  else writeOther(to, describe(value));
}

function writeOther(to: Writer, description: string): void {
  to.push(Tag.Other);
  to.push(to.key(description));
}

function writeString(to: Writer, text: string): void {
  if (text.length > MAX_STRING_LENGTH) writeOther(to, `a string of ${text.length} characters`);
  // UTF-8 cannot encode a lone surrogate, so two different ids would become the same one.
  else if (LONE_SURROGATE.test(text)) writeOther(to, "a string with a lone surrogate");
  else {
    to.push(Tag.String);
    to.push(to.string(text));
  }
}

function writeContainer(to: Writer, value: object): void {
  const depth = to.depth;
  for (let i = 0; i < depth; i++) {
    if (ancestors[i] === value) {
      writeOther(to, "a circular reference");
      return;
    }
  }
  if (depth === MAX_DEPTH) {
    writeOther(to, TOO_DEEP);
    return;
  }
  ancestors[depth] = value;
  try {
    if (Array.isArray(value)) writeList(to, value);
    // A generic joint's axes have an x too.
    else if ("x" in value && to.pathSteps[depth] !== "axes") writeVector(to, value);
    else if (Object.getPrototypeOf(value) === Object.prototype && !("length" in value || Symbol.iterator in value)) {
      writeFields(to, value as Fields, Object.keys(value));
    } else writeExotic(to, value);
  } finally {
    ancestors[depth] = undefined;
  }
  to.depth = depth;
}

/** Typed arrays, array-likes, iterables, class instances, and objects of other realms. */
function writeExotic(to: Writer, value: object): void {
  const tag = tagOf(value);
  if (ArrayBuffer.isView(value)) {
    const fault = /^(Big|DataView)/.test(tag) ? describe(value) : bufferFault(value.buffer);
    if (fault === undefined) writeTypedArray(to, value as Float64Array);
    else writeOther(to, fault);
  } else if (tag === "Map" || tag === "String") writeOther(to, describe(value));
  else if (Symbol.iterator in value && !(0 in value)) writeList(to, drain(value) as unknown[]);
  else if (isArrayLike(value)) writeList(to, value);
  else if (tag === "Object") writeFields(to, value as Fields, fieldNames(value));
  else writeOther(to, describe(value));
}

/** A client's JSON can claim any `length` in a few bytes. Past the limit that is a mere field, not a refused call. */
function isArrayLike(value: object): value is ArrayLike<unknown> {
  const { length } = value as ArrayLike<unknown>;
  return Number.isInteger(length) && (length === 0 || (length > 0 && length <= MAX_LIST_LENGTH && 0 in value));
}

/** The object's own fields, and those that it inherits as data or as getters, which would otherwise be lost. */
function fieldNames(value: object): string[] {
  const names = new Set(inheritedGetters(Object.getPrototypeOf(value)));
  for (const name in value) {
    if (Object.hasOwn(value, name) || typeof (value as Fields)[name] !== "function") names.add(name);
  }
  return [...names];
}

function inheritedGetters(prototype: object | null): string[] {
  if (prototype === null) return [];
  let names = gettersByPrototype.get(prototype);
  if (names === undefined) {
    const own = Object.entries(Object.getOwnPropertyDescriptors(prototype));
    names = own.filter(([name, { get }]) => get !== undefined && name !== "__proto__").map(([name]) => name);
    names.push(...inheritedGetters(Object.getPrototypeOf(prototype)));
    gettersByPrototype.set(prototype, names);
  }
  return names;
}

function checkLength(length: number): void {
  if (length > MAX_LIST_LENGTH) throw new WriterError("budget_exceeded", `a list of ${length} ${TOO_LONG}`);
}

function writeTypedArray(to: Writer, numbers: Float64Array): void {
  const { length } = numbers;
  checkLength(length);
  to.reserve(length);
  to.push(Tag.Numbers);
  to.push(length);
  if (length !== 0) to.words.set(numbers, to.at);
  to.at += length;
}

function writeList(to: Writer, list: ArrayLike<unknown>): void {
  const { length } = list;
  checkLength(length);
  const start = to.at;
  const depth = ++to.depth;
  to.at += 2;
  let count = 0;
  for (; count < length; count++) {
    to.pathSteps[depth] = count;
    const item = list[count];
    if (typeof item !== "number") break;
    to.reserve(0);
    to.push(item);
  }
  to.words[start] = count === length ? Tag.Numbers : Tag.List;
  if (count < length) {
    to.at = start + 2;
    for (count = 0; count < length; ) {
      to.pathSteps[depth] = count;
      const item = list[count++];
      write(to, item);
      // Rust refuses a list with a hole, so stop here and do not walk the rest of a long sparse array.
      if (item === undefined && count > 4) break;
    }
  }
  to.words[start + 1] = count;
}

/** Writes only x, y, z and w (common strings 0 to 3), so a vector class with other fields is accepted too. */
function writeVector(to: Writer, vector: Fields): void {
  const start = to.at;
  const depth = ++to.depth;
  const { pathSteps } = to;
  to.push(Tag.Object);
  to.push(0);
  pathSteps[depth] = "x";
  let count = writeField(to, 0, vector.x);
  pathSteps[depth] = "y";
  count += writeField(to, 1, vector.y);
  pathSteps[depth] = "z";
  count += writeField(to, 2, vector.z);
  pathSteps[depth] = "w";
  count += writeField(to, 3, vector.w);
  to.words[start + 1] = count;
}

function writeFields(to: Writer, object: Fields, names: string[]): void {
  const start = to.at;
  const depth = ++to.depth;
  to.push(Tag.Object);
  to.push(0);
  let count = 0;
  for (const name of names) {
    to.pathSteps[depth] = name;
    const value = object[name];
    if (value !== undefined) count += writeField(to, to.key(name), value);
  }
  to.words[start + 1] = count;
}

/** Returns how many fields it wrote. */
function writeField(to: Writer, key: number, value: unknown): number {
  if (value === undefined) return 0;
  to.push(key);
  write(to, value);
  return 1;
}
