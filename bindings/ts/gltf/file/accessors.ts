// Accessors. Asking for one checks its sizes, and nothing is decoded until all that a level needs is known to fit.
//
// The glTF library decodes them. It reads a whole document at once and trusts it, so it is given a small one for each,
// written from checked fields. That also keeps it from ever seeing a texture.

import { type Accessor, type Document, type GLTF, Logger, MathUtils, WebIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import { messageOf } from "../../boundary/describe.js";
import { Budget, MAX_DECODED_BYTES } from "../limits.js";
import type { Container } from "./container.js";
import { dracoCounts } from "./draco-header.js";
import type { Field } from "./field.js";
import type { Source } from "./source.js";
import { type View, Views } from "./views.js";

export const DRACO = "KHR_draco_mesh_compression";

/** An accessor's numbers. `values` is empty until {@link Accessors.decode}. */
export interface Column {
  path: string;
  /** How many elements the file says that it has. */
  count: number;
  values: ArrayLike<number>;
}

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4 } as const;
type ElementType = keyof typeof WIDTHS;
const COMPONENT_BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 } as const;
const INDEX_TYPES = [5121, 5123, 5125] as const;
const NUMBER_TYPES = [5120, 5121, 5122, 5123, 5126] as const;
/** The most that one decoded number takes. */
const NUMBER_BYTES = 4;

function valuesOf(accessor: Accessor | undefined): ArrayLike<number> {
  const values = accessor?.getArray() ?? [];
  if (!accessor?.getNormalized()) return values;
  const type = accessor.getComponentType();
  return Float32Array.from(values as ArrayLike<number>, (value) => MathUtils.decodeNormalizedInt(value, type));
}

export class Accessors {
  readonly decodedBytes = new Budget("bytes of decoded geometry", MAX_DECODED_BYTES);
  readonly #list: Field;
  readonly #views: Views;
  readonly #columns = new Map<number, Column>();
  readonly #jobs: (() => Promise<void>)[] = [];
  readonly #io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  #hasDraco = false;

  constructor(container: Container, source: Source) {
    this.#list = container.json.get("accessors");
    this.#views = new Views(container, source, this.decodedBytes);
  }

