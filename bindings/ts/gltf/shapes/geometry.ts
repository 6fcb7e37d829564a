// A collider's geometry as the file describes it, in its node's frame.

import type { Accessors } from "../file/accessors.js";
import type { Field } from "../file/field.js";
import { type TreeNode, transformTo } from "../file/tree.js";
import { Budget, MAX_MESH_USES } from "../limits.js";
import { type Affine, compose, IDENTITY, type V3 } from "../math.js";
import type { Warnings } from "../warnings.js";
import { type Instances, instancesOf } from "./instances.js";
import { type Mesh, Meshes } from "./meshes.js";

export type Implicit =
  | { kind: "box"; size: V3 }
  | { kind: "sphere"; radius: number }
  /** A capsule's height is between the centres of its caps. */
  | { kind: "capsule" | "cylinder"; height: number; bottom: number; top: number }
  | { kind: "plane"; sizeX: number; sizeZ: number };

export interface MeshUse {
  mesh: Mesh;
  transform: Affine;
  instances?: Instances | undefined;
}

export interface MeshGeometry {
  kind: "mesh" | "convex";
  uses: MeshUse[];
}

export type Geometry = Implicit | MeshGeometry;

export function triangleCount({ uses }: MeshGeometry): number {
  return uses.reduce((sum, { mesh, instances }) => sum + mesh.triangles * (instances?.count ?? 1), 0);
}

/** Finds the meshes that a collider is made of. */
export class MeshFinder {
  /** The nodes that the host has left out. */
  readonly skipped = new Set<TreeNode>();
  readonly #meshes: Meshes;
  readonly #uses = new Budget("nodes and primitives in colliders", MAX_MESH_USES);

  constructor(
    json: Field,
    private readonly accessors: Accessors,
    private readonly warnings: Warnings,
  ) {
    this.#meshes = new Meshes(json.get("meshes"), accessors);
  }

  /** The mesh that `index` names. */
  byIndex(index: Field, weights?: Field): MeshUse[] {
    const mesh = this.#meshes.get(index, weights);
    this.#uses.spend(mesh.primitives, index.path);
    return mesh.triangles > 0 ? [{ mesh, transform: IDENTITY }] : [];
  }

  /** What a node itself draws. */
  drawnBy(node: TreeNode, transform: Affine = IDENTITY): MeshUse[] {
    const { json } = node;
    if (!json.get("mesh").exists) return [];
    if (json.get("skin").exists) this.warnings.add(node, "its mesh is skinned, and is taken in its bind pose");
    const uses = this.byIndex(json.get("mesh"), json.get("weights").optional);
    return uses.map(({ mesh }) => ({ mesh, transform, instances: instancesOf(json, this.accessors) }));
  }

  /** What `source` and all below it draw, for a collider on `node`. */
  byNode(node: TreeNode, source: TreeNode): MeshUse[] {
    // The transform of a node elsewhere in the scene places its own drawing. That of one outside has no other purpose.
    const start = transformTo(node, source) ?? (source.isInScene ? IDENTITY : source.local);
    const uses: MeshUse[] = [];
    const found: [TreeNode, Affine][] = [[source, start]];
    for (const [next, transform] of found) {
      this.#uses.spend(1 + next.children.length, node.json.path);
      uses.push(...this.drawnBy(next, transform));
      for (const child of next.children) {
        if (!this.skipped.has(child)) found.push([child, compose(transform, child.local)]);
      }
    }
    return uses;
  }
}
