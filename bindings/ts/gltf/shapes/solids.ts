// A geometry as the kernel's shapes, in its entity's frame. Scales, shears and mirrors are worked in, since the kernel
// refuses some of them in a transform.

import { PhysicsError } from "../../error.js";
import type { Shape } from "../../types/entity.js";
import type { TreeNode } from "../file/tree.js";
import { Budget, KERNEL } from "../limits.js";
import {
  type Affine,
  affineIn,
  affineOf,
  areClose,
  compose,
  largest,
  type Pose,
  perAxis,
  poseIn,
  scaleOf,
  type V3,
} from "../math.js";
import type { Warnings } from "../warnings.js";
import { type Geometry, type Implicit, type MeshGeometry, triangleCount } from "./geometry.js";
import { hullPoints } from "./hull.js";
import { type Moments, NO_MOMENTS, primitiveMoments, surfaceMoments } from "./moments.js";
import { append, emptySurface, type Surface, split } from "./surface.js";
import { tessellate } from "./tessellate.js";

export type BodyType = "static" | "kinematic" | "dynamic";

export interface Solid {
  shape: Shape;
  /** Absent where the shape is in its entity's frame. */
  pose?: Pose;
  /** At most how many it adds to a collision snapshot. */
  triangles: number;
  moments(): Moments;
}

/** The most triangles that characters meet in a round shape. */
const ROUND_TRIANGLES = 256;

/** Refuses numbers that the kernel would, and names the node. */
export function checkReach(node: TreeNode, values: Iterable<number>): void {
  for (const value of values) {
    if (Math.abs(value) <= KERNEL.MAX_COORDINATE) continue;
    const detail = `${node.label} reaches ${Math.abs(value)} m, over the limit of ${KERNEL.MAX_COORDINATE}`;
    throw new PhysicsError("invalid_argument", node.json.path, detail);
  }
}

/** The kernel's primitive for a scaled shape and its half extents, if it has one. */
function primitiveOf(shape: Implicit, [x, y, z]: V3): [Shape, V3] | undefined {
  if (shape.kind === "box") {
    const half: V3 = [(shape.size[0] * x) / 2, (shape.size[1] * y) / 2, (shape.size[2] * z) / 2];
    return [{ type: "box", halfExtents: [...half] }, half];
  }
  if (shape.kind === "plane" || !areClose(x, z) || (shape.kind !== "cylinder" && !areClose(x, y))) return undefined;
  if (shape.kind === "sphere") return [{ type: "sphere", radius: shape.radius * x }, perAxis(() => shape.radius * x)];
  if (!areClose(shape.bottom, shape.top)) return undefined;
  const [radius, halfHeight] = [shape.top * x, (shape.height * y) / 2];
  if (shape.kind === "cylinder") return [{ type: "disc", radius, halfHeight }, [radius, halfHeight, radius]];
  return [{ type: "capsule", radius, halfHeight }, [radius, halfHeight + radius, radius]];
}

export class SolidBuilder {
  readonly #meshTriangles = new Budget("triangles in meshes", KERNEL.MAX_ROOM_TRIANGLES);
  readonly #hullTriangles = new Budget("triangles to make hulls from", KERNEL.MAX_ROOM_TRIANGLES);

  constructor(private readonly warnings: Warnings) {}

