// A player's body: how it moves, where its head is, and where it holds things.

import { Quaternion, Vector3 } from "three";
import { type CollisionSnapshot, type Entity, type Id, KCC_PLAYER, type Vec3 } from "twinstep/character";
import { type Aim, directionOf } from "./aim.ts";
import { GRAVITY, STANDING } from "./level.ts";

/** From a character's centre up to the point that it aims from. */
export const EYE_HEIGHT = 1.25;
/** The hitbox of a standing character, from its centre. The kernel lowers it in a crouch. */
export const HEAD = { height: 0.64, radius: 0.26 };
/** A filter that sees only heads. */
export const HEAD_FILTER = { includeTriggers: true, onlyLayers: ["head"] };
/** Sees all but ragdolls, since a collider that names no layer is on every one. */
export const SOLID_LAYERS = ["player"];

const CROUCH_DROP = 0.35;
const UP = new Vector3(0, 1, 0);
/** A ball that is about as large as any prop. */
const PROP = { type: "sphere", radius: 0.6 } as const;

export const PLAYER = {
  characterMovement: { ...KCC_PLAYER, gravity: GRAVITY, maxSpeed: 6, sprintSpeed: 9 },
  collider: {
    layers: ["player"],
    shape: {
      type: "compound",
      parts: [
        {
          shape: { type: "sphere", radius: HEAD.radius },
          position: [0, HEAD.height, 0],
          collision: "trigger",
          layers: ["head"],
        },
      ],
    },
  },
} satisfies Omit<Entity, "id">;

export function character(id: string, position: Vec3): Entity {
  return { id, transform: { position }, ...PLAYER };
}

/** From a character's feet to its centre. */
export function centreHeight({ crouched }: { crouched?: boolean }): number {
  return crouched ? STANDING - CROUCH_DROP : STANDING;
}

/**
 * Where a held prop belongs: ahead and to one side, so that the character does not hide it from the camera, and short of
 * whatever is in the way. The server asks its kernel, and the client its snapshot.
 */
export function holdingPose(world: Pick<CollisionSnapshot, "shapecast">, id: Id, centre: Vec3, aim: Aim) {
  const position = new Vector3().copy(centre).addScaledVector(UP, 0.4);
  const rotation = new Quaternion().setFromAxisAngle(UP, aim.yaw);
  const reach = (side: number) => {
    const way = new Vector3(1.3 * side, 0, 0).applyQuaternion(rotation).addScaledVector(directionOf(aim), 1.3);
    const sweep = { shape: PROP, position, direction: way, maxDistance: way.length() };
    const hit = world.shapecast({ ...sweep, layers: SOLID_LAYERS, exclude: [id] });
    return hit ? way.setLength(hit.distance) : way;
  };
  const right = reach(1);
  const left = right.length() < 1 ? reach(-1) : right;
  return { position: position.add(left.length() > right.length() ? left : right), rotation };
}
