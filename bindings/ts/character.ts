// `twinstep/character`: the character lane alone.

export { CharacterPredictor, type PredictorOptions } from "./character/predictor.js";
export { KCC_DEFAULTS, KCC_PLAYER, KCC_WALKER } from "./character/presets.js";
export { CollisionSnapshot, deriveCollisionSnapshot } from "./character/snapshot.js";
export { carryCharacter, deriveMovementParams, ownsKccGovernance, stepCharacter } from "./character/step.js";
export { type ErrorCode, PhysicsError } from "./error.js";
export { backendKind, init } from "./init.js";
export type { Sweep } from "./types/calls.js";
export type * from "./types/character.js";
export type * from "./types/entity.js";
export type { Filter, Hit, QueryShape, Ray } from "./types/query.js";
export type * from "./types/values.js";
export type * from "./types/variants.js";
export { simulationVersion } from "./version.js";
