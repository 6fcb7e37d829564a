import type { Id, Quat, QuatLike, Vec3, Vec3Like } from "./values.js";

/** An entity's place in the world. */
export interface Transform {
  /** The centre of the shape. */
  position?: Vec3Like;
  /** The rotation about that centre. */
  rotation?: QuatLike;
  /** Multiplies the collider's size and a mesh's vertices. It may not make a round shape oval. */
  scale?: Vec3Like;
}

/** Makes an entity a body of the rigid lane. */
export interface RigidBody {
  /** Who moves it: nobody, the host, or the solver. A change keeps its pose, velocity and joints. @default "dynamic" */
  bodyType?: "static" | "kinematic" | "dynamic";
  /** In kilograms. The angular inertia is the same number about every axis, whatever the shape. @default 1 */
  mass?: number;
  /** Multiplies the room's gravity. @default 1 */
  gravityScale?: number;
  /** How fast the linear velocity decays, per second. @default 0 */
  linearDamping?: number;
  /** How fast the angular velocity decays, per second. @default 0 */
  angularDamping?: number;
  /** The world axes that it cannot move along: one boolean for all, or three. */
  lockTranslations?: boolean | readonly boolean[];
  /** The world axes that it cannot turn about: one boolean for all, or three. */
  lockRotations?: boolean | readonly boolean[];
  /** Whether its motion is swept, so that it passes through nothing. When absent, only a dynamic body's is. */
  ccdEnabled?: boolean;
  /** In metres a second. The kernel derives a kinematic body's from its last move. */
  linearVelocity?: Vec3Like;
  /** In radians a second about the world axes. */
  angularVelocity?: Vec3Like;
}

/**
 * Geometry, centred on its entity: a name that takes its extents from `size`, or an object with its own. Capsules and
 * discs (cylinders) stand on Y. A mesh is for static bodies, and without `indices` is a triangle list.
 */
export type Shape =
  | "box"
  | "sphere"
  | "disc"
  | "capsule"
  | { type: "box"; halfExtents: Vec3Like }
  | { type: "sphere"; radius: number }
  | { type: "disc" | "capsule"; radius: number; halfHeight: number }
  | { type: "mesh"; vertices: ArrayLike<number>; indices?: ArrayLike<number> };

/** An entity's geometry and material. Without a rigid body it is static, unless the entity is a mover. */
export interface Collider {
  shape: Shape;
  /** The full extents of a named shape. Round ones take x as their diameter. @default [1, 1, 1] */
  size?: Vec3Like;
  /** Whether it blocks, senses or does neither. @default "solid" */
  collision?: "solid" | "trigger" | "none";
  /** The layers that it is on. An empty list means all. */
  layers?: readonly string[];
  /** The layers that it meets; `layers` when absent. An empty list means all. */
  collidesWith?: readonly string[];
  /** Clamped to 0 to 1. @default 0.5 */
  friction?: number;
  /** Clamped to 0 to 1. @default 0 */
  restitution?: number;
  /** Whether characters sweep an axis-aligned box, or the rotated or round shape as triangles. @default "bounds" */
  characterShape?: "bounds" | "exact";
}

/** Boxes on a grid. Cell (i, j, k) spans from i to i + 1 cell sizes on x, and so on, in the entity's frame. */
export interface GridInstanceSet {
  layout: "grid";
  /** The extents of one cell. */
  cellSize: Vec3Like;
  /** The filled cells, as x, y, z triples of integers. */
  cells: ArrayLike<number>;
}

/** Copies of the entity's collider shape, or of a unit box. */
export interface FreeInstanceSet {
  layout: "free";
  /** Where each copy is, in the entity's frame. */
  instances: readonly Transform[];
}

/** Many copies of one shape as one static collider, with the material and layers of the entity's collider, if any. */
export type InstanceSet = GridInstanceSet | FreeInstanceSet;

/** What drives a revolute or prismatic joint. */
export interface Motor {
  /** In radians or metres a second. */
  targetVelocity?: number;
  /** In radians or metres. */
  targetPosition?: number;
  /** Force or torque for each unit away from the target position. */
  stiffness?: number;
  /** Force or torque for each unit away from the target velocity. */
  damping?: number;
  /** The most force or torque that it exerts; unlimited when absent. */
  maxForce?: number;
}

/** Joins two bodies. While either is missing the joint waits. */
export interface Joint {
  type: "fixed" | "revolute" | "prismatic" | "spherical" | "spring" | "rope";
  /** The first body; this entity when absent. */
  bodyA?: Id;
  /** The second body. */
  bodyB: Id;
  /** Where the joint holds body A, in A's frame. */
  anchorA?: Vec3Like;
  /** Where the joint holds body B, in B's frame. */
  anchorB?: Vec3Like;
  /** The axis of a revolute or prismatic joint, in A's frame. @default [1, 0, 0] */
  axis?: Vec3Like;
  /** How far a revolute joint turns, in radians, or a prismatic one slides, in metres. */
  limits?: { min: number; max: number };
  motor?: Motor;
  /** A spring's length at rest. */
  restLength?: number;
  /** A spring's force for each metre of stretch. */
  stiffness?: number;
  /** A spring's force for each metre a second. */
  damping?: number;
  /** A rope's length. */
  maxDistance?: number;
  /** B's rotation relative to A at angle 0. When absent, the kernel writes the one that it finds. */
  restRotation?: QuatLike;
  /** Whether the two bodies collide with each other. @default false */
  contactsEnabled?: boolean;
}

