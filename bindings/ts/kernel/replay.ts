import { call } from "../boundary/call.js";
import { encode, encodeBytes } from "../boundary/encode.js";
import { Op } from "../boundary/op.js";
import { handleOf } from "../boundary/resource.js";
import type { TickOutput } from "../types/tick.js";
import { forkOf, type Kernel, type LoadOptions } from "./kernel.js";
import { readTickOutput } from "./output.js";
import { KernelView } from "./view.js";

/** Plays a recording back, verifying the hash of every tick. Between ticks it can be read like a kernel. */
export class Replay extends KernelView {
  /**
   * Opens a recording at its first state.
   *
   * @param options As for `Kernel.load`. Use `"scene"` for bytes from strangers.
   */
  constructor(recording: Uint8Array | ArrayBuffer, options?: LoadOptions) {
    const reply = call(Op.ReplayOpen, 0, (to) => {
      encodeBytes(to, "recording", recording);
      encode(to, "options", options);
    });
    super("Replay", reply.number());
  }

  /** Whether the hashes are checked. They cannot be for another simulation version, or in the mode `"scene"`. */
  get verified(): boolean {
    return call(Op.ReplayVerified, selfHandle(this)).flag();
  }

  /** The last whole tick that the recording holds. */
  get lastTick(): number {
    return call(Op.ReplayLastTick, selfHandle(this)).number();
  }

  /** Whether the recording was cut off, as by a crash. It still plays up to {@link lastTick}. */
  get truncated(): boolean {
    return call(Op.ReplayTruncated, selfHandle(this)).flag();
  }

  /** Runs the next committed tick; `undefined` after the last. A hash that differs from the recorded one is an error. */
  advance(): TickOutput | undefined {
    const reply = call(Op.ReplayAdvance, selfHandle(this));
    return reply.flag() ? readTickOutput(reply) : undefined;
  }

  /** An exact, independent kernel at the current tick. */
  fork(): Kernel {
    return forkOf(this);
  }
}

function selfHandle(replay: Replay): number {
  return handleOf(replay, "", "Replay");
}
