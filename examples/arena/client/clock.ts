// Time, in ticks.

import { MathUtils } from "three";
import { TICK_RATE_HZ } from "../shared/level.ts";

export const toTicks = (milliseconds: number) => (milliseconds * TICK_RATE_HZ) / 1000;

/** An error of more ticks than this is jumped over. */
const JUMP_TICKS = 15;

/** Follows a noisy target by running a little fast or slow, so that nothing on the screen stutters. */
export class Clock {
  #tick: number;
  #error = 0;
  #readAt = performance.now();

  constructor(tick: number) {
    this.#tick = tick;
  }

  now(): number {
    const time = performance.now();
    const elapsed = toTicks(time - this.#readAt);
    const share = this.#error * (1 - Math.exp(-elapsed / 15));
    const correction = MathUtils.clamp(share, -0.2 * elapsed, 0.2 * elapsed);
    this.#readAt = time;
    this.#error -= correction;
    this.#tick += elapsed + correction;
    return this.#tick;
  }

  /** Says what it should read at this moment. */
  steer(target: number): void {
    this.#error = target - this.now();
    if (Math.abs(this.#error) > JUMP_TICKS) [this.#tick, this.#error] = [target, 0];
  }
}

/** The round trip's mean and its mean deviation, in milliseconds. */
export class RoundTrip {
  mean = 0;
  deviation = 0;
  #isFirst = true;

  add(sample: number): void {
    if (this.#isFirst) [this.mean, this.#isFirst] = [sample, false];
    this.deviation += (Math.abs(sample - this.mean) - this.deviation) / 8;
    this.mean += (sample - this.mean) / 4;
  }
}
