// Sorts the scene's colliders into the entities that they will be, after the host has had its say.

import type { Field } from "../file/field.js";
import type { TreeNode } from "../file/tree.js";
import { askHost } from "../host.js";
import { KERNEL, overLimit } from "../limits.js";
import { largest } from "../math.js";
import type { Geometry } from "../shapes/geometry.js";
import type { BodyType } from "../shapes/solids.js";
import type { GltfNodeChanges, GltfOptions } from "../types.js";
import type { Filter, Material, Motion, NodePhysics, Reading, Volume } from "./described.js";
import { KHR_BODIES, readKhr } from "./khr.js";
import { OMI_BODIES, readOmi } from "./omi.js";

export interface Member {
  node: TreeNode;
  geometry: Geometry;
  isTrigger: boolean;
  material: Material | undefined;
  filter: Filter | undefined;
  /** The host's fields. */
  changes: GltfNodeChanges["collider"];
}

/** One entity to be: a body, or static colliders. */
export interface Group {
  node: TreeNode;
  type: BodyType;
  motion: Motion | undefined;
  changes: GltfNodeChanges;
  members: Member[];
}

export interface Grouping {
  groups: Map<TreeNode, Group>;
  /** For each node that is kept, the body or else the static solid that it is on, if any. */
  carriers: Map<TreeNode, Group | undefined>;
}

/** A collider or a trigger that gathers others. */
interface Compound {
  node: TreeNode;
  volume: Volume;
}

/** What a node hands down to its children. */
interface Context {
  changes: GltfNodeChanges;
  body?: Group;
  solid?: Group;
  colliders?: Compound;
  triggers?: Compound;
}

const saysAnything = (extension: Field) =>
  ["motion", "collider", "trigger", "joint"].some((key) => extension.get(key).exists);

const hasPhysics = ({ json }: TreeNode) => [KHR_BODIES, OMI_BODIES].some((name) => saysAnything(json.extension(name)));

/** What the file says of a node, with the shape that the host or a plain model gives it. */
function physicsOf(node: TreeNode, shape: GltfNodeChanges["shape"], reading: Reading): NodePhysics {
  const [khr, omi] = [node.json.extension(KHR_BODIES), node.json.extension(OMI_BODIES)];
  const physics = saysAnything(khr) ? readKhr(khr, node, reading) : readOmi(omi, node, reading);
  if (!shape) return physics;
  if (shape === "none") return { motion: physics.motion };
  const geometry = { kind: shape, uses: reading.meshes.drawnBy(node) };
  const key = physics.trigger && !physics.collider ? "trigger" : "collider";
  return { ...physics, [key]: { ...physics[key], geometry } };
}

/** The nodes that the host keeps, parents first, with its changes. */
function keptNodes({ tree, meshes }: Reading, options: GltfOptions): Map<TreeNode, GltfNodeChanges> {
  const kept = new Map<TreeNode, GltfNodeChanges>();
  for (const node of tree.scene) {
    if (node.parent?.isInScene && !kept.has(node.parent)) continue;
    const changes = askHost(options, node);
    if (changes) kept.set(node, changes);
    else meshes.skipped.add(node);
  }
  return kept;
}

export function groupNodes(reading: Reading, options: GltfOptions): Grouping {
  const isPlain = !reading.tree.scene.some(hasPhysics);
  // A collider may take its triangles from nodes below it, so the host is asked about all of them first.
  const kept = keptNodes(reading, options);
  const groups = new Map<TreeNode, Group>();
  const contexts = new Map<TreeNode, Context>();
  const listedIn = new Map<TreeNode, Compound>();

  function groupOf(node: TreeNode): Group {
    const changes = kept.get(node) ?? {};
    const group = groups.get(node) ?? { node, type: "static", motion: undefined, changes, members: [] };
    groups.set(node, group);
    return group;
  }

  function add(node: TreeNode, volume: Volume, isTrigger: boolean, context: Context, compound?: Compound): void {
    const { geometry } = volume;
    // A scale of 0 on every axis switches a collider off.
    if (!geometry || node.world.basis.every((column) => largest(column) === 0)) return;
    // A trigger that stands still keeps an id of its own, for its events.
    const body = isTrigger && context.body?.type === "static" ? undefined : context.body;
    let group = body ?? groupOf(compound?.node ?? node);
    if (group.members.length >= KERNEL.MAX_PARTS) {
      const what = `colliders on the body ${group.node.label}`;
      if (group.type !== "static") throw overLimit(node.json.path, group.members.length + 1, what, KERNEL.MAX_PARTS);
      group = groupOf(node);
    }
    const [material, filter] = [volume.material ?? compound?.volume.material, volume.filter ?? compound?.volume.filter];
    const changes = { ...(body ?? group).changes.collider, ...context.changes.collider };
    group.members.push({ node, geometry, isTrigger, material, filter, changes });
    if (!isTrigger) context.solid = group;
  }

  for (const [node, changes] of kept) {
    const context: Context = { ...(node.parent && contexts.get(node.parent)), changes };
    contexts.set(node, context);
    const shape = changes.shape ?? (isPlain && node.json.get("mesh").exists ? "mesh" : undefined);
    const { motion, collider, trigger } = physicsOf(node, shape, reading);
    if (motion || changes.rigidBody) {
      const type = changes.rigidBody?.bodyType ?? motion?.type ?? "dynamic";
      context.body = Object.assign(groupOf(node), { type, motion: motion ?? { type } });
    }
    if (collider) {
      if (!collider.geometry) context.colliders = { node, volume: collider };
      add(node, collider, false, context, context.colliders);
    }
    if (trigger) {
      const compound = listedIn.get(node) ?? context.triggers;
      const own = compound && listedIn.has(node) ? compound : { node, volume: trigger };
      for (const member of trigger.members ?? []) listedIn.set(member, own);
      if (!trigger.geometry && !trigger.members?.length) context.triggers = own;
      add(node, trigger, true, context, compound);
    }
  }
  const carriers = new Map([...contexts].map(([node, { body, solid }]) => [node, body ?? solid]));
  return { groups, carriers };
}
