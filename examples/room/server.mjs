// The authority. Nothing is committed, and so nothing reaches a client, until the store has it.

import { Kernel } from "twinstep";

export class Server {
  /** Input that no committed tick has applied yet. */
  #intents = [];
  #commands = [];
  #store;

  /** Milliseconds that each committed tick spent in the kernel: simulating, and listing its changes for the store. */
  timings = [];

  constructor(scene, store) {
    this.kernel = new Kernel(scene);
    this.#store = store;
  }

  addIntent(intent) {
    this.#intents.push(intent);
  }

  addCommand(command) {
    this.#commands.push(command);
  }

  /** Runs one tick. Returns its `output`, or the store's `failure`, and then the next tick takes this one's input too. */
  async tick() {
    const input = { intents: [...this.#intents], commands: [...this.#commands] };
    const started = performance.now();
    const output = this.kernel.prepare(this.kernel.tick + 1, input);
    const prepared = performance.now();
    const changes = this.kernel.pendingChangesBytes();
    const listed = performance.now();

    try {
      await this.#store.append(changes);
    } catch (failure) {
      // This store knows when a write has failed. If yours may not (a time-out), first retry with the same changes.
      this.kernel.abort();
      return { failure };
    }

    const stored = performance.now();
    this.kernel.commit();
    this.timings.push({ simulate: prepared - started + performance.now() - stored, changes: listed - prepared });
    // More input may have arrived during the write.
    this.#intents.splice(0, input.intents.length);
    this.#commands.splice(0, input.commands.length);
    return { output };
  }
}
