import type { TreeNode } from "./file/tree.js";

/** What could not be kept, each said once. */
export class Warnings {
  readonly #lines = new Set<string>();

  add(node: TreeNode | undefined, text: string): void {
    this.#lines.add(node ? `${node.label}: ${text}` : text);
  }

  list(): string[] {
    return [...this.#lines];
  }
}
