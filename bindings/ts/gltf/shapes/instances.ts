// EXT_mesh_gpu_instancing: a node's mesh drawn many times.

import { PhysicsError } from "../../error.js";
import type { Accessors } from "../file/accessors.js";
import type { Field } from "../file/field.js";
import { normalised, ONE, type Pose, type Q4, tripleAt, UNTURNED, type V3, ZERO } from "../math.js";

export const INSTANCING = "EXT_mesh_gpu_instancing";

export interface Instances {
  count: number;
  /** In the node's frame, once the accessors are decoded. */
  at(index: number): Pose & { scale: V3 };
}

export function instancesOf(node: Field, accessors: Accessors): Instances | undefined {
  const attributes = node.extension(INSTANCING).get("attributes");
  const column = (name: string, type: "VEC3" | "VEC4") =>
    attributes.get(name).optional && accessors.get(attributes.get(name), type);
  const columns = [column("TRANSLATION", "VEC3"), column("ROTATION", "VEC4"), column("SCALE", "VEC3")];
  const [count, otherCount] = new Set(columns.flatMap((found) => found?.count ?? []));
  if (count === undefined) return undefined;
  if (otherCount !== undefined) throw attributes.fault(`one has ${count} elements and another ${otherCount}`);
  const [positions, rotations, scales] = columns;
  return {
    count,
    at(index) {
      const turn = UNTURNED.map((part, k) => rotations?.values[4 * index + k] ?? part) as unknown as Q4;
      const rotation = normalised(turn);
      const position = positions ? tripleAt(positions.values, index) : ZERO;
      const scale = scales ? tripleAt(scales.values, index) : ONE;
      if (rotation && [...position, ...scale].every(Number.isFinite)) return { position, rotation, scale };
      throw new PhysicsError("corrupt_data", attributes.path, `instance ${index} has no valid transform`);
    },
  };
}
