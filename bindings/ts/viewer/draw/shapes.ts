// The kernel's shapes as three.js geometry.

import * as THREE from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import type { QuatLike, Shape, Vec3Like } from "../../index.js";

export function vector(value: Vec3Like = [0, 0, 0]): THREE.Vector3 {
  return "x" in value ? new THREE.Vector3().copy(value) : new THREE.Vector3().fromArray(value);
}

export function quaternion(value: QuatLike = [0, 0, 0, 1]): THREE.Quaternion {
  const { x = 0, y = 0, z = 0, w = 1 } = "x" in value ? value : { x: value[0], y: value[1], z: value[2], w: value[3] };
  return new THREE.Quaternion(x, y, z, w).normalize();
}

function triangles(vertices: ArrayLike<number>, indices?: ArrayLike<number>): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(Float32Array.from(vertices), 3));
  return indices ? geometry.setIndex(new THREE.BufferAttribute(Uint32Array.from(indices), 1)) : geometry;
}

function terrain({ rows, columns, spacing, heights, holes = [] }: Extract<Shape, { type: "heightfield" }>) {
  const vertices = new Float32Array(3 * rows * columns);
  const open = new Set<number>();
  for (let i = 0; i < holes.length; i += 2) open.add((holes[i] ?? 0) * columns + (holes[i + 1] ?? 0));
  const indices: number[] = [];
  for (let at = 0; at < rows * columns; at++) {
    const [row, column] = [Math.floor(at / columns), at % columns];
    vertices.set([(column - (columns - 1) / 2) * spacing, heights[at] ?? 0, (row - (rows - 1) / 2) * spacing], 3 * at);
    if (row === rows - 1 || column === columns - 1 || open.has(at)) continue;
    indices.push(at, at + columns, at + 1, at + 1, at + columns, at + columns + 1);
  }
  return triangles(vertices, indices);
}

/** A named shape in the form that has its own sizes. */
function sized(shape: Shape, { x, y, z }: THREE.Vector3): Exclude<Shape, string> {
  if (typeof shape !== "string") return shape;
  if (shape === "box") return { type: shape, halfExtents: [x / 2, y / 2, z / 2] };
  if (shape === "sphere") return { type: shape, radius: x / 2 };
  return { type: shape, radius: x / 2, halfHeight: (shape === "disc" ? y : y - x) / 2 };
}

/** `scale` is the one that it will be drawn with. */
export function geometryOf(named: Shape, size: THREE.Vector3, scale: THREE.Vector3): THREE.BufferGeometry {
  const shape = sized(named, size);
  switch (shape.type) {
    case "box":
      return new THREE.BoxGeometry(...vector(shape.halfExtents).multiplyScalar(2).toArray());
    case "sphere":
      return new THREE.SphereGeometry(shape.radius, 20, 12);
    case "disc":
      return new THREE.CylinderGeometry(shape.radius, shape.radius, 2 * shape.halfHeight, 24);
    case "capsule": {
      // A scale stretches the whole height, and the caps stay round.
      const stretch = Math.abs(scale.y / scale.x);
      const middle = Math.max(2 * ((shape.halfHeight + shape.radius) * stretch - shape.radius), 0);
      return new THREE.CapsuleGeometry(shape.radius, middle, 6, 20).scale(1, 1 / stretch, 1);
    }
    case "convex": {
      const { vertices } = shape;
      return new ConvexGeometry(
        Array.from({ length: vertices.length / 3 }, (_, i) => new THREE.Vector3().fromArray(vertices, 3 * i)),
      );
    }
    case "mesh":
      return triangles(shape.vertices, shape.indices);
    case "heightfield":
      return terrain(shape);
    case "compound":
      throw new Error("A compound is drawn part by part.");
  }
}
