// Only +, -, *, / and the square root give the same bits in every JavaScript engine, so nothing here uses more. That
// rules out the glTF library's own transforms, which use `Math.hypot`.

export type V3 = readonly [number, number, number];
/** x, y, z and w. */
export type Q4 = readonly [number, number, number, number];
/** Three columns. */
export type Basis = readonly [V3, V3, V3];
export type Axis = 0 | 1 | 2;

export interface Affine {
  basis: Basis;
  origin: V3;
}

export interface Pose {
  position: V3;
  rotation: Q4;
}

export const AXES = [0, 1, 2] as const;
export const ZERO: V3 = [0, 0, 0];
export const ONE: V3 = [1, 1, 1];
export const UNTURNED: Q4 = [0, 0, 0, 1];
export const UNIT: Basis = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const IDENTITY: Affine = { basis: UNIT, origin: ZERO };

export const perAxis = <T>(make: (axis: Axis) => T): readonly [T, T, T] => [make(0), make(1), make(2)];
export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export const add = (a: V3, b: V3): V3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: V3, b: V3): V3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: V3, factor: number): V3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const scaled = (a: V3, b: V3): V3 => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
export const dot = (a: V3, b: V3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: V3): number => Math.sqrt(dot(a, a));
export const largest = (a: V3): number => Math.max(Math.abs(a[0]), Math.abs(a[1]), Math.abs(a[2]));
export const cross = (a: V3, b: V3): V3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** The triple at this place in a flat list. */
export const tripleAt = (list: ArrayLike<number>, index: number): V3 => [
  list[3 * index] as number,
  list[3 * index + 1] as number,
  list[3 * index + 2] as number,
];

export const inverse = ([x, y, z, w]: Q4): Q4 => [-x, -y, -z, w];

/** `undefined` for a quaternion that has no length. */
export function normalised([x, y, z, w]: Q4): Q4 | undefined {
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return size > 1e-9 && size < Infinity ? [x / size, y / size, z / size, w / size] : undefined;
}

/** The rotation `b`, and then `a`. */
export function after([ax, ay, az, aw]: Q4, [bx, by, bz, bw]: Q4): Q4 {
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

export function rotate([x, y, z, w]: Q4, v: V3): V3 {
  const twice = times(cross([x, y, z], v), 2);
  return add(add(v, times(twice, w)), cross([x, y, z], twice));
}

/** An axis of rotation as seen in the mirrors of `signs`. It flips once more for each, since the sense of turning does. */
export const mirrorAxis = (axis: V3, signs: V3): V3 => times(scaled(axis, signs), signs[0] * signs[1] * signs[2]);
export const mirrorRotation = ([x, y, z, w]: Q4, signs: V3): Q4 => [...mirrorAxis([x, y, z], signs), w];

export const applyBasis = ([x, y, z]: Basis, v: V3): V3 => add(add(times(x, v[0]), times(y, v[1])), times(z, v[2]));
export const apply = ({ basis, origin }: Affine, point: V3): V3 => add(applyBasis(basis, point), origin);
export const determinant = ([x, y, z]: Basis): number => dot(x, cross(y, z));

/** The transform `b`, and then `a`. */
export function compose(a: Affine, b: Affine): Affine {
  return { basis: perAxis((axis) => applyBasis(a.basis, b.basis[axis])), origin: apply(a, b.origin) };
}

export function affineOf({ position, rotation }: Pose, scale: V3 = ONE): Affine {
  return { basis: perAxis((axis) => times(rotate(rotation, UNIT[axis]), scale[axis])), origin: position };
}

/** The rotation whose columns these are. */
export function rotationOf([x, y, z]: Basis): Q4 {
  // Each row is the quaternion times one of its own components, and the one with the largest is the most exact.
  const rows: Q4[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const sizes = rows.map((row, i) => row[i] as number);
  return normalised(rows[sizes.indexOf(Math.max(...sizes))] ?? UNTURNED) ?? UNTURNED;
}

/** A point of the world in the frame of `pose`. */
export const pointIn = (pose: Pose, point: V3): V3 => rotate(inverse(pose.rotation), subtract(point, pose.position));

export function poseIn(frame: Pose, { position, rotation }: Pose): Pose {
  return { position: pointIn(frame, position), rotation: after(inverse(frame.rotation), rotation) };
}

/** A transform in the frame of `pose`, without the rounding noise of turning there and back. */
export function affineIn(pose: Pose, { basis, origin }: Affine): Affine {
  const withoutNoise = (column: V3) =>
    perAxis((row) => {
      const [value, noise] = [column[row], 1e-12 * largest(column)];
      if (Math.abs(value) <= noise) return 0;
      return Math.abs(value - Math.fround(value)) <= noise ? Math.fround(value) : value;
    });
  return {
    basis: perAxis((axis) => withoutNoise(rotate(inverse(pose.rotation), basis[axis]))),
    origin: pointIn(pose, origin),
  };
}

/** Exporters write `f32`, and a few nested transforms multiply its rounding. */
export const TOLERANCE = 1e-4;
export const areClose = (a: number, b: number): boolean =>
  Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(a), Math.abs(b));

/** The scale along each axis, or `undefined` if the basis also turns or shears. */
export function scaleOf(basis: Basis): V3 | undefined {
  const isAlong = (axis: Axis) =>
    AXES.every((row) => row === axis || Math.abs(basis[axis][row]) <= TOLERANCE * Math.abs(basis[axis][axis]));
  return AXES.every(isAlong) ? perAxis((axis) => basis[axis][axis]) : undefined;
}

/** The sine and the cosine, by their series. */
export function sinCos(angle: number): [number, number] {
  const x = angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
  let [sine, cosine] = [1, 1];
  for (let n = 30; n > 0; n -= 2) {
    sine = 1 - (sine * x * x) / (n * (n + 1));
    cosine = 1 - (cosine * x * x) / (n * (n - 1));
  }
  return [sine * x, cosine];
}

/** A copy for a scene. JSON has no negative zero. */
export const plain = (values: readonly number[]): number[] => values.map((value) => value + 0);
