// Collision filters as layers. Each system is a layer of the same name.

import { quoted } from "../file/field.js";
import { KERNEL, overLimit } from "../limits.js";
import type { Warnings } from "../warnings.js";
import type { Filter } from "./described.js";
import type { Member } from "./groups.js";

/** A layer that nothing is on, since to the kernel an empty list means all. */
const NO_SYSTEM = "(no system)";

export interface Layers {
  layers: string[];
  collidesWith: string[];
}

export function layersOf(members: Member[], warnings: Warnings): Map<Filter, Layers> {
  const users = new Map(members.flatMap(({ filter, node }) => (filter ? [[filter, node]] : [])));
  const systems = new Set([...users.keys()].flatMap((filter) => filter.systems));
  if (systems.size > KERNEL.MAX_LAYERS_PER_LIST) {
    throw overLimit("collisionFilters", systems.size, "collision systems", KERNEL.MAX_LAYERS_PER_LIST);
  }
  const result = new Map<Filter, Layers>();
  const names = new Set<string>();
  for (const [filter, node] of users) {
    const { collideWith } = filter;
    const avoided = new Set(filter.notCollideWith);
    const met = (collideWith ?? [...systems]).filter((name) => !avoided.has(name));
    const meetsAll = !collideWith && met.length === systems.size;
    const collidesWith = meetsAll ? [] : met.length > 0 ? met : [NO_SYSTEM];
    result.set(filter, { layers: filter.systems, collidesWith });
    for (const name of [...filter.systems, ...collidesWith].filter((name) => !names.has(name))) {
      if (names.add(name).size <= KERNEL.MAX_RIGID_LAYERS) continue;
      const limit = `the ${KERNEL.MAX_RIGID_LAYERS} that bodies tell apart`;
      warnings.add(node, `its collision system ${quoted(name)} is one more than ${limit}, so some will be dropped`);
    }
  }
  return result;
}
