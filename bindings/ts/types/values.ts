/** The host's own name for an entity: any string, or a safe integer from 0. `7` and `"7"` differ. */
export type Id = string | number;

/** A point or a direction, in metres. Y is up, and the axes are right-handed. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation, as a unit quaternion. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** Any object with `x`, `y` and `z`, such as a three.js `Vector3`, or a list of the three. */
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;

/** Any object with `x`, `y`, `z` and `w`, or a list of the four. It is normalised on entry. */
export type QuatLike = Readonly<Quat> | ArrayLike<number>;

/** Changes to some fields of a component: each is replaced whole, and `null` restores its default. */
export type Patch<T> = { [K in keyof T]?: T[K] | null };
