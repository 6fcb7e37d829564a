// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated

import type { Id, Vec3, Vec3Like } from "./values.js";

/** All that a character carries from one step to the next. */
export interface CharacterState {
  /** The centre of the character. */
  position: Vec3;
  /** In metres a second. */
  velocity: Vec3;
  /** Whether it stands on a floor, and so may jump. */
  onFloor: boolean;
  /** With `coyoteSeconds`: how much of them is used up, by time in the air or by a jump. */
  airSeconds?: number;
  /** With `crouchHalfHeight`: whether it crouches. */
  crouched?: boolean;
  /** With `reportGround`: what it stands on. No step reads it. */
  ground?: Ground;
}

/** What a character stands on. */
export interface Ground {
  /** A solid, a dynamic body or another character. */
  entity: Id;
  /** Out of it, where they touch. It leans where a capsule stands on an edge. */
  normal: Vec3;
  /** The index of the part, in a compound. */
  part?: number;
  /** The index of the triangle, in a mesh or a heightfield. */
  triangle?: number;
}

/** Any object with a character's state, such as an entry of a tick's `characters` or a Colyseus schema. */
export interface CharacterStateLike {
  /** The centre of the character. */
  position: Vec3Like;
  /** In metres a second. */
  velocity: Vec3Like;
  /** Whether it stands on a floor, and so may jump. */
  onFloor: boolean;
  /** With `coyoteSeconds`: how much of them is used up, by time in the air or by a jump. */
  airSeconds?: number;
  /** With `crouchHalfHeight`: whether it crouches. */
  crouched?: boolean;
}

/** What a player asks for in one step. */
export interface Intent {
  /** Is added to the velocity, as by a dash or a blast. Never take it from a client. */
  addVelocity?: Vec3Like;
  /**
   * An upward acceleration against gravity, in metres a second squared.
   * @default 0
   */
  buoyancy?: number;
  /** A vertical speed in gravity's place, as on a ladder. Never take it from a client. */
  climb?: number;
  /** Crouches, if the character has a `crouchHalfHeight`. It rises again once there is room. */
  crouch?: boolean;
  /**
   * Jumps, if the character is on a floor.
   * @default false
   */
  lift?: boolean;
  /** The direction to walk in. Its length counts only with `analogMove`. */
  move?: {
    x: number;
    z: number;
  };
  /** Goes at the character's `sprintSpeed`. */
  sprint?: boolean;
}

/** Everything that a step reads about its character: tuning, size and layers, all filled in. */
export interface MovementParams {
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
  /** Half its width. */
  radius: number;
  /** Half its height, less the radius. */
  halfHeight: number;
  /** The layers that it is on. An empty list means all. */
  layers: readonly string[];
  /** The layers that it meets. An empty list means all. */
  collidesWith: readonly string[];
  /** How fast it steers in the air, where it then never brakes along `move`; `acceleration` when absent. */
  airAcceleration?: number;
  /** Lets the length of `move`, up to 1, scale the speed. */
  analogMove?: boolean;
  /** For how long after walking off a floor it may still jump. */
  coyoteSeconds?: number;
  /** The half height while it crouches. When absent it cannot crouch. */
  crouchHalfHeight?: number;
  /** The speed while it crouches, in metres a second; `maxSpeed` when absent. */
  crouchSpeed?: number;
  /** How fast it loses the speed that its input does not ask for. When absent, no input stops it at once. */
  deceleration?: number;
  /** Lets it keep the velocity of a platform or a belt that it leaves. */
  inheritPlatformVelocity?: boolean;
  /** In kilograms. With it, dynamic bodies and other such characters act on it, and it acts on them. */
  mass?: number;
  /** The most force with which it pushes, in newtons; 10 for each kilogram of its `mass` when absent. */
  maxPushForce?: number;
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
}

/** What a predictor made of the server's state. */
export interface Reconciliation {
  /** Whether the server's state differed from the prediction in any way. */
  corrected: boolean;
  /** The present position as it was predicted, less the present position after the replay. */
  error: Vec3;
}
