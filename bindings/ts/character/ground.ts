// What a character stands on, as `packing.rs` in the bridge writes it.

import type { Reader } from "../boundary/reader.js";
import type { Ground } from "../types/character.js";

export function readGround(from: Reader): Ground {
  const ground: Ground = { entity: from.id(), normal: from.vector() };
  const triangle = from.optional();
  const part = from.optional();
  if (triangle !== undefined) ground.triangle = triangle;
  if (part !== undefined) ground.part = part;
  return ground;
}
