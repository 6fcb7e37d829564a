// One person's controls, from their arrival to their tick.

import { z } from "zod";
import { TICK_RATE_HZ } from "../shared/pitch.ts";
import { type Controls, type Input, MAX_TICKS_AHEAD, PARKED } from "../shared/protocol.ts";

const axis = z.number().min(-1).max(1);
export const InputMessage: z.ZodType<Input, Input> = z.object({
  tick: z.int(),
  throttle: axis,
  steer: axis,
  brake: axis.min(0),
});

export class Driver {
  readonly id: string;
  readonly name: string;
  readonly #waiting: Input[] = [];
  #controls = PARKED;
  #heardAt = 0;

  constructor(id: string, name: string) {
    this.id = id;
    this.name = name;
  }

  push(input: Input): void {
    if (this.#waiting.push(input) > 2 * MAX_TICKS_AHEAD) this.#waiting.shift();
  }

  /** A late input counts from now on. Until it comes the last one is repeated, but for no more than a second. */
  controlsAt(tick: number): Controls {
    while (this.#waiting[0] && this.#waiting[0].tick <= tick) {
      const { throttle, steer, brake } = this.#waiting[0];
      [this.#controls, this.#heardAt] = [{ throttle, steer, brake }, tick];
      this.#waiting.shift();
    }
    return tick - this.#heardAt > TICK_RATE_HZ ? PARKED : this.#controls;
  }
}
