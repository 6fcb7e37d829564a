// The file's meshes as triangles. Asking for one counts them, and they are made once the accessors are decoded.

import { PhysicsError } from "../../error.js";
import { type Accessors, type Column, DRACO } from "../file/accessors.js";
import type { Field } from "../file/field.js";
import { add, times, tripleAt } from "../math.js";
import { appendUsed, emptySurface, type Surface } from "./surface.js";

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
/** Three numbers of `f32`. */
const VERTEX_BYTES = 12;

interface Primitive {
  mode: number;
  positions: Column;
  indices: Column | undefined;
  /** The morph targets that have a weight. */
  morphs: { offsets: Column; weight: number }[];
}

export interface Mesh {
  /** At most. */
  triangles: number;
  primitives: number;
  surface(): Surface;
}

function triangleCount(mode: number, corners: number): number {
  return mode === TRIANGLES ? Math.floor(corners / 3) : Math.max(corners - 2, 0);
}

/** Three vertices for each triangle. */
function cornersOf({ mode, positions, indices }: Primitive): number[] {
  const vertices = Math.floor(positions.values.length / 3);
  const vertexAt = (place: number) => {
    const index = indices ? (indices.values[place] as number) : place;
    if (index < vertices) return index;
    throw new PhysicsError("corrupt_data", indices?.path ?? "", `index ${index} is beyond the ${vertices} vertices`);
  };
  const corners: number[] = [];
  for (let i = 0; i < triangleCount(mode, indices?.values.length ?? vertices); i++) {
    if (mode === TRIANGLES) {
      corners.push(vertexAt(3 * i), vertexAt(3 * i + 1), vertexAt(3 * i + 2));
      continue;
    }
    const places = mode === STRIP ? [i, i + 1 + (i % 2), i + 2 - (i % 2)] : [i + 1, i + 2, 0];
    const [a, b, c] = tripleAt(places.map(vertexAt), 0);
    // Strips are joined by triangles that repeat a vertex.
    if (a !== b && b !== c && c !== a) corners.push(a, b, c);
  }
  return corners;
}

function surfaceOf(primitives: Primitive[]): Surface {
  const surface = emptySurface();
  for (const primitive of primitives) {
    appendUsed(surface, cornersOf(primitive), (index) => {
      let point = tripleAt(primitive.positions.values, index);
      for (const { offsets, weight } of primitive.morphs)
        point = add(point, times(tripleAt(offsets.values, index), weight));
      if (!point.every(Number.isFinite)) {
        throw new PhysicsError("corrupt_data", primitive.positions.path, `vertex ${index} is not finite`);
      }
      surface.vertices.push(...point);
    });
  }
  return surface;
}

export class Meshes {
  readonly #known = new Map<string, Mesh>();

  constructor(
    private readonly list: Field,
    private readonly accessors: Accessors,
  ) {}

  /** The mesh that `index` names, morphed by a node's `weights` or else by its own. */
  get(index: Field, weights?: Field): Mesh {
    const json = index.itemOf(this.list);
    const key = weights?.path ?? json.path;
    const mesh = this.#known.get(key) ?? this.#plan(json, weights ?? json.get("weights"));
    this.#known.set(key, mesh);
    return mesh;
  }

  #plan(json: Field, weights: Field): Mesh {
    const list = json.get("primitives");
    const primitives = Array.from(list.items()).flatMap((primitive) => this.#primitive(primitive, weights) ?? []);
    const counts = primitives.map(({ mode, positions, indices }) => triangleCount(mode, (indices ?? positions).count));
    let surface: Surface | undefined;
    return {
      triangles: counts.reduce((sum, count) => sum + count, 0),
      primitives: list.length,
      surface() {
        surface ??= surfaceOf(primitives);
        return surface;
      },
    };
  }

  /** `undefined` for points and lines. */
  #primitive(json: Field, weights: Field): Primitive | undefined {
    const { accessors } = this;
    const mode = json.get("mode").optional?.integer(0, FAN) ?? TRIANGLES;
    const [position, index] = [json.get("attributes").get("POSITION"), json.get("indices")];
    if (mode < TRIANGLES || !position.exists) return undefined;
    const isDraco = json.extension(DRACO).exists;
    const [positions, indices] = isDraco
      ? accessors.draco(json, mode === STRIP)
      : [accessors.get(position, "VEC3"), index.optional && accessors.get(index, "SCALAR")];
    const morphs = Array.from(json.get("targets").items()).flatMap((target, i) => {
      const [weight, offsets] = [weights.at(i).optional?.number() ?? 0, target.get("POSITION")];
      const isUsed = weight !== 0 && offsets.exists;
      accessors.decodedBytes.spend(VERTEX_BYTES * (isUsed ? positions.count : 1), target.path);
      return isUsed ? [{ offsets: accessors.get(offsets, "VEC3"), weight }] : [];
    });
    return { mode: isDraco ? TRIANGLES : mode, positions, indices, morphs };
  }
}
