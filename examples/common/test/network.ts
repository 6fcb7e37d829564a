// A network in virtual time, for a client and a server in one process.

import type { TestContext } from "node:test";
import { MathUtils } from "three";
import { RoundTrip } from "../client/clock.ts";

/** One direction. Messages keep their order. */
class Line {
  readonly #waiting: { at: number; deliver(): void }[] = [];
  readonly #delayMs: () => number;

  constructor(delayMs: () => number) {
    this.#delayMs = delayMs;
  }

  post(deliver: () => void): void {
    this.#waiting.push({ at: performance.now() + this.#delayMs(), deliver });
  }

  drain(): void {
    while (this.#waiting[0] && this.#waiting[0].at <= performance.now()) this.#waiting.shift()?.deliver();
  }
}

export class VirtualNetwork {
  /** What `performance.now()` gives. The test moves it on. */
  now = 0;
  readonly up: Line;
  readonly down: Line;
  readonly roundTrip = new RoundTrip();

  constructor(t: TestContext, latencyMs: number, jitterMs: number) {
    // Not a mock of the test runner's, which would record each of a million calls.
    performance.now = () => this.now;
    t.after(() => Reflect.deleteProperty(performance, "now"));
    MathUtils.seededRandom(1);
    const delayMs = () => latencyMs / 2 + jitterMs * MathUtils.seededRandom();
    [this.up, this.down] = [new Line(delayMs), new Line(delayMs)];
  }

  /** Does for one millisecond what a link does: delivers what has arrived, and now and then pings. */
  serveClient(): void {
    this.down.drain();
    const sentAt = this.now;
    if (sentAt % 250 === 0) this.up.post(() => this.down.post(() => this.roundTrip.add(this.now - sentAt)));
  }
}
