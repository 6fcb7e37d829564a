// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated

import type { Id, Patch, Quat, QuatLike, Vec3, Vec3Like } from "./values.js";

/** An entity's place in the world. */
export interface Transform {
  /**
   * The origin of its shape and its body, in metres.
   * @default [0, 0, 0]
   */
  position?: Vec3Like;
  /**
   * The rotation about that origin.
   * @default [0, 0, 0, 1]
   */
  rotation?: QuatLike;
  /**
   * Multiplies the collider's size and a mesh's vertices. A negative one mirrors. It may not make a round
   * shape oval.
   * @default [1, 1, 1]
   */
  scale?: Vec3Like;
}

/** Makes an entity a body of the rigid lane. */
export interface RigidBody {
  /**
   * How fast the angular velocity decays, per second.
   * @default 0
   */
  angularDamping?: number;
  /**
   * In radians a second about the world axes.
   * @default [0, 0, 0]
   */
  angularVelocity?: Vec3Like;
  /**
   * Who moves the body. Changing it recreates the body, which keeps its pose, velocity and joints.
   * - `"static"`: Nobody; a new transform teleports it.
   * - `"kinematic"`: The host: it travels to each new transform over the tick, pushing dynamic bodies aside.
   * - `"dynamic"`: The solver.
   * @default "dynamic"
   */
  bodyType?: "static" | "kinematic" | "dynamic";
  /**
   * Whether the body's motion is swept, so that it passes through nothing. When absent, only a dynamic body's
   * is. A static body with it stops even the bodies that opted out.
   */
  ccdEnabled?: boolean;
  /**
   * In the body's frame, unscaled. When absent, the solid's centroid for the inertia `"shape"`, and else the
   * origin.
   */
  centerOfMass?: Vec3Like;
  /**
   * Multiplies the room's gravity.
   * @default 1
   */
  gravityScale?: number;
  /** How hard it is to turn: `"mass"`, `"shape"`, or its principal moments in kg·m². The room's when absent. */
  inertia?: "mass" | "shape" | Vec3Like;
  /** The axes of those principal moments, in the body's frame. It counts only beside them. */
  inertiaRotation?: QuatLike;
  /**
   * How fast the linear velocity decays, per second.
   * @default 0
   */
  linearDamping?: number;
  /**
   * Of the centre of mass, in metres a second. The kernel derives a kinematic body's from its last move.
   * @default [0, 0, 0]
   */
  linearVelocity?: Vec3Like;
  /**
   * The world axes that the body cannot turn about.
   * @default false
   */
  lockRotations?: boolean | readonly boolean[];
  /**
   * The world axes that the body cannot move along.
   * @default false
   */
  lockTranslations?: boolean | readonly boolean[];
  /**
   * In kilograms.
   * @default 1
   */
  mass?: number;
}

/** A collider's geometry, in its entity's frame. */
export type Shape =
  /** A box. */
  | {
      type: "box";
      /** From the centre to each face. */
      halfExtents: Vec3Like;
    }
  /** A ball. */
  | {
      type: "sphere";
      /** In metres. */
      radius: number;
    }
  /** A cylinder standing on Y. */
  | {
      type: "disc";
      /** In metres. */
      radius: number;
      /** From the centre to either face. */
      halfHeight: number;
    }
  /** A capsule standing on Y. */
  | {
      type: "capsule";
      /** In metres. */
      radius: number;
      /** From the centre to where either cap begins. */
      halfHeight: number;
    }
  /** Two-sided triangles, for static bodies, and with `moving` for kinematic ones too. */
  | {
      type: "mesh";
      /** x, y and z of each vertex. */
      vertices: ArrayLike<number>;
      /** Three vertices for each triangle. When absent, every three vertices are one. */
      indices?: ArrayLike<number>;
      /** Lets a kinematic body have it too. */
      moving?: boolean;
    }
  /** The convex hull of some points. */
  | {
      type: "convex";
      /** x, y and z of each point, in any order, inner ones too. They must span a volume. */
      vertices: ArrayLike<number>;
    }
  /** Several shapes that move as one. */
  | {
      type: "compound";
      /** At least one, and none of them a compound. */
      parts: readonly Part[];
    }
  /** Two-sided terrain, for static bodies only. */
  | {
      type: "heightfield";
      /** How many samples there are along z. */
      rows: number;
      /** How many samples there are along x. */
      columns: number;
      /** From one sample to the next, in metres. */
      spacing: number;
      /** Row by row, from -x and -z. The field is centred on its entity. */
      heights: ArrayLike<number>;
      /** The row and the column of each cell to leave out. */
      holes?: ArrayLike<number>;
    }
  /** A shape whose extents are in `size`. */
  | "box" | "sphere" | "disc" | "capsule";

