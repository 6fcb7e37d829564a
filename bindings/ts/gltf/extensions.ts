// What a file uses that a level cannot have.

import { DRACO } from "./file/accessors.js";
import { type Field, quoted } from "./file/field.js";
import type { TreeNode } from "./file/tree.js";
import type { Reading } from "./physics/described.js";
import { KHR_BODIES, KHR_SHAPES } from "./physics/khr.js";
import { OMI_BODIES, OMI_SHAPES } from "./physics/omi.js";
import { INSTANCING } from "./shapes/instances.js";

const COMPRESSION = [DRACO, "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization"];
const READ = [...COMPRESSION, INSTANCING, KHR_BODIES, KHR_SHAPES, OMI_BODIES, OMI_SHAPES];
/** These change only how a file looks or sounds. */
const HARMLESS = /_(materials?|texture|techniques|lights?|audio|animation|xmp|node)_|^(MSFT_lod|GODOT_single_root)/;
/** Other physics extensions, and earlier drafts of these. */
const OTHER_PHYSICS = /physics|colli[ds]|rigid_bod/i;

const isOtherPhysics = (name: string) => !READ.includes(name) && OTHER_PHYSICS.test(name);

/** Refuses a file whose geometry may depend on an extension that is not read. */
export function checkRequired(json: Field): void {
  for (const item of json.get("extensionsRequired").items()) {
    const name = item.string();
    if (READ.includes(name) || HARMLESS.test(name) || isOtherPhysics(name)) continue;
    throw item.fault(`the file needs the extension ${quoted(name)}, which is not read`, "unsupported");
  }
}

/** Warns of physics and animations that are passed over. `kept` are the nodes that the host left in. */
export function warnOfUnread(
  kept: Iterable<TreeNode>,
  solid: Iterable<TreeNode>,
  { json, tree, warnings }: Reading,
): void {
  for (const node of kept) {
    for (const name of node.json.get("extensions").keys().filter(isOtherPhysics)) {
      warnings.add(node, `its extension ${quoted(name)} is not read`);
    }
  }
  const aboveSolids = new Set<TreeNode>();
  for (const start of solid) {
    for (let node: TreeNode | undefined = start; node && !aboveSolids.has(node); node = node.parent)
      aboveSolids.add(node);
  }
  for (const animation of json.get("animations").items()) {
    for (const channel of animation.get("channels").items()) {
      const target = channel.get("target").get("node");
      const node = target.optional && tree.get(target);
      if (node && aboveSolids.has(node))
        warnings.add(node, "its animation is not played, and it stays where the file puts it");
    }
  }
}
