import type { TreeNode } from "./file/tree.js";
import { isUsableName } from "./physics/described.js";

/** Room for the longest suffix. */
const SUFFIX_BYTES = 32;

/** Ids come from the whole scene, so that leaving out one node renames no other. */
export class Ids {
  readonly #uses = new Map<string, number>();

  constructor(scene: TreeNode[]) {
    for (const { name } of scene) this.#uses.set(name, (this.#uses.get(name) ?? 0) + 1);
  }

  /** The node's name where that is unique, and otherwise that with `#` and its index. */
  of(node: TreeNode): string {
    const { name } = node;
    return name !== "" && this.#uses.get(name) === 1 && isUsableName(name) ? name : this.#numbered(node, "");
  }

  /** For a node's second entity and those after it. */
  further(node: TreeNode, number: number): string {
    return this.#numbered(node, `.${number}`);
  }

  #numbered({ name, index }: TreeNode, suffix: string): string {
    const stem = name !== "" && isUsableName(name, SUFFIX_BYTES) ? name : "node";
    let id = `${stem}#${index}${suffix}`;
    // Another node may have just this name.
    for (let attempt = 1; this.#uses.has(id); attempt++) id = `${stem}#${index}${suffix}~${attempt}`;
    return id;
  }
}
