import type { Entity } from "../../types/entity.js";
import type { TreeNode } from "../file/tree.js";
import { KERNEL } from "../limits.js";
import { affineIn, IDENTITY, largest, plain, scaleOf, type V3 } from "../math.js";
import { type Geometry, triangleCount } from "./geometry.js";
import { NO_MOMENTS } from "./moments.js";
import type { Solid } from "./solids.js";

const isUsableScale = (scale: V3) =>
  largest(scale) <= KERNEL.MAX_COORDINATE && scale.every((factor) => Math.abs(factor) >= KERNEL.MIN_SIZE);

/**
 * A static node's GPU instances as an instance set, whose hits name their instance. `undefined` if it has none, or if a set
 * cannot hold them; they are then merged into one mesh.
 */
export function instanceSetOf(
  node: TreeNode,
  geometry: Geometry,
): { solid: Solid; scale: number[]; instanceSet: NonNullable<Entity["instanceSet"]> } | undefined {
  if (geometry.kind !== "mesh") return undefined;
  const [use, other] = geometry.uses;
  const [scale, triangles] = [scaleOf(affineIn(node.pose, node.world).basis), triangleCount(geometry)];
  if (!use?.instances || other || use.transform !== IDENTITY || !scale || !isUsableScale(scale)) return undefined;
  const { count, at } = use.instances;
  if (count === 0 || count > KERNEL.MAX_INSTANCES || triangles > KERNEL.MAX_MESH_TRIANGLES) return undefined;

  const { vertices, indices } = use.mesh.surface();
  const radius = 2 * vertices.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const all = Array.from({ length: count }, (_, index) => at(index));
  const fits = ({ position, scale: own }: (typeof all)[number]) =>
    isUsableScale(own) &&
    (largest(position) + radius * Math.max(largest(own), 1)) * Math.max(largest(scale), 1) <= KERNEL.MAX_COORDINATE;
  if (indices.length === 0 || !all.every(fits)) return undefined;
  const instances = all.map((one) => ({
    position: plain(one.position),
    rotation: plain(one.rotation),
    scale: plain(one.scale),
  }));
  return {
    solid: { shape: { type: "mesh", vertices: plain(vertices), indices }, triangles, moments: () => NO_MOMENTS },
    scale: plain(scale),
    instanceSet: { layout: "free", instances },
  };
}