/** Makes an entity a mover and, with `enableKcc`, a character that the controller steps. */
export interface CharacterMovement {
  /** Whether the controller governs this entity. @default false */
  enableKcc?: boolean;
  /** The walking speed, in metres a second. @default 5 */
  maxSpeed?: number;
  /** How fast the walking speed is approached, in metres a second squared. @default 50 */
  acceleration?: number;
  /** Downwards, in metres a second squared. @default 0 */
  gravity?: number;
  /** The upward speed at take-off, in metres a second. @default 5 */
  jumpSpeed?: number;
  /** Half its width; when absent, from its collider, else 0.35. */
  radius?: number;
  /** Half its height, less the radius; when absent, from its collider, else 0.55. */
  halfHeight?: number;
  /** The steepest slope that counts as floor. @default 45 */
  maxSlopeDegrees?: number;
  /** How far down a resting or falling character looks for its floor. @default 0.1 */
  floorProbeDistance?: number;
  /** Whether it stands on a floor. The kernel writes it, so that a rebuilt world continues exactly. */
  onFloor?: boolean;
  /** The tallest step that it walks up. @default 0 */
  stepHeight?: number;
  /** Makes a slope past the limit a wall. @default false */
  blockSteepSlopes?: boolean;
  /** Keeps it grounded down slopes and stairs, and over crests. @default false */
  stickToGround?: boolean;
  /** Makes no input in the air no stop, so that launches carry. @default false */
  keepAirMomentum?: boolean;
  /** Lets moving solids carry and push it. @default false */
  ridePlatforms?: boolean;
  /** Lets other characters block it. Only the server knows them: clients learn of it by reconciling. @default false */
  blockedByCharacters?: boolean;
  /** Whether it takes one empty step in a tick without input, or waits for late input. @default true */
  stepWithoutIntent?: boolean;
  /**
   * When present, the kernel skips intents whose sequence is not above it, and raises it as it applies them, so
   * repeated input does no harm. Set it to 0 for each new predictor.
   */
  lastSequence?: number;
}

/** One thing in a room: an id and any of its components. */
export interface Entity {
  id: Id;
  transform?: Transform;
  rigidBody?: RigidBody;
  collider?: Collider;
  instanceSet?: InstanceSet;
  joint?: Joint;
  /** The velocity of a character or a host-moved entity. The kernel integrates only a governed character's. */
  velocity?: Vec3Like;
  characterMovement?: CharacterMovement;
}

/** A component as the kernel returns it: vectors are objects, and every field but the `Absent` ones is filled in. */
type Filled<T, Absent extends keyof T = never> = {
  [K in keyof (Required<Omit<T, Absent>> & Pick<T, Absent>)]: K extends "rotation" | "restRotation"
    ? Quat
    : Vec3Like extends T[K & keyof T]
      ? Vec3
      : Exclude<T[K & keyof T], undefined>;
};

/** An entity as the kernel returns it: plain JSON, with its current pose and velocity, and its defaults filled in. */
export interface StoredEntity {
  id: Id;
  transform: Filled<Transform>;
  rigidBody?: Filled<RigidBody, "ccdEnabled">;
  collider?: Filled<Collider, "collidesWith">;
  instanceSet?:
    | { layout: "grid"; cellSize: Vec3; cells: number[] }
    | { layout: "free"; instances: Filled<Transform>[] };
  joint?: Filled<Joint, Exclude<keyof Joint, "type" | "bodyB" | "anchorA" | "anchorB" | "axis" | "contactsEnabled">>;
  velocity?: Vec3;
  characterMovement?: Filled<CharacterMovement, "radius" | "halfHeight" | "lastSequence">;
}

/** Changes to some fields of a component: each is replaced whole, and `null` restores its default. */
export type Patch<T> = { [K in keyof T]?: T[K] | null };

/** Changes to an instance set. `cells` applies first, then `removeCells`, then `addCells`. */
export interface InstanceSetPatch extends Patch<Omit<GridInstanceSet, "layout"> & Omit<FreeInstanceSet, "layout">> {
  /** Changing it drops the other layout's fields. */
  layout?: "grid" | "free";
  /** Cells to empty, as x, y, z triples. The cost follows the edit, not the grid. */
  removeCells?: ArrayLike<number>;
  /** Cells to fill, as x, y, z triples. The cost follows the edit, not the grid. */
  addCells?: ArrayLike<number>;
}

/** Creates an entity, or merges one level into each of its components. `null` removes a component. */
export interface EntityPatch {
  id: Id;
  /** When false, a missing entity is a correction and is not created. @default true */
  create?: boolean;
  /** Moves a kinematic body over the tick, and teleports any other. */
  transform?: Patch<Transform> | null;
  rigidBody?: Patch<RigidBody> | null;
  collider?: Patch<Collider> | null;
  instanceSet?: InstanceSetPatch | null;
  joint?: Patch<Joint> | null;
  velocity?: Vec3Like | null;
  characterMovement?: Patch<CharacterMovement> | null;
}
