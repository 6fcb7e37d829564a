// The draft KHR_physics_rigid_bodies, with the shapes of KHR_implicit_shapes.

import { type Field, quoted } from "../file/field.js";
import type { TreeNode } from "../file/tree.js";
import { KERNEL } from "../limits.js";
import { mirrorAxis, ONE, perAxis, rotate, scaled } from "../math.js";
import type { Geometry, Implicit } from "../shapes/geometry.js";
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

export const KHR_BODIES = "KHR_physics_rigid_bodies";
export const KHR_SHAPES = "KHR_implicit_shapes";

/** The side of an infinite plane, in metres. It spans the range in which dynamic bodies are precise. */
const PLANE_SIDE = 8192;

/** JSON has no infinity, so the extension writes it as 0. */
const orInfinite = (value: number) => (value === 0 ? Infinity : value);

function readMotion(motion: Field, { pose, signs }: TreeNode): Motion {
  const mass = motion.get("mass").optional?.number(0, KERNEL.MAX_MASS);
  const inertia = motion.get("inertiaDiagonal").optional?.vector(0, KERNEL.MAX_INERTIA);
  const [linear, angular] = [readVelocity(motion.get("linearVelocity")), readVelocity(motion.get("angularVelocity"))];
  // Nothing can change the motion of a body whose mass and moments are all infinite.
  const isUnmovable = mass === 0 && (inertia?.every((moment) => moment === 0) ?? true);
  return {
    type: motion.get("isKinematic").optional?.boolean() || isUnmovable ? "kinematic" : "dynamic",
    mass: mass === undefined ? undefined : orInfinite(mass),
    centerOfMass: motion.get("centerOfMass").optional?.vector(),
    inertia: inertia && perAxis((axis) => orInfinite(inertia[axis])),
    inertiaRotation: motion.get("inertiaOrientation").rotation(),
    linearVelocity: linear && rotate(pose.rotation, scaled(linear, signs)),
    angularVelocity: angular && rotate(pose.rotation, mirrorAxis(angular, signs)),
    gravityScale: readGravityFactor(motion),
  };
}

function readShape(shape: Field, node: TreeNode, { warnings }: Reading): Implicit | undefined {
  const kind = shape.get("type").string();
  const get = (key: string) => shape.get(kind).get(key);
  switch (kind) {
    case "box":
      return { kind, size: get("size").optional?.vector(0) ?? ONE };
    case "sphere":
      return { kind, radius: readLength(get("radius"), 0.5) };
    case "capsule":
    case "cylinder": {
      const [bottom, top] = [readLength(get("radiusBottom"), 0.25), readLength(get("radiusTop"), 0.25)];
      return { kind, height: readLength(get("height"), 0.5), bottom, top };
    }
    case "plane":
      if (!get("sizeX").exists || !get("sizeZ").exists)
        warnings.add(node, `its infinite plane is cut to ${PLANE_SIDE} m`);
      if (!get("doubleSided").optional?.boolean()) warnings.add(node, "its one-sided plane holds from both sides");
      return { kind, sizeX: readLength(get("sizeX"), PLANE_SIDE), sizeZ: readLength(get("sizeZ"), PLANE_SIDE) };
    default:
      warnings.add(node, `its shape is of the unknown type ${quoted(kind)}, and is left out`);
      return undefined;
  }
}

/** The draft has named a mesh both by `node` and by `mesh`. */
function readGeometry(geometry: Field, node: TreeNode, reading: Reading): Geometry | undefined {
  const { json, tree, meshes } = reading;
  const [shape, source, mesh] = [geometry.get("shape"), geometry.get("node"), geometry.get("mesh")];
  if (shape.exists) return readShape(shape.itemOf(json.extension(KHR_SHAPES).get("shapes")), node, reading);
  if (!source.exists && !mesh.exists) throw geometry.fault("expected a geometry with a shape, a node or a mesh");
  const kind = geometry.get("convexHull").optional?.boolean() ? "convex" : "mesh";
  return { kind, uses: source.exists ? meshes.byNode(node, tree.get(source)) : meshes.byIndex(mesh) };
}

function readVolume(volume: Field, node: TreeNode, reading: Reading): Volume | undefined {
  const shared = reading.json.extension(KHR_BODIES);
  const material = volume.get("physicsMaterial").optional?.itemOf(shared.get("physicsMaterials"));
  const filter = volume.get("collisionFilter").optional?.itemOf(shared.get("collisionFilters"));
  const settings = {
    material: material && readMaterial(material, undefined, node, reading.warnings),
    filter: filter && readFilter(filter),
  };
  const members = Array.from(volume.get("nodes").items(), reading.tree.get);
  if (members.length > 0 && !volume.get("geometry").exists) return { ...settings, geometry: undefined, members };
  // An earlier draft has the geometry's fields on the collider itself.
  const geometry = readGeometry(volume.get("geometry").optional ?? volume, node, reading);
  return geometry && { ...settings, geometry, members };
}

export function readKhr(extension: Field, node: TreeNode, reading: Reading): NodePhysics {
  const [motion, collider, trigger] = ["motion", "collider", "trigger"].map((key) => extension.get(key).optional);
  return {
    motion: motion && readMotion(motion, node),
    collider: collider && readVolume(collider, node, reading),
    trigger: trigger && readVolume(trigger, node, reading),
  };
}
