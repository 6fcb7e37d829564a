// Volumes and their moments, from which a body's mass and a drive's gains are worked out where the file leaves them open.

import type { Shape } from "../../types/entity.js";
import {
  AXES,
  add,
  type Basis,
  cross,
  determinant,
  dot,
  length,
  type Pose,
  perAxis,
  rotate,
  subtract,
  times,
  tripleAt,
  UNIT,
  type V3,
  ZERO,
} from "../math.js";
import type { Surface } from "./surface.js";

/** The integrals of 1, of p and of p·pᵀ over a solid. */
export interface Moments {
  volume: number;
  first: V3;
  second: Basis;
}

export const NO_MOMENTS: Moments = { volume: 0, first: ZERO, second: [ZERO, ZERO, ZERO] };

export function sumOf(a: Moments, b: Moments): Moments {
  const second = perAxis((axis) => add(a.second[axis], b.second[axis]));
  return { volume: a.volume + b.volume, first: add(a.first, b.first), second };
}

/** The sum of v·vᵀ, each times its weight. */
function squares(terms: [V3, number][]): Basis {
  return perAxis((axis) => terms.reduce((sum, [v, weight]) => add(sum, times(v, v[axis] * weight)), ZERO));
}

/** A primitive's volume, and the mean square of its points along each of its axes. */
function spreadOf(shape: Shape): [number, V3] {
  if (typeof shape === "string") return [0, ZERO];
  if (shape.type === "box") {
    const half = tripleAt(shape.halfExtents as ArrayLike<number>, 0);
    return [8 * half[0] * half[1] * half[2], perAxis((axis) => (half[axis] * half[axis]) / 3)];
  }
  if (!("radius" in shape)) return [0, ZERO];
  const [r, h] = [shape.radius, shape.type === "sphere" ? 0 : shape.halfHeight];
  const [tube, caps] = [2 * Math.PI * r * r * h, shape.type === "disc" ? 0 : (4 / 3) * Math.PI * r * r * r];
  const across = (tube * r * r) / 4 + (caps * r * r) / 5;
  const along = (tube * h * h) / 3 + caps * ((r * r) / 5 + h * h + (3 * h * r) / 4);
  return [tube + caps, times([across, along, across], 1 / (tube + caps))];
}

export function primitiveMoments(shape: Shape, { position, rotation }: Pose): Moments {
  const [volume, spread] = spreadOf(shape);
  const own = AXES.map((axis): [V3, number] => [rotate(rotation, UNIT[axis]), volume * spread[axis]]);
  return { volume, first: times(position, volume), second: squares([...own, [position, volume]]) };
}

/**
 * Those of a surface's hull, as tetrahedra from a point inside. That is exact for a closed convex surface, and an estimate
 * for any other. A flat one counts as a plate of `thickness`.
 */
export function surfaceMoments({ vertices, indices }: Surface, thickness: number): Moments {
  let middle = ZERO;
  for (let i = 0; i < vertices.length / 3; i++) middle = add(middle, times(tripleAt(vertices, i), 3 / vertices.length));
  let total = NO_MOMENTS;
  for (let i = 0; i < indices.length / 3; i++) {
    const [a, b, c] = perAxis((corner) => tripleAt(vertices, tripleAt(indices, i)[corner]));
    const corners = thickness > 0 ? [a, b, c] : [a, b, c, middle];
    const volume =
      thickness > 0
        ? (thickness * length(cross(subtract(b, a), subtract(c, a)))) / 2
        : Math.abs(determinant([subtract(a, middle), subtract(b, middle), subtract(c, middle)])) / 6;
    // The moments of any simplex, from its corners and their sum.
    const [sum, n] = [corners.reduce(add), corners.length];
    const second = squares([...corners, sum].map((corner) => [corner, volume / (n * (n + 1))]));
    total = sumOf(total, { volume, first: times(sum, volume / n), second });
  }
  return total;
}

export const centroidOf = ({ volume, first }: Moments): V3 => (volume > 0 ? times(first, 1 / volume) : ZERO);

/** The moment of inertia of one kilogram, about a unit axis through the centroid. */
export function gyrationOf(moments: Moments, axis: V3): number {
  const { volume, second } = moments;
  const centre = centroidOf(moments);
  const trace = second[0][0] + second[1][1] + second[2][2];
  const along = dot(
    axis,
    perAxis((column) => dot(second[column], axis)),
  );
  const offset = cross(centre, axis);
  return Math.max((trace - along) / volume - dot(offset, offset), 0);
}
