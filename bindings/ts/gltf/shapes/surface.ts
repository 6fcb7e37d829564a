import { type Affine, determinant } from "../math.js";

/** Triangles: x, y and z of each vertex, and three vertices for each. */
export interface Surface {
  vertices: number[];
  indices: number[];
}

export const emptySurface = (): Surface => ({ vertices: [], indices: [] });

/** Adds a transformed copy of `from` to `to`. A mirrored one is wound the other way, so that its front stays outside. */
export function append(to: Surface, { vertices, indices }: Surface, { basis, origin }: Affine): void {
  const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = basis;
  const first = to.vertices.length / 3;
  for (let i = 0; i < vertices.length; i += 3) {
    const [x, y, z] = [vertices[i] as number, vertices[i + 1] as number, vertices[i + 2] as number];
    // The last 0 turns a negative zero, which JSON cannot hold, into a plain one.
    to.vertices.push(
      xx * x + yx * y + zx * z + origin[0] + 0,
      xy * x + yy * y + zy * z + origin[1] + 0,
      xz * x + yz * y + zz * z + origin[2] + 0,
    );
  }
  const [second, third] = determinant(basis) < 0 ? [2, 1] : [1, 2];
  const corner = (i: number) => first + (indices[i] as number);
  for (let i = 0; i < indices.length; i += 3) to.indices.push(corner(i), corner(i + second), corner(i + third));
}

/** Adds triangles to `to` with only the vertices that they use, which `addVertex` appends by their old index. */
export function appendUsed(to: Surface, corners: Iterable<number>, addVertex: (index: number) => void): void {
  const placed = new Map<number, number>();
  for (const corner of corners) {
    let index = placed.get(corner);
    if (index === undefined) {
      index = to.vertices.length / 3;
      placed.set(corner, index);
      addVertex(corner);
    }
    to.indices.push(index);
  }
}

/** The surface in pieces of at most this many triangles. */
export function split(surface: Surface, triangles: number): Surface[] {
  const { vertices, indices } = surface;
  if (indices.length <= 3 * triangles) return [surface];
  return Array.from({ length: Math.ceil(indices.length / (3 * triangles)) }, (_, i) => {
    const piece = emptySurface();
    const corners = indices.slice(3 * triangles * i, 3 * triangles * (i + 1));
    appendUsed(piece, corners, (index) => piece.vertices.push(...vertices.slice(3 * index, 3 * index + 3)));
    return piece;
  });
}