  /** Counts a geometry's triangles, before they are decoded. */
  reserve(node: TreeNode, geometry: Geometry, bodyType: BodyType): void {
    if (geometry.kind === "plane") this.#meshTriangles.spend(2, node.json.path);
    if (!("uses" in geometry)) return;
    const isHull = geometry.kind === "convex" || bodyType === "dynamic";
    (isHull ? this.#hullTriangles : this.#meshTriangles).spend(triangleCount(geometry), node.json.path);
  }

  /** The shapes of a geometry on `node`, for the entity of `owner`. There are none if it cannot be kept. */
  build(node: TreeNode, geometry: Geometry, owner: TreeNode, bodyType: BodyType): Solid[] {
    const transform = affineIn(owner.pose, node.world);
    if ("uses" in geometry) {
      const surface = this.#gather(geometry, transform);
      return geometry.kind === "convex" ? this.#hull(node, surface) : this.#mesh(node, surface, bodyType);
    }
    const primitive = this.#primitive(node, geometry, owner);
    if (primitive) return [primitive];

    const surface = emptySurface();
    append(surface, tessellate(geometry), transform);
    if (geometry.kind === "plane") return this.#mesh(node, surface, bodyType);
    this.#hullTriangles.spend(surface.indices.length / 3, node.json.path);
    // The hull of a sheared box is that box.
    if (geometry.kind !== "box") {
      const isTapered = "top" in geometry && !areClose(geometry.bottom, geometry.top);
      const fault = isTapered ? "is tapered" : "is scaled out of round";
      this.warnings.add(node, `its ${geometry.kind} ${fault}, so it is a hull with flat faces`);
    }
    return this.#hull(node, surface);
  }

  #primitive(node: TreeNode, geometry: Implicit, owner: TreeNode): Solid | undefined {
    const scale = scaleOf(affineIn(node.pose, node.world).basis);
    const [shape, half] =
      (scale &&
        primitiveOf(
          geometry,
          perAxis((axis) => Math.abs(scale[axis])),
        )) ??
      [];
    if (!shape || !half || Math.min(...half) < KERNEL.MIN_SIZE) return undefined;
    const pose = poseIn(owner.pose, node.pose);
    checkReach(node, [largest(half) + (node === owner ? 0 : largest(pose.position))]);
    const triangles = geometry.kind === "box" ? 12 : ROUND_TRIANGLES;
    return { shape, ...(node !== owner && { pose }), triangles, moments: () => primitiveMoments(shape, pose) };
  }

  #gather({ uses }: MeshGeometry, toEntity: Affine): Surface {
    const surface = emptySurface();
    for (const { mesh, transform, instances } of uses) {
      const placed = compose(toEntity, transform);
      if (!instances) append(surface, mesh.surface(), placed);
      for (let i = 0; instances && i < instances.count; i++) {
        const instance = instances.at(i);
        if (largest(instance.scale) === 0) continue;
        append(surface, mesh.surface(), compose(placed, affineOf(instance, instance.scale)));
      }
    }
    return surface;
  }

  #mesh(node: TreeNode, surface: Surface, bodyType: BodyType): Solid[] {
    if (surface.indices.length === 0) return this.#leftOut(node, "has no triangles");
    if (bodyType === "dynamic") {
      this.warnings.add(node, "a dynamic body cannot be a mesh, so its collider is the mesh's convex hull");
      return this.#hull(node, surface);
    }
    checkReach(node, surface.vertices);
    return split(surface, KERNEL.MAX_MESH_TRIANGLES).map((piece) => ({
      shape: { type: "mesh", ...piece, ...(bodyType === "kinematic" && { moving: true }) },
      triangles: piece.indices.length / 3,
      moments: () => NO_MOMENTS,
    }));
  }

  #hull(node: TreeNode, surface: Surface): Solid[] {
    if (surface.indices.length === 0) return this.#leftOut(node, "has no triangles");
    checkReach(node, surface.vertices);
    const hull = hullPoints(surface.vertices);
    if (!hull) return this.#leftOut(node, "is only a line or a point");
    const { vertices, thickness } = hull;
    checkReach(node, vertices);
    if (thickness > 0)
      this.warnings.add(node, `its collider is flat, and was made ${thickness.toPrecision(2)} m thick`);
    const triangles = 2 * Math.min(vertices.length / 3, KERNEL.MAX_HULL_CORNERS);
    return [{ shape: { type: "convex", vertices }, triangles, moments: () => surfaceMoments(surface, thickness) }];
  }

  #leftOut(node: TreeNode, reason: string): Solid[] {
    this.warnings.add(node, `its collider ${reason}, and is left out`);
    return [];
  }
}
