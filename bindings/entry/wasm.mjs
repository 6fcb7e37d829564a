// The same objects as `require` gives.
import api from "./wasm.cjs";

export const {
  backendKind,
  carryCharacter,
  CharacterPredictor,
  CollisionSnapshot,
  deriveCollisionSnapshot,
  deriveMovementParams,
  init,
  KCC_DEFAULTS,
  KCC_PLAYER,
  KCC_WALKER,
  ownsKccGovernance,
  PhysicsError,
  simulationVersion,
  stepCharacter,
  applyChanges,
  bodyFingerprint,
  fallbackReason,
  Kernel,
  meshHashes,
  parseSceneFile,
  Replay,
  RoomFeed,
  RoomPredictor,
} = api;
