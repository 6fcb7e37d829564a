// The player's own character, run ahead of the server.

import { Vector3 } from "three";
import {
  CharacterPredictor,
  type CollisionSnapshot,
  deriveCollisionSnapshot,
  deriveMovementParams,
  type Entity,
  type Intent,
  type Vec3,
} from "twinstep/character";
import { character, PLAYER } from "../shared/character.ts";
import { isBody, lift, TICK_RATE_HZ, wall } from "../shared/level.ts";
import { type Frame, MAX_INPUTS_IN_FLIGHT, type PlayerFrame } from "../shared/protocol.ts";

/** Further than a player sprints while a frame is on its way, plus half of the longest body. */
const NEARBY_METRES = 10;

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
  readonly #bodies: Map<string, Entity>;
  #sequence = 0;
  #changedWall: Entity[] = [];

  constructor(me: PlayerFrame, level: Entity[], frame: Frame) {
    const { tick } = frame;
    this.#bodies = new Map(level.filter(({ id }) => isBody(id)).map((body) => [String(body.id), body]));
    this.snapshot = deriveCollisionSnapshot([...level, wall(frame.wall ?? []), lift(tick)]);
    const params = deriveMovementParams(character(me.id, me.position));
    this.predictor = new CharacterPredictor({ state: me, params, snapshot: this.snapshot, tickRateHz: TICK_RATE_HZ });
    // The launch pad's correction is a few metres, and should be eased. A respawn's should not.
    this.predictor.setEasing(0.07, 7);
    this.tick = tick;
    this.authority = me;
    this.#setNearby(frame);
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

  /** Takes a frame that has every body. */
  reconcile(frame: Frame): void {
    const me = frame.players.find(({ id }) => id === this.authority.id);
    if (!me) return;
    this.#setNearby(frame);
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

  /** Tells the predictor of the other characters and the bodies, so that it stops at them and stands on them. */
  #setNearby({ players, bodies }: Frame): void {
    const here = new Vector3().copy(this.predictor.state.position);
    const isNear = ({ position }: { position: Vec3 }) => here.distanceTo(position) < NEARBY_METRES;
    const others = players
      .filter((player) => player.id !== this.authority.id && isNear(player))
      .map(({ id, position, crouched = false }) => ({
        ...character(id, position),
        characterMovement: { ...PLAYER.characterMovement, crouched },
      }));
    const loose = bodies.filter(isNear).flatMap(({ id, position, rotation }) => {
      const body = this.#bodies.get(id);
      if (!body || players.some(({ holding }) => holding === id)) return [];
      return {
        ...body,
        transform: { ...body.transform, position, rotation },
        rigidBody: { mass: body.rigidBody?.mass ?? 1 },
      };
    });
    this.predictor.setNearby([...others, ...loose]);
  }
}
