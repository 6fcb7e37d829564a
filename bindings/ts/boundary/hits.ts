// The layout of a hit. `hits.rs` in the bridge's handlers writes it.

import type { Hit } from "../types/query.js";
import type { Reader } from "./reader.js";

export function readHit(from: Reader): Hit | null {
  if (!from.flag()) return null;
  const hit: Hit = { entity: from.id(), distance: from.number(), point: from.vector(), normal: from.vector() };
  const part = from.optional();
  const triangle = from.optional();
  const instance = from.optional();
  if (part !== undefined) hit.part = part;
  if (triangle !== undefined) hit.triangle = triangle;
  if (instance !== undefined) hit.instance = instance;
  if (from.flag()) hit.cell = from.vector();
  return hit;
}