/** One shape of a compound. Where it leaves out a field of a collider, its collider's holds. */
export interface Part {
  /** Any shape but a compound. */
  shape: Shape;
  /**
   * What characters sweep in place of a round shape. A box keeps its rotation either way.
   * - `"bounds"`: An axis-aligned box: a box without its rotation, or a round shape's world bounds.
   * - `"exact"`: The shape itself, as triangles.
   */
  characterShape?: "bounds" | "exact";
  /** The layers that it meets. */
  collidesWith?: readonly string[];
  /**
   * Whether it blocks, senses or does neither.
   * - `"solid"`: It blocks, and reports contacts.
   * - `"trigger"`: It blocks nothing, and reports what enters and leaves it.
   * - `"none"`: It takes no part at all.
   */
  collision?: "solid" | "trigger" | "none";
  /** Clamped to 0 to 1. */
  friction?: number;
  /**
   * How its friction and another's combine.
   * - `"average"`: The mean.
   * - `"min"`: The smaller.
   * - `"multiply"`: The product.
   * - `"max"`: The larger.
   */
  frictionCombine?: "average" | "min" | "multiply" | "max";
  /** Reports each blow on it at this closing speed or more. */
  impactSpeed?: number;
  /** The layers that it is on. */
  layers?: readonly string[];
  /** Where it is, in its entity's frame; at the origin when absent. */
  position?: Vec3Like;
  /** Clamped to 0 to 1. */
  restitution?: number;
  /**
   * How its restitution and another's combine.
   * - `"average"`: The mean.
   * - `"min"`: The smaller.
   * - `"multiply"`: The product.
   * - `"max"`: The larger.
   */
  restitutionCombine?: "average" | "min" | "multiply" | "max";
  /** How it is turned, in its entity's frame. */
  rotation?: QuatLike;
  /** The full extents of a named shape. */
  size?: Vec3Like;
  /** How fast its surface runs, in its own frame. */
  surfaceVelocity?: Vec3Like;
  /** Multiplies the acceleration of a character that stands on it. */
  traction?: number;
}

/** An entity's geometry and material. Without a rigid body it is static, unless the entity is a mover. */
export interface Collider {
  /** The geometry: a name that takes its extents from `size`, or an object with its own. */
  shape: Shape;
  /**
   * What characters sweep.
   * - `"bounds"`: An axis-aligned box: a box without its rotation, or a round shape's world bounds.
   * - `"exact"`: The shape itself, as triangles.
   * @default "bounds"
   */
  characterShape?: "bounds" | "exact";
  /** The layers that it meets; `layers` when absent. An empty list means all. */
  collidesWith?: readonly string[];
  /**
   * Whether it blocks, senses or does neither.
   * - `"solid"`: It blocks, and reports contacts.
   * - `"trigger"`: It blocks nothing, and reports what enters and leaves it.
   * - `"none"`: It takes no part at all.
   * @default "solid"
   */
  collision?: "solid" | "trigger" | "none";
  /**
   * Clamped to 0 to 1. A pair combines its two by `frictionCombine`.
   * @default 0.5
   */
  friction?: number;
  /**
   * How its friction and another's combine; by their mean when absent.
   * - `"average"`: The mean.
   * - `"min"`: The smaller.
   * - `"multiply"`: The product.
   * - `"max"`: The larger.
   */
  frictionCombine?: "average" | "min" | "multiply" | "max";
  /** Reports each blow on it at this closing speed or more, in metres a second, in a tick's `impacts`. */
  impactSpeed?: number;
  /**
   * The layers that it is on. An empty list means all.
   * @default []
   */
  layers?: readonly string[];
  /**
   * Clamped to 0 to 1. A pair combines its two by `restitutionCombine`.
   * @default 0
   */
  restitution?: number;
  /**
   * How its restitution and another's combine; by their mean when absent.
   * - `"average"`: The mean.
   * - `"min"`: The smaller.
   * - `"multiply"`: The product.
   * - `"max"`: The larger.
   */
  restitutionCombine?: "average" | "min" | "multiply" | "max";
  /**
   * The full extents of a named shape. Round ones take x as their diameter, and y as their whole height.
   * @default [1, 1, 1]
   */
  size?: Vec3Like;
  /**
   * Makes it a belt: how fast its surface runs, in its own frame. It carries bodies by friction, and
   * characters that have `ridePlatforms`.
   */
  surfaceVelocity?: Vec3Like;
  /** Multiplies the acceleration of a character that stands on it; 1 when absent. */
  traction?: number;
}

