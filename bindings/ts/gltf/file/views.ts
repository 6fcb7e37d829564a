// Buffer views. Asking for one checks its sizes, and its bytes are read and decompressed only later.

import { messageOf } from "../../boundary/describe.js";
import type { Budget } from "../limits.js";
import type { Container } from "./container.js";
import type { Field } from "./field.js";
import type { Source } from "./source.js";

export interface View {
  byteLength: number;
  byteStride: number | undefined;
  load(): Promise<Uint8Array>;
}

/** Runs `make` at the first call, and gives every call its result. */
function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

export class Views {
  readonly #buffers = new Map<number, () => Promise<Uint8Array>>();
  readonly #views = new Map<number, View>();

  constructor(
    private readonly container: Container,
    private readonly source: Source,
    private readonly decodedBytes: Budget,
  ) {}

  /** The view that `index` names. */
  get(index: Field): View {
    const list = this.container.json.get("bufferViews");
    const key = index.indexInto(list);
    const view = this.#views.get(key) ?? this.#describe(list.at(key));
    this.#views.set(key, view);
    return view;
  }

  #describe(view: Field): View {
    const byteLength = view.get("byteLength").integer();
    const meshopt = view.extension("KHR_meshopt_compression").optional ?? view.extension("EXT_meshopt_compression");
    const load = meshopt.exists ? this.#meshopt(meshopt, byteLength) : this.#range(view);
    return { byteLength, byteStride: view.get("byteStride").optional?.integer(1, 256), load: once(load) };
  }

  /** For anything that has a `buffer`, a `byteOffset` and a `byteLength`. */
  #range(range: Field): () => Promise<Uint8Array> {
    const list = this.container.json.get("buffers");
    const index = range.get("buffer").indexInto(list);
    const size = list.at(index).get("byteLength").integer();
    const start = range.get("byteOffset").optional?.integer() ?? 0;
    const end = start + range.get("byteLength").integer();
    if (end > size) throw range.fault(`it ends at byte ${end} of a buffer that has ${size}`);
    const load = this.#buffers.get(index) ?? once(() => this.#read(list.at(index), index, size));
    this.#buffers.set(index, load);
    return async () => (await load()).subarray(start, end);
  }

  async #read(buffer: Field, index: number, size: number): Promise<Uint8Array> {
    const uri = buffer.get("uri");
    const own = index === 0 ? this.container.binary : undefined;
    const bytes = uri.exists ? await this.source.read(uri) : own;
    if (!bytes) throw buffer.fault("it has no uri, and is not the binary chunk of a GLB");
    if (bytes.length < size) throw buffer.fault(`it has only ${bytes.length} of its ${size} bytes`, "corrupt_data");
    return bytes;
  }

  /** The glTF library would decode a view again for each accessor, and knows only the older of the two extensions. */
  #meshopt(settings: Field, byteLength: number): () => Promise<Uint8Array> {
    const [count, stride] = [settings.get("count").integer(1), settings.get("byteStride").integer(1, 256)];
    const mode = settings.get("mode").oneOf(["ATTRIBUTES", "TRIANGLES", "INDICES"]);
    const filter = settings.get("filter").optional?.oneOf(["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"]);
    this.decodedBytes.spend(count * stride, settings.path);
    // The decoder trusts these rules of the extension.
    const fitsMode = mode === "ATTRIBUTES" ? stride % 4 === 0 : stride === 2 || stride === 4;
    const strides = { NONE: undefined, EXPONENTIAL: undefined, QUATERNION: [8], OCTAHEDRAL: [4, 8], COLOR: [4, 8] };
    const fitsFilter = (filter ?? "NONE") === "NONE" || mode === "ATTRIBUTES";
    if (!fitsMode || !fitsFilter || strides[filter ?? "NONE"]?.includes(stride) === false) {
      throw settings.get("byteStride").fault(`${stride} does not fit its mode or its filter`);
    }
    if (mode === "TRIANGLES" && count % 3 !== 0) throw settings.get("count").fault(`${count} is no multiple of 3`);
    if (count * stride < byteLength)
      throw settings.fault(`it gives ${count * stride} of the view's ${byteLength} bytes`);
    const load = this.#range(settings);
    return async () => {
      const [compressed, { MeshoptDecoder }] = await Promise.all([load(), import("meshoptimizer/decoder")]);
      return MeshoptDecoder.decodeGltfBufferAsync(count, stride, compressed, mode, filter).catch((cause: unknown) => {
        throw settings.fault(`its data cannot be decoded: ${messageOf(cause)}`, "corrupt_data");
      });
    };
  }
}
