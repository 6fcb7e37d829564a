// The player's own character, run ahead of the server.

import {
  CharacterPredictor,
  type CollisionSnapshot,
  deriveCollisionSnapshot,
  deriveMovementParams,
  type Entity,
  type Intent,
} from "twinstep/character";
import { character, lift, SCENERY, TICK_RATE_HZ, wall } from "../shared/level.ts";
import { MAX_INPUTS_IN_FLIGHT, type PlayerFrame } from "../shared/protocol.ts";

export class Prediction {
  readonly predictor: CharacterPredictor;
  snapshot: CollisionSnapshot;
  /** The tick of the latest step. */
  tick: number;
  /** The server's latest word on this character. */
  authority: PlayerFrame;
  mispredictions = 0;
  /** How far the latest one was out, in metres. */
  lastError = 0;
  #sequence = 0;
  #changedWall: Entity[] = [];

  constructor(me: PlayerFrame, tick: number, cells: number[]) {
    this.snapshot = deriveCollisionSnapshot([...SCENERY, wall(cells), lift(tick)]);
    const params = deriveMovementParams(character(me.id, me.position));
    this.predictor = new CharacterPredictor({ state: me, params, snapshot: this.snapshot, tickRateHz: TICK_RATE_HZ });
    // The launch pad's correction is a few metres, and should be eased. A respawn's should not.
    this.predictor.setEasing(0.07, 7);
    this.tick = tick;
    this.authority = me;
  }

  get inFlight(): number {
    return this.#sequence - this.authority.sequence;
  }

  get canStep(): boolean {
    return this.inFlight < MAX_INPUTS_IN_FLIGHT;
  }

  /** Takes the step of `tick` against that tick's solids, and returns its sequence. */
  step(tick: number, intent: Intent): number {
    const before = this.snapshot;
    this.snapshot = before.with({ set: [lift(tick), ...this.#changedWall.splice(0)] });
    before.dispose();
    this.tick = tick;
    this.#sequence = this.predictor.predict(intent, this.snapshot);
    return this.#sequence;
  }

  setWall(cells: number[]): void {
    this.#changedWall = [wall(cells)];
  }

  reconcile(me: PlayerFrame): void {
    // While an input is late the lift goes on carrying the character, which the steps to come have predicted already.
    const isNews = me.sequence > this.authority.sequence;
    this.authority = me;
    if (!isNews) return;
    const { corrected, error } = this.predictor.reconcile(me.sequence, me);
    if (!corrected) return;
    this.mispredictions++;
    this.lastError = Math.hypot(error.x, error.y, error.z);
  }

  dispose(): void {
    this.predictor.dispose();
    this.snapshot.dispose();
  }
}
