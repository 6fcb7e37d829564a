// Time, in ticks.

import { MathUtils } from "three";

/** A larger error than this is jumped over, once it has lasted. After a hitch, stale frames cause a brief one. */
const JUMP_MS = 400;
const JUMP_AFTER_MS = 200;
/** The time constant with which a smaller error is made up. */
const SETTLE_MS = 500;

/** Follows a noisy target by running a little fast or slow, so that nothing on the screen stutters. */
export class Clock {
  readonly #ticksPerMs: number;
  #tick: number;
  #error = 0;
  #readAt = performance.now();
  #farOutSince = Infinity;

  constructor(tick: number, tickRateHz: number) {
    this.#tick = tick;
    this.#ticksPerMs = tickRateHz / 1000;
  }

  toTicks(milliseconds: number): number {
    return milliseconds * this.#ticksPerMs;
  }

  now(): number {
    const time = performance.now();
    const elapsed = this.toTicks(time - this.#readAt);
    const share = this.#error * (1 - Math.exp(-elapsed / this.toTicks(SETTLE_MS)));
    const correction = MathUtils.clamp(share, -0.2 * elapsed, 0.2 * elapsed);
    this.#readAt = time;
    this.#error -= correction;
    this.#tick += elapsed + correction;
    return this.#tick;
  }

  /** Says what it should read at this moment. */
  steer(target: number): void {
    this.#error = target - this.now();
    this.#farOutSince =
      Math.abs(this.#error) > this.toTicks(JUMP_MS) ? Math.min(this.#farOutSince, this.#readAt) : Infinity;
    if (this.#readAt - this.#farOutSince > JUMP_AFTER_MS) [this.#tick, this.#error] = [target, 0];
  }
}

/** The latest round trips, in milliseconds. It goes by their ranks, so one hitch of the page changes nothing. */
export class RoundTrip {
  median = 0;
  /** From the first quartile to the third. */
  spread = 0;
  #samples: number[] = [];

  add(sample: number): void {
    this.#samples = [...this.#samples.slice(-8), sample];
    const sorted = this.#samples.toSorted((a, b) => a - b);
    const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
    this.median = at(0.5);
    this.spread = at(0.75) - at(0.25);
  }
}
