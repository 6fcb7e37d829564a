// The two forms of a file: JSON, and the binary container GLB.

import { messageOf } from "../../boundary/describe.js";
import { PhysicsError } from "../../error.js";
import { MAX_JSON_BYTES, overLimit } from "../limits.js";
import { Field } from "./field.js";

export interface Container {
  json: Field;
  /** A GLB's own buffer. */
  binary?: Uint8Array | undefined;
}

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

const broken = (detail: string) => new PhysicsError("corrupt_data", "", detail);

export const isGlb = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === "glTF";

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

function parseJson(bytes: Uint8Array): Field {
  if (bytes.length > MAX_JSON_BYTES) throw overLimit("", bytes.length, "bytes of JSON", MAX_JSON_BYTES);
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (text.startsWith("version https://git-lfs")) throw broken("this is a Git LFS pointer; run `git lfs pull`");
  if (!text.trimStart().startsWith("{")) {
    throw broken(text === "" ? "the file is empty" : "this is not glTF: it is neither a GLB nor a JSON object");
  }
  try {
    return new Field(JSON.parse(text), "");
  } catch (cause) {
    throw broken(`the file's JSON is broken: ${messageOf(cause)}`);
  }
}

/** Some exporters pad the JSON with zeros, where the specification asks for spaces. */
function withoutPadding(chunk: Uint8Array): Uint8Array {
  return chunk.subarray(0, chunk.findLastIndex((byte) => byte !== 0) + 1);
}

function parseGlb(bytes: Uint8Array): Container {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wordAt = (offset: number) => view.getUint32(offset, true);
  if (bytes.length < HEADER_BYTES) throw broken("the GLB is cut short within its header");
  if (wordAt(4) !== 2) throw new PhysicsError("unsupported", "", `this is a GLB of version ${wordAt(4)}, not 2`);
  const total = wordAt(8);
  if (total > bytes.length) throw broken(`the GLB is cut short: it has ${bytes.length} of its ${total} bytes`);

  let offset = HEADER_BYTES;
  function nextChunk(type: number): Uint8Array | undefined {
    const start = offset + CHUNK_HEADER_BYTES;
    if (start > total || wordAt(offset + 4) !== type) return undefined;
    offset = start + wordAt(offset);
    if (offset > total) throw broken(`a chunk of the GLB ends at byte ${offset}, beyond its ${total} bytes`);
    return bytes.subarray(start, offset);
  }
  const json = nextChunk(JSON_CHUNK);
  if (!json) throw broken("the GLB does not begin with a JSON chunk");
  return { json: parseJson(withoutPadding(json)), binary: nextChunk(BINARY_CHUNK) };
}

/** Reads the container, and refuses what is not glTF 2. */
export function parseContainer(bytes: Uint8Array): Container {
  const container = isGlb(bytes) ? parseGlb(bytes) : { json: parseJson(bytes) };
  const asset = container.json.get("asset");
  if (!asset.exists) throw asset.fault("it is missing, so this is not glTF");
  const version = asset.get("version");
  if (!/^2\.\d+$/.test(version.string())) throw version.fault("only glTF 2 can be read", "unsupported");
  return container;
}

/** Whether a file of unknown kind is meant as glTF. A scene file has no `asset`. */
export function isGltf(name: string, bytes: Uint8Array): boolean {
  if (isGlb(bytes) || /\.(glb|gltf)$/i.test(name)) return true;
  try {
    return parseJson(bytes).get("asset").exists;
  } catch {
    return false;
  }
}
