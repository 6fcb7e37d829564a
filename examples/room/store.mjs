// Stands in for a database: a scene as JSON, and a log of each tick's changes as bytes.

import { setImmediate } from "node:timers/promises";
import { Kernel } from "twinstep";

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
    this.#log.push(changes);
  }

  /** The room that a server would restart with. */
  async recover() {
    await setImmediate();
    return Kernel.recover(JSON.parse(this.#scene), this.#log);
  }
}
