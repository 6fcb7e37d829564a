// What a physics extension says of a node, in the terms that Khronos's and OMI's share.

import type { Field } from "../file/field.js";
import type { Tree, TreeNode } from "../file/tree.js";
import { KERNEL } from "../limits.js";
import type { Q4, V3 } from "../math.js";
import type { Geometry, MeshFinder } from "../shapes/geometry.js";
import type { BodyType } from "../shapes/solids.js";
import type { Warnings } from "../warnings.js";

/** What an extension is read with. */
export interface Reading {
  json: Field;
  tree: Tree;
  meshes: MeshFinder;
  warnings: Warnings;
}

export interface Motion {
  type: BodyType;
  /** It may be infinite. When absent, it comes from the volume. */
  mass?: number | undefined;
  /** In the node's frame, before its scale. */
  centerOfMass?: V3 | undefined;
  /** The principal moments, any of which may be infinite. */
  inertia?: V3 | undefined;
  inertiaRotation?: Q4;
  /** On the world's axes, as is the next. */
  linearVelocity?: V3 | undefined;
  angularVelocity?: V3 | undefined;
  gravityScale?: number | undefined;
}

/** In the order of the extensions: of two rules, the earlier holds. */
export const COMBINE_RULES = ["average", "minimum", "maximum", "multiply"] as const;
export type CombineRule = (typeof COMBINE_RULES)[number];

export interface Material {
  friction: number;
  restitution: number;
  frictionCombine: CombineRule | undefined;
  restitutionCombine: CombineRule | undefined;
}

export interface Filter {
  systems: string[];
  /** When absent, all. */
  collideWith: string[] | undefined;
  notCollideWith: string[];
}

/** A collider or a trigger. One without a geometry gathers those below it into a compound. */
export interface Volume {
  geometry: Geometry | undefined;
  material?: Material | undefined;
  filter?: Filter | undefined;
  /** The members of a compound trigger, if it lists them. */
  members?: TreeNode[];
}

export interface NodePhysics {
  motion?: Motion | undefined;
  collider?: Volume | undefined;
  trigger?: Volume | undefined;
}

const DEFAULT_FRICTION = 0.6;

export function readMaterial(
  material: Field,
  rule: CombineRule | undefined,
  node: TreeNode,
  warnings: Warnings,
): Material {
  const [resting, friction] = ["staticFriction", "dynamicFriction"].map(
    (key) => material.get(key).optional?.number(0) ?? DEFAULT_FRICTION,
  ) as [number, number];
  const restitution = material.get("restitution").optional?.number(0) ?? 0;
  if (material.get("staticFriction").exists && resting !== friction) {
    warnings.add(node, `its static friction of ${resting} is dropped for its dynamic friction of ${friction}`);
  }
  if (friction > 1) warnings.add(node, `its friction of ${friction} is cut to 1`);
  if (restitution > 1) warnings.add(node, `its restitution of ${restitution} is cut to 1`);
  return {
    friction: Math.min(friction, 1),
    restitution: Math.min(restitution, 1),
    frictionCombine: material.get("frictionCombine").optional?.oneOf(COMBINE_RULES) ?? rule,
    restitutionCombine: material.get("restitutionCombine").optional?.oneOf(COMBINE_RULES) ?? rule,
  };
}

/** Whether the kernel takes this as an id or a layer. */
export function isUsableName(name: string, spareBytes = 0): boolean {
  const most = KERNEL.MAX_NAME_BYTES - spareBytes;
  return name.length <= most && !/\p{Surrogate}/u.test(name) && new TextEncoder().encode(name).length <= most;
}

function readSystems(list: Field): string[] {
  if (list.length > KERNEL.MAX_LAYERS_PER_LIST) {
    throw list.fault(`${list.length} names are over the limit of ${KERNEL.MAX_LAYERS_PER_LIST}`, "budget_exceeded");
  }
  return Array.from(list.items(), (name) => {
    if (isUsableName(name.string())) return name.string();
    throw name.fault(`a system's name must be valid Unicode of at most ${KERNEL.MAX_NAME_BYTES} bytes`);
  });
}

/** Many nodes share a few filters. */
const filters = new WeakMap<object, Filter>();

export function readFilter(json: Field): Filter {
  const collideWith = json.get("collideWithSystems");
  const key = json.value ?? {};
  const filter = filters.get(key) ?? {
    systems: readSystems(json.get("collisionSystems")),
    collideWith: collideWith.optional && readSystems(collideWith),
    notCollideWith: readSystems(json.get("notCollideWithSystems")),
  };
  filters.set(key, filter);
  return filter;
}

export const readVelocity = (field: Field): V3 | undefined =>
  field.optional?.vector(-KERNEL.MAX_SPEED / 2, KERNEL.MAX_SPEED / 2);

export const readGravityFactor = (motion: Field): number | undefined =>
  motion.get("gravityFactor").optional?.number(-KERNEL.MAX_GRAVITY_SCALE, KERNEL.MAX_GRAVITY_SCALE);

/** A length of a shape. */
export const readLength = (field: Field, otherwise: number): number => field.optional?.number(0) ?? otherwise;
