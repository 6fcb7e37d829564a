// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated

import type { Vec3, Vec3Like } from "./values.js";

/** All that a character carries from one step to the next. */
export interface CharacterState {
  /** The centre of the character. */
  position: Vec3;
  /** In metres a second. */
  velocity: Vec3;
  /** Whether it stands on a floor, and so may jump. */
  onFloor: boolean;
}

/** Any object with a character's state, such as an entry of a tick's `characters` or a Colyseus schema. */
export interface CharacterStateLike {
  /** The centre of the character. */
  position: Vec3Like;
  /** In metres a second. */
  velocity: Vec3Like;
  /** Whether it stands on a floor, and so may jump. */
  onFloor: boolean;
}

/** What a player asks for in one step. */
export interface Intent {
  /**
   * An upward acceleration against gravity, in metres a second squared.
   * @default 0
   */
  buoyancy?: number;
  /**
   * Jumps, if the character is on a floor.
   * @default false
   */
  lift?: boolean;
  /** The direction to walk in. Its length does not count. */
  move?: {
    x: number;
    z: number;
  };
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
}

/** What a predictor made of the server's state. */
export interface Reconciliation {
  /** Whether the server's state differed from the prediction in any way. */
  corrected: boolean;
  /** The present position as it was predicted, less the present position after the replay. */
  error: Vec3;
}
