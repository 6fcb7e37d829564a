// What running a file has brought to light.

import { messageOf } from "../boundary/describe.js";
import { counted } from "./dom.js";
import type { Opened } from "./open.js";
import type { Run, Step } from "./runs.js";

/** It runs the file's ticks once by itself, so that its verdict does not wait for the user to play them. */
export class Findings {
  /** The first of each code for each entity. */
  readonly corrections: string[] = [];
  readonly #corrected = new Set<string>();
  #run: Run | undefined;
  #ticks = 0;
  #wrongTick: number | undefined;
  #fault: string | undefined;

  constructor(private readonly opened: Opened) {
    this.#run = opened.start();
  }

  get verdict(): { text: string; isBad: boolean } {
    const { kind, hasHashes, lastTick } = this.opened;
    const ticks = counted(this.#ticks, "tick");
    const bad = (text: string) => ({ text, isBad: true });
    if (this.#wrongTick !== undefined) {
      return bad(`The hashes part at tick ${this.#wrongTick}, after ${counted(this.#ticks, "verified tick")}.`);
    }
    if (this.#fault) return bad(this.#fault);
    if (lastTick === Infinity) return { text: "", isBad: false };
    if (this.#run) return { text: `Checking… ${ticks} so far.`, isBad: false };
    if (kind !== "Recording") return { text: `${ticks} ran.`, isBad: false };
    if (hasHashes) return { text: `${ticks} verified: every hash matches.`, isBad: false };
    return bad(`${ticks} ran, but none can be verified: the recording is of another simulation version.`);
  }

  note({ output }: Step): void {
    for (const { code, entity, message } of output?.corrections ?? []) {
      const key = JSON.stringify([code, entity]);
      if (!this.#corrected.has(key)) this.corrections.push(`Tick ${output?.tick}: ${message} (${code})`);
      this.#corrected.add(key);
    }
  }

  noteFault(afterTick: number, error: unknown): void {
    this.#fault ??= `The tick after ${afterTick} cannot be run: ${messageOf(error)}`;
  }

  /** Runs some ticks, until the clock passes `deadline`. */
  work(deadline: number): void {
    for (let run = this.#run; run; run = performance.now() < deadline ? this.#run : undefined) {
      if (!this.#checkOne(run)) this.dispose();
    }
  }

  dispose(): void {
    this.#run?.view.dispose();
    this.#run = undefined;
  }

  /** Returns whether to go on. */
  #checkOne(run: Run): boolean {
    try {
      const step = run.advance();
      if (!step) return false;
      this.note(step);
      if (step.isWrongHash) this.#wrongTick = run.view.tick;
      if (step.output) this.#ticks++;
      // The corrections of a scene itself come with its first tick.
      return !step.isWrongHash && this.opened.lastTick < Infinity;
    } catch (error) {
      this.noteFault(run.view.tick, error);
      return false;
    }
  }
}