/**
 * Many copies of one shape as one static collider, with the material and layers of the entity's collider,
 * if any.
 */
export type InstanceSet =
  /** Boxes on a grid. Cell (i, j, k) spans from i to i + 1 cell sizes on x, and so on, in the entity's frame. */
  | {
      layout: "grid";
      /** The extents of one cell. */
      cellSize: Vec3Like;
      /** The filled cells. */
      cells: ArrayLike<number>;
    }
  /** Copies of the entity's collider shape, or of a unit box. */
  | {
      layout: "free";
      /** Where each copy is, in the entity's frame. */
      instances: readonly Transform[];
    };

/**
 * What drives a joint. With neither `stiffness` nor `damping` it follows its target closely whatever the
 * mass.
 */
export interface Motor {
  /** Force or torque for each unit away from the target velocity. */
  damping?: number;
  /** The most force or torque that it exerts; unlimited when absent. */
  maxForce?: number;
  /** Force or torque for each unit away from the target position. */
  stiffness?: number;
  /** In radians or metres. */
  targetPosition?: number;
  /** In radians or metres a second. */
  targetVelocity?: number;
}

/** An axis of a generic joint that is not locked. */
export type JointAxis =
  /** Without limits or a motor. */
  | "free"
  /** With limits, a motor, or both. */
  | {
      /** In metres or radians. */
      limits?: {
        /** The least angle or offset. */
        min: number;
        /** The greatest angle or offset. */
        max: number;
      };
      /** What drives it. */
      motor?: Motor;
    };

/** The slides and turns that a generic joint allows. One that is absent is locked. */
export interface JointAxes {
  /**
   * The turn about x.
   * - `"free"`: Without limits or a motor.
   */
  turnX?: JointAxis;
  /**
   * The turn about y.
   * - `"free"`: Without limits or a motor.
   */
  turnY?: JointAxis;
  /**
   * The turn about z.
   * - `"free"`: Without limits or a motor.
   */
  turnZ?: JointAxis;
  /**
   * The slide along x.
   * - `"free"`: Without limits or a motor.
   */
  x?: JointAxis;
  /**
   * The slide along y.
   * - `"free"`: Without limits or a motor.
   */
  y?: JointAxis;
  /**
   * The slide along z.
   * - `"free"`: Without limits or a motor.
   */
  z?: JointAxis;
}

/** Joins two bodies. While either is missing the joint waits, and takes hold again when both exist. */
export interface Joint {
  /**
   * What the joint allows.
   * - `"fixed"`: Nothing: they move as one.
   * - `"revolute"`: Turn about the axis, like a hinge.
   * - `"prismatic"`: Slide along the axis.
   * - `"spherical"`: Turn freely about the anchors.
   * - `"spring"`: Anything, while a spring pulls the anchors to its rest length.
   * - `"rope"`: Anything that keeps the anchors within a distance.
   * - `"cone"`: Swing within a cone about the axis and twist about it, like a shoulder or a neck.
   * - `"generic"`: What `axes` frees, and nothing else.
   */
  type: "fixed" | "revolute" | "prismatic" | "spherical" | "spring" | "rope" | "cone" | "generic";
  /** The second body. */
  bodyB: Id;
  /**
   * Where the joint holds body A, in A's frame.
   * @default [0, 0, 0]
   */
  anchorA?: Vec3Like;
  /**
   * Where the joint holds body B, in B's frame.
   * @default [0, 0, 0]
   */
  anchorB?: Vec3Like;
  /** The slides and turns that a generic joint allows. The rest are locked. */
  axes?: JointAxes;
  /**
   * The axis of a revolute, prismatic or cone joint, in A's frame. Any length but zero.
   * @default [1, 0, 0]
   */
  axis?: Vec3Like;
  /** The first body; this entity when absent. */
  bodyA?: Id;
  /** The joint breaks when it carries more force than this, in newtons. */
  breakForce?: number;
  /** The joint breaks when it carries more torque than this about its anchor, in newton metres. */
  breakTorque?: number;
  /**
   * Whether the two bodies collide with each other.
   * @default false
   */
  contactsEnabled?: boolean;
  /** A spring's force for each metre a second; 0 when absent. */
  damping?: number;
  /** The x, y and z of a generic joint, in A's frame; A's own when absent. */
  frame?: QuatLike;
  /** How far a revolute joint turns, in radians, or a prismatic one slides, in metres. */
  limits?: {
    /** The least angle or offset. */
    min: number;
    /** The greatest angle or offset. */
    max: number;
  };
  /** A rope's length. A rope needs it. */
  maxDistance?: number;
  /** Drives a revolute or prismatic joint. */
  motor?: Motor;
  /** A spring's length at rest; 0 when absent. */
  restLength?: number;
  /**
   * B's rotation relative to A at angle 0. When absent, the kernel writes the one it finds as a joint that
   * holds any rotation takes hold.
   */
  restRotation?: QuatLike;
  /** A spring's force for each metre of stretch; 0 when absent. */
  stiffness?: number;
  /** How far a cone lets B lean away from the axis, in radians up to π. A cone needs it. */
  swingAngle?: number;
  /** How far a cone lets B turn about the axis, in radians; freely when absent. */
  twist?: {
    /** The least angle or offset. */
    min: number;
    /** The greatest angle or offset. */
    max: number;
  };
}

