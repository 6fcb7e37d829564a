import { PhysicsError } from "../error.js";

/** What a value is, for a message: "a function", "a Map", "undefined". */
export function describe(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  const kind = typeof value === "object" ? tagOf(value) : typeof value;
  if (kind === "Object") return "an object";
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

/** The built-in kind of an object, such as "Map", from any realm. */
export function tagOf(value: object): string {
  try {
    return Object.prototype.toString.call(value).slice(8, -1);
  } catch {
    return "Proxy";
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  try {
    return String((thrown as Partial<Error> | null)?.message ?? thrown);
  } catch {
    return describe(thrown);
  }
}

/** The error for a value of the wrong kind. */
export function wrongKind(path: string, expected: string, found: string): PhysicsError {
  return new PhysicsError("invalid_argument", path, `expected ${expected}, got ${found}`);
}

/** The error for a getter, proxy or iterator of the caller's that threw. */
export function unreadable(path: string, cause: unknown): PhysicsError {
  return new PhysicsError("invalid_argument", path, `reading it threw: ${messageOf(cause)}`, { cause });
}

/** Why a buffer cannot be read, if it cannot. A detached one would otherwise pass for empty. */
export function bufferFault(buffer: ArrayBufferLike): string | undefined {
  if (!(buffer instanceof ArrayBuffer) && tagOf(buffer) === "SharedArrayBuffer") {
    return "shared memory, which another thread may change (pass a copy)";
  }
  try {
    if (buffer.byteLength === 0) new Uint8Array(buffer);
    return undefined;
  } catch {
    return "a detached buffer";
  }
}
