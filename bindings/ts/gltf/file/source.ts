// Where a file and its buffers come from.

import { bufferFault, describe, messageOf, tagOf, wrongKind } from "../../boundary/describe.js";
import { PhysicsError } from "../../error.js";
import { Budget, MAX_FILE_BYTES } from "../limits.js";
import type { GltfOptions } from "../types.js";
import { disk } from "./disk.js";
import { download } from "./download.js";
import { type Field, quoted } from "./field.js";
import { decodeDataUri, isDataUri, pathInFolder, urlInFolder } from "./uri.js";

export interface Source {
  bytes: Uint8Array;
  /** Reads what a buffer's `uri` names. */
  read(uri: Field): Promise<Uint8Array>;
}

function bytesOf(value: unknown, path: string, expected: string, budget: Budget): Uint8Array {
  const isBuffer = typeof value === "object" && value !== null && tagOf(value) === "ArrayBuffer";
  if (!isBuffer && !ArrayBuffer.isView(value)) throw wrongKind(path, expected, describe(value));
  const view = ArrayBuffer.isView(value) ? value : undefined;
  const buffer = view?.buffer ?? (value as ArrayBuffer);
  const fault = bufferFault(buffer);
  if (fault) throw wrongKind(path, expected, fault);
  budget.spend((view ?? buffer).byteLength, path);
  return new Uint8Array(buffer, view?.byteOffset, view?.byteLength);
}

async function reading<T>(path: string, name: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof PhysicsError) throw cause;
    const { code, cause: inner } = Object(cause);
    // Node's fetch says only "fetch failed", and keeps the reason in `cause`.
    const reason = code === "ENOENT" ? "there is no such file" : messageOf(inner ?? cause);
    throw new PhysicsError("io", path, `cannot read ${quoted(name)}: ${reason}`, { cause });
  }
}

/** A file's bytes, and the reader of its buffers if it has a folder. */
async function locate(
  source: unknown,
  budget: Budget,
  signal: AbortSignal | null,
): Promise<[Uint8Array, ((uri: string) => Promise<Uint8Array>)?]> {
  if (typeof source !== "string" && !(source instanceof URL)) {
    return [bytesOf(source, "source", "a path, a URL or bytes", budget)];
  }
  const [name, files] = [String(source), disk];
  if (files && !/^(https?|data|blob):/i.test(name)) {
    const file = /^file:/i.test(name) && URL.canParse(name) ? new URL(name) : name;
    const bytes = await reading("", name, () => files.read(file, budget));
    return [bytes, (uri) => files.readBeside(file, pathInFolder(uri), budget)];
  }
  const { bytes, url } = await reading("", name, () => download(source, budget, { signal }));
  if (!/^https?:/.test(url)) return [bytes];
  // A redirect could lead a buffer's request anywhere.
  return [bytes, async (uri) => (await download(urlInFolder(uri, url), budget, { signal, redirect: "error" })).bytes];
}

export async function openSource(source: unknown, { readBuffer, signal }: GltfOptions): Promise<Source> {
  const budget = new Budget("bytes in the file and its buffers", MAX_FILE_BYTES);
  const [bytes, readBeside] = await locate(source, budget, (signal as AbortSignal | undefined) ?? null);

  async function readUri(uri: string): Promise<Uint8Array> {
    if (isDataUri(uri)) return decodeDataUri(uri);
    if (readBuffer) return bytesOf(await readBuffer(pathInFolder(uri)), "options.readBuffer()", "bytes", budget);
    if (readBeside) return readBeside(uri);
    throw new Error("the glTF file came without a folder; pass its path or URL, or the option readBuffer");
  }
  return { bytes, read: (uri) => reading(uri.path, uri.string(), () => readUri(uri.string())) };
}