/** One wheel of a vehicle: a ray that points down the body's Y, with a spring and a tyre. */
export interface Wheel {
  /**
   * The top of its suspension, in the body's frame, unscaled. Its centre is there when the spring is fully
   * compressed.
   */
  position: Vec3Like;
  /** In metres. */
  radius: number;
  /** In newton seconds a metre. Half of critical damping when absent. */
  damping?: number;
  /**
   * Whether the engine turns it.
   * @default false
   */
  driven?: boolean;
  /**
   * The tyre's coefficient of friction on ordinary ground.
   * @default 1.2
   */
  grip?: number;
  /**
   * Whether the steering turns it.
   * @default false
   */
  steers?: boolean;
  /** In newtons a metre. When absent, its share of the weight compresses the spring by a third. */
  stiffness?: number;
  /** How far its centre hangs below `position` without a load, in metres. Its radius when absent. */
  suspensionLength?: number;
}

/** Puts a dynamic body on wheels. Its front is +Z, and its top +Y. */
export interface Vehicle {
  /** From 1 to 32. */
  wheels: readonly Wheel[];
  /** Of all wheels together, in newtons. The weight when absent. */
  maxBrakeForce?: number;
  /** Of all driven wheels together, in newtons. 0.6 of the weight when absent. */
  maxEngineForce?: number;
  /**
   * The speed past which the engine gives nothing, in metres a second. In reverse it is 0.4 of this.
   * @default 40
   */
  maxSpeed?: number;
  /**
   * The steering's lock. At speed it turns only as far as the tyres can follow.
   * @default 35
   */
  maxSteerDegrees?: number;
  /**
   * Where the steering stands, from -1 to 1. The kernel moves it towards each tick's `steer`.
   * @default 0
   */
  steering?: number;
  /**
   * How far each wheel has rolled, in radians. The kernel keeps it, with one number for each wheel.
   * @default []
   */
  wheelRotations?: ArrayLike<number>;
}

