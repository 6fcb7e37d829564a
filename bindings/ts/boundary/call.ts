import { PhysicsError } from "../error.js";
import { simulationVersion } from "../version.js";
import { unreadable } from "./describe.js";
import { encode } from "./encode.js";
import { Op } from "./op.js";
import { Reader } from "./reader.js";
import { Writer, WriterError } from "./writer.js";

/** The Rust half, as the addon or as WebAssembly. */
export interface Backend {
  /** Answers the first `length` words of `request`, and points `reply` at the answer. `request` views a whole buffer. */
  answer(request: Float64Array, length: number, reply: Reader): void;
  /** Prepares the ticks that these kernels have queued, where there are threads to do it. */
  work(handles: Uint32Array, threads: number): Promise<void>;
}

const writer = new Writer();
const reader = new Reader();
let backend: Backend | undefined;
/** Set while a request is written. The caller's getters run then, and a nested call would overwrite the request. */
let writing = false;

export function connect(to: Backend): void {
  backend = to;
  if (call(Op.Hello, 0).number() !== simulationVersion) {
    backend = undefined;
    throw new PhysicsError("unsupported", "", "the package's JavaScript and its binary are from different releases");
  }
  writer.setCommonStrings(reader.texts());
}

export function connected(): Backend {
  if (backend === undefined)
    throw new PhysicsError("unsupported", "", "Twinstep is not loaded yet: await init() first");
  return backend;
}

/** Crosses the boundary once: `write` puts the arguments on the request, and the reply is returned or thrown. */
export function call(op: Op, subject: number, write?: (to: Writer) => void): Reader {
  const target = connected();
  if (writing) throw new PhysicsError("invalid_argument", "", "a getter may not call Twinstep while its input is read");
  writing = true;
  try {
    writer.begin();
    write?.(writer);
    writer.finish(op, subject, reader.keepNames());
  } catch (thrown) {
    writer.shrink();
    throw readingError(writer.path(), thrown);
  } finally {
    writing = false;
  }
  target.answer(writer.words, writer.at, reader);
  writer.shrink();
  if (reader.flag()) throw new PhysicsError(reader.text(), reader.text(), reader.text());
  return reader;
}

/** A call with one argument of any type, whose errors have paths from `name`. */
export function callWith(op: Op, subject: number, name: string, value: unknown): Reader {
  return call(op, subject, (to) => encode(to, name, value));
}

/** Reads the caller's values before a request starts, so that their getters and iterators may call the library. */
export function readInput<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (thrown) {
    throw readingError(path, thrown);
  }
}

function readingError(path: string, thrown: unknown): PhysicsError {
  return WriterError.is(thrown) ? new PhysicsError(thrown.code, path, thrown.message) : unreadable(path, thrown);
}
