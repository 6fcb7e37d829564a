// A ragdoll of eleven limbs. A limb's id says whose it is and which, so a client needs only its pose to draw it.

import { Quaternion, Vector3 } from "three";
import type { Entity, Joint, Vec3 } from "twinstep/character";

interface Limb {
  /** Where it hangs from its parent, as x and y from the soles of the feet. */
  anchor: [x: number, y: number];
  /** From there to its centre, along y. */
  reach: number;
  radius: number;
  mass: number;
  parent?: string;
  joint?: Omit<Joint, "bodyB">;
}

const cone = (swingAngle: number) =>
  ({ type: "cone", axis: [0, 1, 0], swingAngle, twist: { min: -0.6, max: 0.6 } }) as const;
const hinge = (min: number, max: number) => ({ type: "revolute", axis: [1, 0, 0], limits: { min, max } }) as const;

// biome-ignore format: one limb a line
const side = (name: string, x: number): Record<string, Limb> => ({
  [`${name}-arm`]: { anchor: [0.34 * x, 1.3], reach: -0.15, radius: 0.09, mass: 3, parent: "chest", joint: cone(1.5) },
  [`${name}-hand`]: { anchor: [0.34 * x, 1], reach: -0.15, radius: 0.08, mass: 2, parent: `${name}-arm`, joint: hinge(0, 2.3) },
  [`${name}-thigh`]: { anchor: [0.14 * x, 0.66], reach: -0.16, radius: 0.12, mass: 8, parent: "hips", joint: cone(1) },
  [`${name}-shin`]: { anchor: [0.14 * x, 0.34], reach: -0.16, radius: 0.11, mass: 5, parent: `${name}-thigh`, joint: hinge(-2.3, 0) },
});

const LIMBS: Record<string, Limb> = {
  hips: { anchor: [0, 0.8], reach: 0, radius: 0.24, mass: 16 },
  chest: { anchor: [0, 0.85], reach: 0.27, radius: 0.27, mass: 22, parent: "hips", joint: cone(0.5) },
  head: { anchor: [0, 1.35], reach: 0.22, radius: 0.23, mass: 6, parent: "chest", joint: cone(0.6) },
  ...side("left", -1),
  ...side("right", 1),
};

const centreOf = ({ anchor: [x, y], reach }: Limb) => new Vector3(x, y + reach, 0);

/** It meets the level and the props. It never blocks a player or a shot, so it spoils no prediction. */
function bodyOf(id: string, { reach, radius, mass }: Limb) {
  const halfHeight = Math.abs(reach) - radius / 2;
  const shape = reach < 0 ? ({ type: "capsule", radius, halfHeight } as const) : ({ type: "sphere", radius } as const);
  return {
    id,
    collider: { shape, layers: ["ragdoll"], collidesWith: ["level"], friction: 0.8 },
    rigidBody: { mass, inertia: "shape", angularDamping: 2 },
  } satisfies Entity;
}

export const slotOfLimb = (id: string) => Number(id.split(":")[1]);

/** The limb with this id, without its pose. */
export function limbOf(id: string): Entity | undefined {
  const limb = LIMBS[id.split(":")[3] ?? ""];
  return limb && bodyOf(id, limb);
}

export interface Death {
  slot: number;
  tick: number;
  feet: Vec3;
  yaw: number;
  velocity: Vec3;
  /** The velocity that the shot adds at head height. The feet get none, so it topples. */
  blow: Vec3;
}

export function ragdoll({ slot, tick, feet, yaw, velocity, blow }: Death): (Entity & { id: string })[] {
  const rotation = new Quaternion().setFromAxisAngle({ x: 0, y: 1, z: 0 }, yaw);
  const idOf = (name: string) => `limb:${slot}:${tick}:${name}`;
  return Object.entries(LIMBS).map(([name, limb]) => {
    const [body, centre, anchor] = [bodyOf(idOf(name), limb), centreOf(limb), new Vector3(...limb.anchor, 0)];
    const parent = LIMBS[limb.parent ?? ""];
    const linearVelocity = new Vector3().copy(velocity).addScaledVector(blow, centre.y / 1.6);
    const joint = limb.joint &&
      limb.parent &&
      parent && {
        ...limb.joint,
        bodyA: idOf(limb.parent),
        bodyB: body.id,
        anchorA: anchor.clone().sub(centreOf(parent)),
        anchorB: anchor.clone().sub(centre),
      };
    return {
      ...body,
      transform: { position: centre.applyQuaternion(rotation).add(feet), rotation },
      rigidBody: { ...body.rigidBody, linearVelocity },
      ...(joint && { joint }),
    };
  });
}