/** Makes an entity a mover and, with `enableKcc`, a character that the controller steps. */
export interface CharacterMovement {
  /**
   * How fast the walking speed is approached, in metres a second squared.
   * @default 50
   */
  acceleration?: number;
  /** How fast it steers in the air, where it then never brakes along `move`; `acceleration` when absent. */
  airAcceleration?: number;
  /** How much of its `coyoteSeconds` is used up. The kernel writes it, like `onFloor`. */
  airSeconds?: number;
  /** Lets the length of `move`, up to 1, scale the speed. */
  analogMove?: boolean;
  /**
   * Makes a slope past the limit a wall.
   * @default false
   */
  blockSteepSlopes?: boolean;
  /**
   * Lets other characters block it. Only the server knows them, so clients learn of it by reconciling.
   * @default false
   */
  blockedByCharacters?: boolean;
  /** For how long after walking off a floor it may still jump. */
  coyoteSeconds?: number;
  /** The half height while it crouches. When absent it cannot crouch. */
  crouchHalfHeight?: number;
  /** The speed while it crouches, in metres a second; `maxSpeed` when absent. */
  crouchSpeed?: number;
  /** Whether it crouches. The kernel writes it, like `onFloor`. */
  crouched?: boolean;
  /** How fast it loses the speed that its input does not ask for. When absent, no input stops it at once. */
  deceleration?: number;
  /**
   * Whether the controller governs this entity. Nothing else decides it.
   * @default false
   */
  enableKcc?: boolean;
  /**
   * How far down a resting or falling character looks for its floor, in metres.
   * @default 0.1
   */
  floorProbeDistance?: number;
  /**
   * Downwards, in metres a second squared. At 0 the character does not fall.
   * @default 0
   */
  gravity?: number;
  /** Half its height, less the radius; when absent, from its collider, else 0.55. */
  halfHeight?: number;
  /** Lets it keep the velocity of a platform or a belt that it leaves. */
  inheritPlatformVelocity?: boolean;
  /**
   * The upward speed at take-off, in metres a second.
   * @default 5
   */
  jumpSpeed?: number;
  /**
   * Keeps its horizontal speed in the air while it has no input, so that launches carry.
   * @default false
   */
  keepAirMomentum?: boolean;
  /**
   * When present, the kernel skips intents whose sequence is not above it, and raises it as it applies them,
   * so repeated input does no harm. Set it to 0 for each new predictor.
   */
  lastSequence?: number;
  /** In kilograms. With it, dynamic bodies and other such characters act on it, and it acts on them. */
  mass?: number;
  /** The most force with which it pushes, in newtons; 10 for each kilogram of its `mass` when absent. */
  maxPushForce?: number;
  /**
   * The steepest slope that counts as floor.
   * @default 45
   */
  maxSlopeDegrees?: number;
  /**
   * The walking speed, in metres a second.
   * @default 5
   */
  maxSpeed?: number;
  /**
   * Whether it stands on a floor. The kernel writes it, so that a rebuilt world continues exactly.
   * @default false
   */
  onFloor?: boolean;
  /** Half its width; when absent, from its collider, else 0.35. */
  radius?: number;
  /** Adds `ground` to its state. */
  reportGround?: boolean;
  /**
   * Lets moving solids carry and push it.
   * @default false
   */
  ridePlatforms?: boolean;
  /**
   * What the controller sweeps; a box when absent.
   * - `"box"`: A box on the world's axes, which meets each solid's `characterShape`.
   * - `"capsule"`: An upright capsule, which meets each solid's true shape.
   */
  shape?: "box" | "capsule";
  /** The speed while the intent has `sprint`, in metres a second. */
  sprintSpeed?: number;
  /**
   * The tallest step that it walks up, in metres.
   * @default 0
   */
  stepHeight?: number;
  /**
   * Whether the kernel gives it one empty step in a tick without input. When false it waits for late input.
   * @default true
   */
  stepWithoutIntent?: boolean;
  /**
   * Keeps it grounded down slopes and stairs, and over crests.
   * @default false
   */
  stickToGround?: boolean;
}

/** One thing in a room: an id and any of its components. */
export interface Entity {
  /** The host's name for it. */
  id: Id;
  /** Its tuning as a character. */
  characterMovement?: CharacterMovement;
  /** Its geometry and material. */
  collider?: Collider;
  /** Many copies of a shape, which take the collider's place. */
  instanceSet?: InstanceSet;
  /** A joint between two bodies. */
  joint?: Joint;
  /** Its body in the rigid lane. */
  rigidBody?: RigidBody;
  /** Where it is. */
  transform?: Transform;
  /** Its wheels, on a dynamic body. */
  vehicle?: Vehicle;
  /** The velocity of a character or a host-moved entity. The kernel integrates only a governed character's. */
  velocity?: Vec3Like;
}

