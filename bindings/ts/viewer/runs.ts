// A file's ticks, run forwards. Each kind of file has its own way.

import {
  type EntityPatch,
  type Kernel,
  type KernelView,
  PhysicsError,
  type Replay,
  type ScriptedTick,
  type TickOutput,
} from "../index.js";

export interface Step {
  /** Absent for a tick that was aborted, or whose hash was wrong. */
  output?: TickOutput;
  /** Whether it may have changed more than poses. */
  mayEdit: boolean;
  isWrongHash?: boolean;
}

export interface Run {
  view: KernelView & { fork(): Kernel };
  /** `undefined` after the last tick. */
  advance(): Step | undefined;
  /** An independent run from the same place. A recording has none. */
  copy?(): Run;
}

/** The patches that move a level's kinematic bodies, for a time in seconds. */
export type Animation = (seconds: number) => EntityPatch[];

export const breaksJoint = ({ events }: TickOutput): boolean => events.some(({ type }) => type === "jointBreak");

/** Runs for ever with no input of the file's. */
export function idleRun(kernel: Kernel, animation?: Animation): Run {
  return {
    view: kernel,
    advance() {
      const output = kernel.step({ set: animation?.((kernel.tick + 1) * kernel.timestep.tickInterval) ?? [] });
      return { output, mayEdit: breaksJoint(output) };
    },
    copy: () => idleRun(kernel.fork(), animation),
  };
}

export function scriptedRun(kernel: Kernel, ticks: ScriptedTick[], from = { entry: 0, repeats: 0 }): Run {
  let { entry, repeats } = from;
  return {
    view: kernel,
    advance() {
      while (repeats >= (ticks[entry]?.repeat ?? Infinity)) [entry, repeats] = [entry + 1, 0];
      const scripted = ticks[entry];
      if (!scripted) return undefined;
      const { input, abort } = scripted;
      const output = kernel.prepare(kernel.tick + 1, input);
      repeats++;
      if (abort) {
        kernel.abort();
        return { mayEdit: false };
      }
      kernel.commit();
      return { output, mayEdit: Boolean(input.set?.length || input.remove?.length) || breaksJoint(output) };
    },
    copy: () => scriptedRun(kernel.fork(), ticks, { entry, repeats }),
  };
}

/** A replay does not tell its inputs, so any tick may be an edit. */
export function recordedRun(replay: Replay): Run {
  return {
    view: replay,
    advance() {
      try {
        const output = replay.advance();
        return output && { output, mayEdit: true };
      } catch (error) {
        if (error instanceof PhysicsError && error.path === "stateHash") return { mayEdit: true, isWrongHash: true };
        throw error;
      }
    },
  };
}
