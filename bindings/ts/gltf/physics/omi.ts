// OMI_physics_body with the shapes of OMI_physics_shape, which Godot writes.

import { type Field, quoted } from "../file/field.js";
import type { TreeNode } from "../file/tree.js";
import { KERNEL } from "../limits.js";
import { ONE, ZERO } from "../math.js";
import type { Geometry } from "../shapes/geometry.js";
import {
  type Motion,
  type NodePhysics,
  type Reading,
  readFilter,
  readGravityFactor,
  readLength,
  readMaterial,
  readVelocity,
  type Volume,
} from "./described.js";

export const OMI_BODIES = "OMI_physics_body";
export const OMI_SHAPES = "OMI_physics_shape";

/** An index of -1 stands for none. */
const itemOf = (index: Field, list: Field) => (index.exists && index.value !== -1 ? index.itemOf(list) : undefined);

function readMotion(motion: Field, node: TreeNode, { warnings }: Reading): Motion {
  const inertia = motion.get("inertiaDiagonal").optional?.vector(0, KERNEL.MAX_INERTIA) ?? ZERO;
  // Here a moment of 0 asks for that of the shape.
  const isGiven = !inertia.includes(0);
  if (!isGiven && inertia.some((moment) => moment > 0)) {
    warnings.add(node, "only some of its moments of inertia are given, so all come from its shape");
  }
  return {
    // The text requires a type, but its own examples may leave it out, which Godot reads as dynamic.
    type: motion.get("type").optional?.oneOf(["static", "kinematic", "dynamic"]) ?? "dynamic",
    mass: motion.get("mass").optional?.number(0, KERNEL.MAX_MASS) ?? 1,
    centerOfMass: motion.get("centerOfMass").optional?.vector() ?? ZERO,
    inertia: isGiven ? inertia : undefined,
    inertiaRotation: motion.get("inertiaOrientation").rotation(),
    // The text names no frame, and Godot writes the world's.
    linearVelocity: readVelocity(motion.get("linearVelocity")),
    angularVelocity: readVelocity(motion.get("angularVelocity")),
    gravityScale: readGravityFactor(motion),
  };
}

function readShape(shape: Field, node: TreeNode, { meshes, warnings }: Reading): Geometry | undefined {
  const kind = shape.get("type").string();
  const get = (key: string) => shape.get(kind).get(key);
  const radius = () => readLength(get("radius"), 0.5);
  switch (kind) {
    case "box":
      return { kind, size: get("size").optional?.vector(0) ?? ONE };
    case "sphere":
      return { kind, radius: radius() };
    case "capsule":
    case "cylinder": {
      // Godot follows an earlier text, with one `radius` and a height that includes a capsule's caps.
      const isMiddle = kind === "capsule" && !get("radius").exists;
      const caps = kind === "capsule" && !isMiddle ? 2 * radius() : 0;
      const height = Math.max(readLength(get("height"), isMiddle ? 1 : 2) - caps, 0);
      return {
        kind,
        height,
        bottom: readLength(get("radiusBottom"), radius()),
        top: readLength(get("radiusTop"), radius()),
      };
    }
    case "convex":
    case "trimesh":
      return { kind: kind === "convex" ? "convex" : "mesh", uses: meshes.byIndex(get("mesh")) };
    default:
      warnings.add(node, `its shape is of the unknown type ${quoted(kind)}, and is left out`);
      return undefined;
  }
}

function readVolume(volume: Field, node: TreeNode, reading: Reading): Volume {
  const shared = reading.json.extension(OMI_BODIES);
  const shape = itemOf(volume.get("shape"), reading.json.extension(OMI_SHAPES).get("shapes"));
  const material = itemOf(volume.get("physicsMaterial"), shared.get("physicsMaterials"));
  const listed = itemOf(volume.get("collisionFilter"), shared.get("collisionFilters"));
  const filter = listed && readFilter(listed);
  return {
    geometry: shape && readShape(shape, node, reading),
    material: material && readMaterial(material, "average", node, reading.warnings),
    // Here an empty list means all.
    filter: filter?.collideWith?.length === 0 ? { ...filter, collideWith: undefined } : filter,
    members: Array.from(volume.get("nodes").items(), reading.tree.get),
  };
}

export function readOmi(extension: Field, node: TreeNode, reading: Reading): NodePhysics {
  const [motion, collider, trigger] = ["motion", "collider", "trigger"].map((key) => extension.get(key).optional);
  return {
    motion: motion && readMotion(motion, node, reading),
    collider: collider && readVolume(collider, node, reading),
    trigger: trigger && readVolume(trigger, node, reading),
  };
}