/** An entity as the kernel returns it: plain JSON, with its current pose and velocity, and its defaults. */
export interface StoredEntity {
  /** The host's name for it. */
  id: Id;
  /** Where it is. */
  transform: {
    /** The origin of its shape and its body, in metres. */
    position: Vec3;
    /** The rotation about that origin. */
    rotation: Quat;
    /**
     * Multiplies the collider's size and a mesh's vertices. A negative one mirrors. It may not make a round
     * shape oval.
     */
    scale: Vec3;
  };
  /** Its tuning as a character. */
  characterMovement?: {
    /** Whether the controller governs this entity. Nothing else decides it. */
    enableKcc: boolean;
    /** The walking speed, in metres a second. */
    maxSpeed: number;
    /** How fast the walking speed is approached, in metres a second squared. */
    acceleration: number;
    /** Downwards, in metres a second squared. At 0 the character does not fall. */
    gravity: number;
    /** The upward speed at take-off, in metres a second. */
    jumpSpeed: number;
    /** The steepest slope that counts as floor. */
    maxSlopeDegrees: number;
    /** How far down a resting or falling character looks for its floor, in metres. */
    floorProbeDistance: number;
    /** Whether it stands on a floor. The kernel writes it, so that a rebuilt world continues exactly. */
    onFloor: boolean;
    /** The tallest step that it walks up, in metres. */
    stepHeight: number;
    /** Makes a slope past the limit a wall. */
    blockSteepSlopes: boolean;
    /** Keeps it grounded down slopes and stairs, and over crests. */
    stickToGround: boolean;
    /** Keeps its horizontal speed in the air while it has no input, so that launches carry. */
    keepAirMomentum: boolean;
    /** Lets moving solids carry and push it. */
    ridePlatforms: boolean;
    /** Lets other characters block it. Only the server knows them, so clients learn of it by reconciling. */
    blockedByCharacters: boolean;
    /** Whether the kernel gives it one empty step in a tick without input. When false it waits for late input. */
    stepWithoutIntent: boolean;
    /** How fast it steers in the air, where it then never brakes along `move`; `acceleration` when absent. */
    airAcceleration?: number;
    /** How much of its `coyoteSeconds` is used up. The kernel writes it, like `onFloor`. */
    airSeconds?: number;
    /** Lets the length of `move`, up to 1, scale the speed. */
    analogMove?: boolean;
    /** For how long after walking off a floor it may still jump. */
    coyoteSeconds?: number;
    /** The half height while it crouches. When absent it cannot crouch. */
    crouchHalfHeight?: number;
    /** The speed while it crouches, in metres a second; `maxSpeed` when absent. */
    crouchSpeed?: number;
    /** Whether it crouches. The kernel writes it, like `onFloor`. */
    crouched?: boolean;
    /** How fast it loses the speed that its input does not ask for. When absent, no input stops it at once. */
    deceleration?: number;
    /** Half its height, less the radius; when absent, from its collider, else 0.55. */
    halfHeight?: number;
    /** Lets it keep the velocity of a platform or a belt that it leaves. */
    inheritPlatformVelocity?: boolean;
    /**
     * When present, the kernel skips intents whose sequence is not above it, and raises it as it applies them,
     * so repeated input does no harm. Set it to 0 for each new predictor.
     */
    lastSequence?: number;
    /** In kilograms. With it, dynamic bodies and other such characters act on it, and it acts on them. */
    mass?: number;
    /** The most force with which it pushes, in newtons; 10 for each kilogram of its `mass` when absent. */
    maxPushForce?: number;
    /** Half its width; when absent, from its collider, else 0.35. */
    radius?: number;
    /** Adds `ground` to its state. */
    reportGround?: boolean;
    /**
     * What the controller sweeps; a box when absent.
     * - `"box"`: A box on the world's axes, which meets each solid's `characterShape`.
     * - `"capsule"`: An upright capsule, which meets each solid's true shape.
     */
    shape?: "box" | "capsule";
    /** The speed while the intent has `sprint`, in metres a second. */
    sprintSpeed?: number;
  };
  /** Its geometry and material. */
  collider?: {
    /** The geometry: a name that takes its extents from `size`, or an object with its own. */
    shape: Shape;
    /** The full extents of a named shape. Round ones take x as their diameter, and y as their whole height. */
    size: Vec3;
    /**
     * Whether it blocks, senses or does neither.
     * - `"solid"`: It blocks, and reports contacts.
     * - `"trigger"`: It blocks nothing, and reports what enters and leaves it.
     * - `"none"`: It takes no part at all.
     */
    collision: "solid" | "trigger" | "none";
    /** The layers that it is on. An empty list means all. */
    layers: readonly string[];
    /** Clamped to 0 to 1. A pair combines its two by `frictionCombine`. */
    friction: number;
    /** Clamped to 0 to 1. A pair combines its two by `restitutionCombine`. */
    restitution: number;
    /**
     * What characters sweep.
     * - `"bounds"`: An axis-aligned box: a box without its rotation, or a round shape's world bounds.
     * - `"exact"`: The shape itself, as triangles.
     */
    characterShape: "bounds" | "exact";
    /** The layers that it meets; `layers` when absent. An empty list means all. */
    collidesWith?: readonly string[];
    /**
     * How its friction and another's combine; by their mean when absent.
     * - `"average"`: The mean.
     * - `"min"`: The smaller.
     * - `"multiply"`: The product.
     * - `"max"`: The larger.
     */
    frictionCombine?: "average" | "min" | "multiply" | "max";
    /** Reports each blow on it at this closing speed or more, in metres a second, in a tick's `impacts`. */
    impactSpeed?: number;
    /**
     * How its restitution and another's combine; by their mean when absent.
     * - `"average"`: The mean.
     * - `"min"`: The smaller.
     * - `"multiply"`: The product.
     * - `"max"`: The larger.
     */
    restitutionCombine?: "average" | "min" | "multiply" | "max";
    /**
     * Makes it a belt: how fast its surface runs, in its own frame. It carries bodies by friction, and
     * characters that have `ridePlatforms`.
     */
    surfaceVelocity?: Vec3;
    /** Multiplies the acceleration of a character that stands on it; 1 when absent. */
    traction?: number;
  };
  /** Many copies of a shape, which take the collider's place. */
  instanceSet?:
    /** Boxes on a grid. Cell (i, j, k) spans from i to i + 1 cell sizes on x, and so on, in the entity's frame. */
    | {
        layout: "grid";
        /** The extents of one cell. */
        cellSize: Vec3;
        /** The filled cells. */
        cells: number[];
      }
    /** Copies of the entity's collider shape, or of a unit box. */
    | {
        layout: "free";
        /** Where each copy is, in the entity's frame. */
        instances: {
          /** The origin of its shape and its body, in metres. */
          position: Vec3;
          /** The rotation about that origin. */
          rotation: Quat;
          /**
           * Multiplies the collider's size and a mesh's vertices. A negative one mirrors. It may not make a round
           * shape oval.
           */
          scale: Vec3;
        }[];
      };
  /** A joint between two bodies. */
  joint?: {
    /**
     * What the joint allows.
     * - `"fixed"`: Nothing: they move as one.
     * - `"revolute"`: Turn about the axis, like a hinge.
     * - `"prismatic"`: Slide along the axis.
     * - `"spherical"`: Turn freely about the anchors.
     * - `"spring"`: Anything, while a spring pulls the anchors to its rest length.
     * - `"rope"`: Anything that keeps the anchors within a distance.
     * - `"cone"`: Swing within a cone about the axis and twist about it, like a shoulder or a neck.
     * - `"generic"`: What `axes` frees, and nothing else.
     */
    type: "fixed" | "revolute" | "prismatic" | "spherical" | "spring" | "rope" | "cone" | "generic";
    /** The second body. */
    bodyB: Id;
    /** Where the joint holds body A, in A's frame. */
    anchorA: Vec3;
    /** Where the joint holds body B, in B's frame. */
    anchorB: Vec3;
    /** The axis of a revolute, prismatic or cone joint, in A's frame. Any length but zero. */
    axis: Vec3;
    /** Whether the two bodies collide with each other. */
    contactsEnabled: boolean;
    /** The slides and turns that a generic joint allows. The rest are locked. */
    axes?: JointAxes;
    /** The first body; this entity when absent. */
    bodyA?: Id;
    /** The joint breaks when it carries more force than this, in newtons. */
    breakForce?: number;
    /** The joint breaks when it carries more torque than this about its anchor, in newton metres. */
    breakTorque?: number;
    /** A spring's force for each metre a second; 0 when absent. */
    damping?: number;
    /** The x, y and z of a generic joint, in A's frame; A's own when absent. */
    frame?: Quat;
    /** How far a revolute joint turns, in radians, or a prismatic one slides, in metres. */
    limits?: {
      /** The least angle or offset. */
      min: number;
      /** The greatest angle or offset. */
      max: number;
    };
    /** A rope's length. A rope needs it. */
    maxDistance?: number;
    /** Drives a revolute or prismatic joint. */
    motor?: Motor;
    /** A spring's length at rest; 0 when absent. */
    restLength?: number;
    /**
     * B's rotation relative to A at angle 0. When absent, the kernel writes the one it finds as a joint that
     * holds any rotation takes hold.
     */
    restRotation?: Quat;
    /** A spring's force for each metre of stretch; 0 when absent. */
    stiffness?: number;
    /** How far a cone lets B lean away from the axis, in radians up to π. A cone needs it. */
    swingAngle?: number;
    /** How far a cone lets B turn about the axis, in radians; freely when absent. */
    twist?: {
      /** The least angle or offset. */
      min: number;
      /** The greatest angle or offset. */
      max: number;
    };
  };
  /** Its body in the rigid lane. */
  rigidBody?: {
    /**
     * Who moves the body. Changing it recreates the body, which keeps its pose, velocity and joints.
     * - `"static"`: Nobody; a new transform teleports it.
     * - `"kinematic"`: The host: it travels to each new transform over the tick, pushing dynamic bodies aside.
     * - `"dynamic"`: The solver.
     */
    bodyType: "static" | "kinematic" | "dynamic";
    /** In kilograms. */
    mass: number;
    /** Multiplies the room's gravity. */
    gravityScale: number;
    /** How fast the linear velocity decays, per second. */
    linearDamping: number;
    /** How fast the angular velocity decays, per second. */
    angularDamping: number;
    /** The world axes that the body cannot move along. */
    lockTranslations: boolean | readonly boolean[];
    /** The world axes that the body cannot turn about. */
    lockRotations: boolean | readonly boolean[];
    /** Of the centre of mass, in metres a second. The kernel derives a kinematic body's from its last move. */
    linearVelocity: Vec3;
    /** In radians a second about the world axes. */
    angularVelocity: Vec3;
    /**
     * Whether the body's motion is swept, so that it passes through nothing. When absent, only a dynamic body's
     * is. A static body with it stops even the bodies that opted out.
     */
    ccdEnabled?: boolean;
    /**
     * In the body's frame, unscaled. When absent, the solid's centroid for the inertia `"shape"`, and else the
     * origin.
     */
    centerOfMass?: Vec3;
    /** How hard it is to turn: `"mass"`, `"shape"`, or its principal moments in kg·m². The room's when absent. */
    inertia?: "mass" | "shape" | Vec3;
    /** The axes of those principal moments, in the body's frame. It counts only beside them. */
    inertiaRotation?: Quat;
  };
  /** Its wheels, on a dynamic body. */
  vehicle?: {
    /** From 1 to 32. */
    wheels: {
      /**
       * The top of its suspension, in the body's frame, unscaled. Its centre is there when the spring is fully
       * compressed.
       */
      position: Vec3;
      /** In metres. */
      radius: number;
      /** Whether the steering turns it. */
      steers: boolean;
      /** Whether the engine turns it. */
      driven: boolean;
      /** The tyre's coefficient of friction on ordinary ground. */
      grip: number;
      /** In newton seconds a metre. Half of critical damping when absent. */
      damping?: number;
      /** In newtons a metre. When absent, its share of the weight compresses the spring by a third. */
      stiffness?: number;
      /** How far its centre hangs below `position` without a load, in metres. Its radius when absent. */
      suspensionLength?: number;
    }[];
    /** The speed past which the engine gives nothing, in metres a second. In reverse it is 0.4 of this. */
    maxSpeed: number;
    /** The steering's lock. At speed it turns only as far as the tyres can follow. */
    maxSteerDegrees: number;
    /** Where the steering stands, from -1 to 1. The kernel moves it towards each tick's `steer`. */
    steering: number;
    /** How far each wheel has rolled, in radians. The kernel keeps it, with one number for each wheel. */
    wheelRotations: number[];
    /** Of all wheels together, in newtons. The weight when absent. */
    maxBrakeForce?: number;
    /** Of all driven wheels together, in newtons. 0.6 of the weight when absent. */
    maxEngineForce?: number;
  };
  /** The velocity of a character or a host-moved entity. The kernel integrates only a governed character's. */
  velocity?: Vec3;
}

