// Puts each Khronos joint between the bodies that its two nodes are on.

import { type Built, bareEntity } from "./entities.js";
import type { TreeNode } from "./file/tree.js";
import type { Ids } from "./ids.js";
import { Budget, KERNEL } from "./limits.js";
import { type Axis, after, inverse, poseIn, rotate, UNIT } from "./math.js";
import type { Reading } from "./physics/described.js";
import type { Grouping } from "./physics/groups.js";
import { readRules } from "./physics/joint-axes.js";
import { constraintsOf } from "./physics/joint-types.js";
import { KHR_BODIES } from "./physics/khr.js";
import { checkReach } from "./shapes/solids.js";

/** Adds the joints to `entities`, and returns the further entities of the nodes that need more than one. */
export function addJoints(entities: Map<TreeNode, Built>, { carriers }: Grouping, ids: Ids, reading: Reading): Built[] {
  const { json, tree, warnings } = reading;
  const further: Built[] = [];
  const count = new Budget("joints", KERNEL.MAX_JOINTS);

  function entityAt(node: TreeNode): Built {
    const built = entities.get(node) ?? bareEntity(node, ids.of(node));
    entities.set(node, built);
    return built;
  }

  /** A node that is fixed in the world is held by the solid that it is on, so that the joint can stop their contacts. */
  function bodyOf(node: TreeNode): Built {
    const built = entityAt(carriers.get(node)?.node ?? node);
    built.entity.rigidBody ??= { bodyType: "static" };
    return built;
  }

  for (const node of carriers.keys()) {
    const joint = node.json.extension(KHR_BODIES).get("joint");
    if (!joint.exists) continue;
    const warn = (text: string) => warnings.add(node, text);
    const other = tree.get(joint.get("connectedNode"));
    const description = joint.get("joint").itemOf(json.extension(KHR_BODIES).get("physicsJoints"));
    const ends = [carriers.get(node), carriers.get(other)];
    if (!carriers.has(other)) {
      warn(`its joint leads to ${other.label}, which is not in the level, and is left out`);
      continue;
    }
    if (ends[0] === ends[1] || ends.every((end) => !end || end.type === "static")) {
      warn("its joint has no two bodies that can move against each other, and is left out");
      continue;
    }

    const [a, b] = [bodyOf(node), bodyOf(other)];
    const [frameA, frameB] = [poseIn(a.node.pose, node.pose), poseIn(b.node.pose, other.pose)];
    checkReach(node, [...frameA.position, ...frameB.position]);
    function effectiveMass(axis: Axis, isTurn: boolean): number {
      const inB = after(inverse(b.node.pose.rotation), node.pose.rotation);
      const momentA = () => a.inertia.about(rotate(frameA.rotation, UNIT[axis]), frameA.position);
      const momentB = () => b.inertia.about(rotate(inB, UNIT[axis]), frameB.position);
      return isTurn ? 1 / (1 / momentA() + 1 / momentB()) : 1 / (1 / a.inertia.mass + 1 / b.inertia.mass);
    }
    const rules = readRules(description, { signs: node.signs, effectiveMass, warn });
    const contactsEnabled = joint.get("enableCollision").optional?.boolean() ?? false;
    const constraints = constraintsOf(rules, frameA, frameB, warn);
    // A joint that holds nothing still keeps its bodies from colliding.
    if (constraints.length === 0 && !contactsEnabled) constraints.push({ type: "spring" });
    for (const [index, constraint] of constraints.entries()) {
      count.spend(1, joint.path);
      const holder = index === 0 ? entityAt(node) : bareEntity(node, ids.further(node, index + 1));
      holder.entity.joint = { ...constraint, bodyA: a.entity.id, bodyB: b.entity.id, contactsEnabled };
      if (index > 0) further.push(holder);
    }
  }
  return further;
}
