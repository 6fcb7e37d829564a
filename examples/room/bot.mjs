// A client: it moves at once by prediction, and checks that against the server's late answers.

import { CharacterPredictor, deriveMovementParams } from "twinstep";
import { pick } from "./random.mjs";

export class Bot {
  #predictor;
  #places;
  #random;
  #goal;

  sent = 0;
  acknowledged = 0;
  mispredictions = 0;

  /** `entity` is its character as the server has it, and `places` are where it may want to go. */
  constructor({ entity, snapshot, tickRateHz, places, random }) {
    this.id = entity.id;
    const state = { position: entity.transform.position, velocity: entity.velocity, onFloor: false };
    this.#predictor = new CharacterPredictor({ state, params: deriveMovementParams(entity), snapshot, tickRateHz });
    this.#places = places;
    this.#random = random;
  }

  /** Takes a step, and returns the message for the server. */
  act() {
    if (!this.#goal || this.#random() < 0.02) this.#goal = pick(this.#places, this.#random);
    const { x, z } = this.#predictor.state.position;
    const intent = { move: { x: this.#goal[0] - x, z: this.#goal[2] - z }, lift: this.#random() < 0.03 };
    this.sent = this.#predictor.predict(intent);
    return { ...intent, entity: this.id, sequence: this.sent };
  }

  /** Takes the server's report of its character. */
  receive(report) {
    this.acknowledged = report.sequence ?? 0;
    if (this.#predictor.reconcile(this.acknowledged, report).corrected) this.mispredictions++;
  }
}
