// One connection's inputs, from their arrival to their tick.

import { z } from "zod";
import { type Input, MAX_INPUTS_IN_FLIGHT } from "../shared/protocol.ts";

/** The most intents that the kernel takes for one character in one tick. */
const MAX_STEPS_PER_TICK = 8;

const coordinate = z.number().min(-1e4).max(1e4);
const vector = z.object({ x: coordinate, y: coordinate, z: coordinate });

export const InputMessage: z.ZodType<Input, Input> = z.object({
  sequence: z.int().min(1),
  tick: z.int(),
  move: z.object({ x: coordinate, z: coordinate }),
  lift: z.boolean(),
  sprint: z.boolean(),
  crouch: z.boolean(),
  yaw: coordinate,
  pitch: coordinate,
  action: z
    .object({
      kind: z.enum(["fire", "grab"]),
      origin: vector,
      direction: vector.refine((v) => Math.hypot(v.x, v.y, v.z) > 1e-6),
      atTick: z.number(),
    })
    .optional(),
});

export class InputQueue {
  readonly #inputs: Input[] = [];
  /** Steps in hand. Each tick earns one, so late input can catch up but nobody can outrun the clock. */
  #credit = 1;

  push(input: Input): void {
    if (this.#inputs.length < MAX_INPUTS_IN_FLIGHT) this.#inputs.push(input);
  }

  /** The inputs for this tick: its own and the late ones. They stay queued until the tick is committed. */
  due(tick: number): Input[] {
    const first = this.#inputs.slice(0, Math.min(this.#credit, MAX_STEPS_PER_TICK));
    // An action is judged from where the character stands before the tick, so it waits for the steps before it.
    const end = first.findIndex((input, i) => input.tick > tick || (i > 0 && input.action));
    return end < 0 ? first : first.slice(0, end);
  }

  committed(count: number): void {
    this.#inputs.splice(0, count);
    this.#credit = Math.min(this.#credit - count + 1, MAX_INPUTS_IN_FLIGHT);
  }
}
