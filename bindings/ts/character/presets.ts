// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated

import type { MovementParams } from "../types/character.js";
import type { CharacterMovement } from "../types/entity.js";

/** The parameters of an entity with no components. */
export const KCC_DEFAULTS: Readonly<MovementParams> = Object.freeze({
  maxSpeed: 5,
  acceleration: 50,
  gravity: 0,
  jumpSpeed: 5,
  maxSlopeDegrees: 45,
  floorProbeDistance: 0.1,
  stepHeight: 0,
  blockSteepSlopes: false,
  stickToGround: false,
  keepAirMomentum: false,
  ridePlatforms: false,
  blockedByCharacters: false,
  stepWithoutIntent: true,
  radius: 0.35,
  halfHeight: 0.55,
  layers: Object.freeze([]),
  collidesWith: Object.freeze([]),
});

/**
 * A person on foot, to spread into `characterMovement`: it falls, jumps, climbs stairs, keeps to the ground, rides
 * platforms and waits for late input.
 */
export const KCC_WALKER: Readonly<CharacterMovement> = Object.freeze({
  enableKcc: true,
  gravity: 20,
  jumpSpeed: 7,
  stepHeight: 0.35,
  blockSteepSlopes: true,
  stickToGround: true,
  keepAirMomentum: true,
  ridePlatforms: true,
  stepWithoutIntent: false,
});

/**
 * `KCC_WALKER` for a player to steer: a capsule of 80 kg that follows a stick, sprints, crouches, slides to a stop, and
 * pushes and is pushed.
 */
export const KCC_PLAYER: Readonly<CharacterMovement> = Object.freeze({
  enableKcc: true,
  gravity: 20,
  jumpSpeed: 7,
  stepHeight: 0.35,
  blockSteepSlopes: true,
  stickToGround: true,
  keepAirMomentum: true,
  ridePlatforms: true,
  stepWithoutIntent: false,
  shape: "capsule",
  analogMove: true,
  sprintSpeed: 8,
  crouchHalfHeight: 0.2,
  crouchSpeed: 2.5,
  deceleration: 30,
  airAcceleration: 15,
  coyoteSeconds: 0.12,
  inheritPlatformVelocity: true,
  reportGround: true,
  mass: 80,
  maxPushForce: 600,
});
