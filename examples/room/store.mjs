// Stands in for a database: a scene, and a log of each tick's changes, as JSON.

import { setImmediate } from "node:timers/promises";
import { applyChanges } from "twinstep";

export class Store {
  #scene;
  #log = [];
  #writes = 0;
  #failingWrite;

  /** Refuses the write with the number `failingWrite`. */
  constructor({ failingWrite }) {
    this.#failingWrite = failingWrite;
  }

  async create(scene) {
    await setImmediate();
    this.#scene = JSON.stringify(scene);
  }

  async append(changes) {
    await setImmediate();
    if (++this.#writes === this.#failingWrite) throw new Error("the store refused the write");
    this.#log.push(JSON.stringify(changes));
  }

  /** The scene that a server would restart from. */
  async load() {
    await setImmediate();
    return this.#log.reduce((scene, changes) => applyChanges(scene, JSON.parse(changes)), JSON.parse(this.#scene));
  }
}