/**
 * Changes to an `InstanceSet`. `cells` or `instances` applies first, then what is removed, then what is
 * added.
 */
export interface InstanceSetPatch {
  /** Cells to fill, at a cost that follows the edit and not the grid. */
  addCells?: ArrayLike<number>;
  /** Instances to put at the end of the list. */
  addInstances?: readonly Transform[];
  /** The extents of one grid cell. */
  cellSize?: Vec3Like | null;
  /** Replaces all of a grid's cells. */
  cells?: ArrayLike<number> | null;
  /** Replaces all of a free set's instances. */
  instances?: readonly Transform[] | null;
  /**
   * A grid or a free set. Changing it drops the other layout's fields.
   * - `"grid"`: In the cells of a grid.
   * - `"free"`: Each by its own transform.
   */
  layout?: InstanceSet["layout"];
  /** Cells to empty, at a cost that follows the edit and not the grid. */
  removeCells?: ArrayLike<number>;
  /** The indices of instances to remove. The others keep their order. */
  removeInstances?: ArrayLike<number>;
}

/** Creates an entity, or merges one level into each of its components. `null` removes a component. */
export interface EntityPatch {
  /** The entity to change. */
  id: Id;
  /** Its tuning as a character. */
  characterMovement?: Patch<CharacterMovement> | null;
  /** Its geometry and material. */
  collider?: Patch<Collider> | null;
  /**
   * Whether a missing entity is created. When false, a missing one is a correction.
   * @default true
   */
  create?: boolean;
  /** Its instance set, or some cells of its grid. */
  instanceSet?: InstanceSetPatch | null;
  /** Its joint. */
  joint?: Patch<Joint> | null;
  /** Its body in the rigid lane. */
  rigidBody?: Patch<RigidBody> | null;
  /** Moves a kinematic body over the tick, and teleports any other. */
  transform?: Patch<Transform> | null;
  /** Its wheels. */
  vehicle?: Patch<Vehicle> | null;
  /** Its velocity as a mover. */
  velocity?: Vec3Like | null;
}
