// Each group as an entity.

import type { Collider, Entity, Part, RigidBody } from "../types/entity.js";
import type { TreeNode } from "./file/tree.js";
import type { Ids } from "./ids.js";
import { KERNEL, overLimit } from "./limits.js";
import { apply, largest, plain, ZERO } from "./math.js";
import { combineRules } from "./physics/combine.js";
import type { Group, Member } from "./physics/groups.js";
import type { Coasting } from "./physics/kinematics.js";
import { layersOf } from "./physics/layers.js";
import { IMMOVABLE, type Inertia, massOf } from "./physics/mass.js";
import { instanceSetOf } from "./shapes/instance-set.js";
import { type Moments, NO_MOMENTS, sumOf } from "./shapes/moments.js";
import { checkReach, type Solid, type SolidBuilder } from "./shapes/solids.js";
import type { Warnings } from "./warnings.js";

export interface Built {
  entity: Entity;
  node: TreeNode;
  inertia: Inertia;
  /** At most how many it adds to a collision snapshot. */
  triangles: number;
  coasting?: Coasting;
}

type Settings = Omit<Collider, "shape">;
type Placed = Solid & { settings: Settings };

/** An entity at a node, with nothing on it yet. */
export function bareEntity(node: TreeNode, id: string): Built {
  checkReach(node, node.pose.position);
  const transform = { position: plain(node.pose.position), rotation: plain(node.pose.rotation) };
  return { entity: { id, transform }, node, inertia: IMMOVABLE, triangles: 0 };
}

/** Gives each collider's material and layers, which depend on all the others. */
function settingsFor(groups: Group[], warnings: Warnings): (member: Member) => Settings {
  const layers = layersOf(
    groups.flatMap(({ members }) => members),
    warnings,
  );
  const [frictionRules, restitutionRules] = (["friction", "restitution"] as const).map((property) =>
    combineRules(groups, property, warnings),
  );
  return (member) => {
    const { material, filter, isTrigger, changes, geometry } = member;
    const [frictionCombine, restitutionCombine] = [frictionRules?.get(member), restitutionRules?.get(member)];
    return {
      // Without this, a character that is a box would meet a ramp as its upright bounds.
      ...(isTrigger ? { collision: "trigger" } : !("uses" in geometry) && { characterShape: "exact" }),
      ...(material && { friction: material.friction + 0, restitution: material.restitution + 0 }),
      ...(frictionCombine && { frictionCombine }),
      ...(restitutionCombine && { restitutionCombine }),
      ...(filter && layers.get(filter)),
      ...changes,
    };
  };
}

function colliderOf(node: TreeNode, solids: Placed[]): Collider | undefined {
  const [first] = solids;
  if (!first) return undefined;
  if (solids.length === 1 && !first.pose) return { shape: first.shape, ...first.settings };
  if (solids.length > KERNEL.MAX_PARTS) throw overLimit(node.json.path, solids.length, "parts", KERNEL.MAX_PARTS);
  const parts = solids.map(
    ({ shape, pose, settings }): Part => ({
      shape,
      ...(pose && { position: plain(pose.position), rotation: plain(pose.rotation) }),
      ...settings,
    }),
  );
  const isTrigger = parts.every(({ collision }) => collision === "trigger");
  return { shape: { type: "compound", parts }, ...(isTrigger && { collision: "trigger" }) };
}

function addBody(built: Built, group: Group, solids: Placed[], warnings: Warnings): void {
  const { node, type, motion, changes } = group;
  if (!motion) return;
  const { linearVelocity = ZERO, angularVelocity = ZERO, gravityScale = 1, centerOfMass = ZERO } = motion;
  const body: RigidBody = { bodyType: type };
  if (type !== "static" && largest(linearVelocity) > 0) body.linearVelocity = plain(linearVelocity);
  if (type !== "static" && largest(angularVelocity) > 0) body.angularVelocity = plain(angularVelocity);
  if (type === "dynamic") {
    let moments: Moments | undefined;
    const solidMoments = () => {
      const solid = solids.filter(({ settings }) => (settings.collision ?? "solid") === "solid");
      moments ??= solid.map((part) => part.moments()).reduce(sumOf, NO_MOMENTS);
      return moments;
    };
    const [fields, inertia] = massOf(group, motion, solidMoments, warnings);
    Object.assign(body, fields, gravityScale !== 1 && { gravityScale: gravityScale + 0 });
    built.inertia = inertia;
  }
  if (type === "kinematic" && (body.linearVelocity || body.angularVelocity)) {
    warnings.add(node, "it is kinematic, so it keeps its velocity only if the host moves it, as `posesAt` does");
    const centre = apply(node.world, centerOfMass);
    checkReach(node, centre);
    built.coasting = { id: String(built.entity.id), start: node.pose, centre, linearVelocity, angularVelocity };
  }
  built.entity.rigidBody = { ...body, ...changes.rigidBody };
}

/** The entities by their nodes. A group with neither a body nor a collider that could be kept has none. */
export function buildEntities(
  groups: Group[],
  builder: SolidBuilder,
  ids: Ids,
  warnings: Warnings,
): Map<TreeNode, Built> {
  const settingsOf = settingsFor(groups, warnings);
  const all = new Map<TreeNode, Built>();
  for (const group of groups) {
    const { node, type, members } = group;
    const built = bareEntity(node, ids.of(node));
    const [only] = members.length === 1 && type === "static" ? members : [];
    const set = only?.node === node ? instanceSetOf(node, only.geometry) : undefined;
    const solids = members.flatMap((member) => {
      const shapes = set ? [set.solid] : builder.build(member.node, member.geometry, node, type);
      return shapes.map((solid) => ({ ...solid, settings: settingsOf(member) }));
    });
    const collider = colliderOf(node, solids);
    if (!collider && !group.motion) continue;
    const { entity } = built;
    if (collider) entity.collider = collider;
    if (set)
      Object.assign(entity, { transform: { ...entity.transform, scale: set.scale }, instanceSet: set.instanceSet });
    addBody(built, group, solids, warnings);
    built.triangles = solids.reduce((sum, { triangles }) => sum + triangles, 0);
    all.set(node, built);
  }
  return all;
}