  /** The accessor that `index` names. The only scalars that a level needs are indices. */
  get(index: Field, type: ElementType): Column {
    const key = index.indexInto(this.#list);
    const accessor = this.#list.at(key);
    accessor.get("type").oneOf([type]);
    const column = this.#columns.get(key) ?? this.#plan(accessor, type);
    this.#columns.set(key, column);
    return column;
  }

  /** The positions of a primitive that has the Draco extension, and its indices as a list of triangles. */
  draco(primitive: Field, isStrip: boolean): [Column, Column] {
    const settings = primitive.extension(DRACO);
    const view = this.#views.get(settings.get("bufferView"));
    const attributes = { POSITION: settings.get("attributes").get("POSITION").integer() };
    const points = primitive.get("attributes").get("POSITION").itemOf(this.#list);
    const corners = primitive.get("indices").optional?.itemOf(this.#list);
    const pointLayout = this.#layout(points, "VEC3");
    const indexLayout: GLTF.IAccessor = corners
      ? this.#layout(corners, "SCALAR")
      : { type: "SCALAR", componentType: 5125, count: pointLayout.count };
    const positions: Column = { path: points.path, count: pointLayout.count, values: [] };
    const indices: Column = { path: settings.path, count: indexLayout.count * (isStrip ? 3 : 1), values: [] };
    this.#hasDraco = true;
    this.#jobs.push(async () => {
      const { triangles, vertices } = dracoCounts(await view.load(), settings);
      if (3 * triangles > indices.count || vertices > Math.max(positions.count, indices.count)) {
        const detail = `its data has ${triangles} triangles and ${vertices} vertices, more than its accessors say`;
        throw settings.fault(detail, "corrupt_data");
      }
      const extensions = { [DRACO]: { bufferView: 0, attributes } };
      const document = await this.#read(settings, [view], {
        extensionsUsed: [DRACO],
        accessors: [pointLayout, indexLayout],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, extensions }] }],
      });
      const decoded = document.getRoot().listAccessors();
      [positions.values, indices.values] = [valuesOf(decoded[0]), valuesOf(decoded[1])];
    });
    return [positions, indices];
  }

  /** Fills every column that was asked for. */
  async decode(): Promise<void> {
    if (this.#hasDraco) {
      const decoder = await (await import("./draco.js")).newDracoDecoder();
      this.#io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({ "draco3d.decoder": decoder });
    }
    for (const job of this.#jobs) await job();
  }

  #layout(accessor: Field, type: ElementType): GLTF.IAccessor {
    accessor.get("type").oneOf([type]);
    const componentType = accessor.get("componentType").oneOf(type === "SCALAR" ? INDEX_TYPES : NUMBER_TYPES);
    const count = accessor.get("count").integer();
    this.decodedBytes.spend(count * WIDTHS[type] * NUMBER_BYTES, accessor.path);
    const normalized = type !== "SCALAR" && (accessor.get("normalized").optional?.boolean() ?? false);
    return { type, componentType, count, normalized };
  }

  #plan(accessor: Field, type: ElementType): Column {
    const layout = this.#layout(accessor, type);
    const elementBytes = WIDTHS[type] * COMPONENT_BYTES[layout.componentType as keyof typeof COMPONENT_BYTES];
    const views: View[] = [];
    /** Checks that the elements lie within the view that `owner` names, and gives their place for the library. */
    const place = (owner: Field, count: number, bytes: number) => {
      const view = this.#views.get(owner.get("bufferView"));
      const [byteOffset, stride] = [owner.get("byteOffset").optional?.integer() ?? 0, view.byteStride ?? bytes];
      if (stride < bytes) throw owner.fault(`its elements of ${bytes} bytes overlap at a stride of ${stride}`);
      const end = byteOffset + (count - 1) * stride + bytes;
      if (end > view.byteLength) throw owner.fault(`it ends at byte ${end} of a view that has ${view.byteLength}`);
      return { bufferView: views.push(view) - 1, byteOffset };
    };
    if (accessor.get("bufferView").exists) Object.assign(layout, place(accessor, layout.count, elementBytes));
    const sparse = accessor.get("sparse");
    if (sparse.exists) {
      const count = sparse.get("count").integer(0, layout.count);
      const componentType = sparse.get("indices").get("componentType").oneOf(INDEX_TYPES);
      const indices = { componentType, ...place(sparse.get("indices"), count, COMPONENT_BYTES[componentType]) };
      layout.sparse = { count, indices, values: place(sparse.get("values"), count, elementBytes) };
    }
    const column: Column = { path: accessor.path, count: layout.count, values: [] };
    this.#jobs.push(async () => {
      const document = await this.#read(accessor, views, { accessors: [layout] });
      column.values = valuesOf(document.getRoot().listAccessors()[0]);
    });
    return column;
  }

  async #read(field: Field, views: View[], content: Partial<GLTF.IGLTF>): Promise<Document> {
    const resources: Record<string, Uint8Array<ArrayBuffer>> = {};
    for (const [index, view] of views.entries()) resources[index] = (await view.load()) as Uint8Array<ArrayBuffer>;
    const json = {
      asset: { version: "2.0" },
      buffers: views.map(({ byteLength }, index) => ({ uri: String(index), byteLength })),
      bufferViews: views.map(({ byteLength, byteStride }, buffer) => ({
        buffer,
        byteLength,
        ...(byteStride && { byteStride }),
      })),
      ...content,
    };
    return this.#io.readJSON({ json, resources }).catch((cause: unknown) => {
      throw field.fault(`its data cannot be decoded: ${messageOf(cause)}`, "corrupt_data");
    });
  }
}
