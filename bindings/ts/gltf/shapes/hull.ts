// Points that the kernel will take as a hull: not too many, and not all in one plane.

import { KERNEL } from "../limits.js";
import { AXES, add, cross, dot, length, subtract, times, tripleAt, type V3, ZERO } from "../math.js";

/** The kernel refuses a hull that is thinner than a tenth of this share of its length. */
const FLAT = 1e-4;
/** A flat shape becomes this share of its length thick. */
const THICKENED = 0.01;
/** The columns along each side of the grid that thins too many points. */
const COLUMNS = 90;

function distinct(vertices: number[]): V3[] {
  const points = new Map<string, V3>();
  for (let i = 0; i < vertices.length / 3; i++) points.set(tripleAt(vertices, i).join(), tripleAt(vertices, i));
  return [...points.values()];
}

/** Keeps the two ends of each column of a grid, seen along each axis. The others are inside the hull, or nearly. */
function thinned(vertices: number[]): number[] {
  const ranges = AXES.map((axis) => {
    let [least, most] = [Infinity, -Infinity];
    for (let i = axis; i < vertices.length; i += 3) {
      [least, most] = [Math.min(least, vertices[i] as number), Math.max(most, vertices[i] as number)];
    }
    return { least, step: (most - least) / (COLUMNS - 1) || 1 };
  });
  const ends = new Map<number, V3>();
  for (let i = 0; i < vertices.length / 3; i++) {
    const point = tripleAt(vertices, i);
    const cell = ranges.map(({ least, step }, axis) => Math.round(((point[axis] as number) - least) / step));
    for (const axis of AXES) {
      const column = (axis * COLUMNS + (cell[(axis + 1) % 3] as number)) * COLUMNS + (cell[(axis + 2) % 3] as number);
      if (point[axis] < (ends.get(2 * column)?.[axis] ?? Infinity)) ends.set(2 * column, point);
      if (point[axis] > (ends.get(2 * column + 1)?.[axis] ?? -Infinity)) ends.set(2 * column + 1, point);
    }
  }
  return [...ends.values()].flat();
}

function furthest(points: V3[], distance: (point: V3) => number): V3 {
  return points.reduce((best, point) => (distance(point) > distance(best) ? point : best));
}

/** `undefined` for points on one line. `thickness` is what flat ones were given, and else 0. */
export function hullPoints(vertices: number[]): { vertices: number[]; thickness: number } | undefined {
  // Half the limit, since thickening doubles them.
  const points = distinct(vertices.length / 3 > KERNEL.MAX_HULL_POINTS / 2 ? thinned(vertices) : vertices);
  const start = furthest(points, (point) => length(subtract(point, points[0] ?? ZERO)));
  const from = (point: V3) => subtract(point, start);
  const along = from(furthest(points, (point) => length(from(point))));
  const across = cross(along, from(furthest(points, (point) => length(cross(along, from(point))))));
  const size = length(along);
  if (!(length(across) > Math.max(FLAT * size, 10 * KERNEL.MIN_SIZE) * size)) return undefined;
  const normal = times(across, 1 / length(across));
  const height = (point: V3) => Math.abs(dot(normal, from(point)));
  if (height(furthest(points, height)) > Math.max(FLAT * size, 2 * KERNEL.MIN_SIZE)) {
    return { vertices: points.flat(), thickness: 0 };
  }
  const thickness = Math.max(THICKENED * size, 10 * KERNEL.MIN_SIZE);
  const half = times(normal, thickness / 2);
  return { vertices: points.flatMap((point) => [...add(point, half), ...subtract(point, half)]), thickness };
}
