// The node tree, with each node's place in the world.

import { MAX_DEPTH, MAX_NODES, overLimit } from "../limits.js";
import {
  type Affine,
  affineOf,
  after,
  type Basis,
  compose,
  determinant,
  IDENTITY,
  length,
  mirrorRotation,
  normalised,
  ONE,
  type Pose,
  perAxis,
  type Q4,
  rotationOf,
  scaled,
  times,
  UNIT,
  UNTURNED,
  type V3,
  ZERO,
} from "../math.js";
import { type Field, quoted } from "./field.js";

/** A transform, and the rotation and mirrors in it. What is left is scale and shear, which goes into the shapes. */
interface Placement {
  affine: Affine;
  rotation: Q4;
  /** -1 for each axis that points against that of `rotation`, and else 1. */
  signs: V3;
}

export interface TreeNode {
  index: number;
  json: Field;
  name: string;
  /** How a message names it. */
  label: string;
  parent: TreeNode | undefined;
  children: TreeNode[];
  depth: number;
  isInScene: boolean;
  local: Affine;
  world: Affine;
  pose: Pose;
  signs: V3;
}

export interface Tree {
  /** Those of the file's scene, parents first. */
  scene: TreeNode[];
  /** The node that a field is the index of, in the scene or not. */
  get(index: Field): TreeNode;
}

function fromMatrix(matrix: Field): Placement {
  const values = matrix.numbers(16);
  const column = (index: number) => perAxis((row) => values[4 * index + row] as number);
  const basis: Basis = perAxis(column);
  const signs: V3 = [determinant(basis) < 0 ? -1 : 1, 1, 1];
  const direction = (v: V3, axis: 0 | 1 | 2) => (length(v) > 0 ? times(v, signs[axis] / length(v)) : UNIT[axis]);
  const rotation = rotationOf(perAxis((axis) => direction(basis[axis], axis)));
  return { affine: { basis, origin: column(3) }, rotation, signs };
}

function placementOf(node: Field): Placement {
  if (node.get("matrix").exists) return fromMatrix(node.get("matrix"));
  const [position, rotation] = [node.get("translation").optional?.vector() ?? ZERO, node.get("rotation").rotation()];
  const scale = node.get("scale").optional?.vector() ?? ONE;
  const signs = perAxis((axis) => (scale[axis] < 0 ? -1 : 1));
  return { affine: affineOf({ position, rotation }, scale), rotation, signs };
}

function place(node: TreeNode): void {
  const { parent } = node;
  const { affine, rotation, signs } = placementOf(node.json);
  node.depth = parent ? parent.depth + 1 : 1;
  if (node.depth > MAX_DEPTH) throw overLimit(node.json.path, node.depth, "nodes inside one another", MAX_DEPTH);
  node.isInScene ||= parent?.isInScene ?? false;
  node.local = affine;
  node.world = parent ? compose(parent.world, affine) : affine;
  node.signs = scaled(parent?.signs ?? ONE, signs);
  const turned = parent ? after(parent.pose.rotation, mirrorRotation(rotation, parent.signs)) : rotation;
  node.pose = { position: node.world.origin, rotation: normalised(turned) ?? UNTURNED };
}

function unplaced(json: Field, index: number): TreeNode {
  const name = json.get("name").optional?.string() ?? "";
  return {
    index,
    json,
    name,
    label: name ? `node ${index} ${quoted(name)}` : `node ${index}`,
    parent: undefined,
    children: [],
    depth: 0,
    isInScene: false,
    local: IDENTITY,
    world: IDENTITY,
    pose: { position: ZERO, rotation: UNTURNED },
    signs: ONE,
  };
}

export function readTree(json: Field): Tree {
  const list = json.get("nodes");
  if (list.length > MAX_NODES) throw overLimit(list.path, list.length, "nodes", MAX_NODES);
  const nodes = Array.from(list.items(), unplaced);
  const get = (index: Field) => nodes[index.indexInto(list)] as TreeNode;
  for (const node of nodes) {
    for (const index of node.json.get("children").items()) {
      const child = get(index);
      if (child.parent) throw index.fault(`${child.label} is already a child of ${child.parent.label}`);
      child.parent = node;
      node.children.push(child);
    }
  }

  const roots = nodes.filter((node) => !node.parent);
  const scenes = json.get("scenes");
  const scene = json.get("scene").optional?.itemOf(scenes) ?? scenes.at(0).optional;
  for (const node of scene ? Array.from(scene.get("nodes").items(), get) : roots) node.isInScene = true;

  const [ordered, waiting]: [TreeNode[], TreeNode[]] = [[], roots.toReversed()];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    place(node);
    ordered.push(node);
    for (const child of node.children.toReversed()) waiting.push(child);
  }
  const unreached = nodes.find((node) => node.depth === 0);
  if (unreached) throw unreached.json.fault("its ancestors form a cycle");
  return { scene: ordered.filter((node) => node.isInScene), get };
}

/** The transform from `node` to `ancestor`, or `undefined` if that is neither it nor above it. */
export function transformTo(ancestor: TreeNode, node: TreeNode): Affine | undefined {
  const chain: TreeNode[] = [];
  let at = node;
  for (; at.parent && at.depth > ancestor.depth; at = at.parent) chain.push(at);
  return at === ancestor ? chain.reduceRight((above, { local }) => compose(above, local), IDENTITY) : undefined;
}
