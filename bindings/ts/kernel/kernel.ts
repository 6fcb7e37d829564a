import { call, callWith } from "../boundary/call.js";
import { encode, encodeBytes } from "../boundary/encode.js";
import { Op } from "../boundary/op.js";
import { ExistingHandle, handleOf, isBusy } from "../boundary/resource.js";
import type { Scene, SceneChanges } from "../types/scene.js";
import type { TickInput, TickOutput } from "../types/tick.js";
import { readTickOutput } from "./output.js";
import { prepareAll, prepareOne } from "./pool.js";
import { recoverKernel } from "./recover.js";
import { KernelView, viewHandle } from "./view.js";

/** One kernel's part in {@link Kernel.prepareMany}. */
export interface PrepareJob {
  kernel: Kernel;
  tick: number;
  input?: TickInput;
}

/** How {@link Kernel.load} treats a save. */
export interface LoadOptions {
  /**
   * `"exact"` refuses a save from another simulation version. `"scene"` skips the solver's state: use it for a save
   * that you do not trust. `"best"` is exact where it can be.
   *
   * @default "best"
   */
  mode?: "best" | "exact" | "scene";
}

/**
 * One room: its rigid bodies and its characters, advanced a tick at a time.
 *
 * ```ts
 * const output = kernel.prepare(kernel.tick + 1, input);
 * await store(kernel.pendingChangesBytes());
 * kernel.commit();
 * ```
 */
export class Kernel extends KernelView {
  /** Builds a room from a scene, or an empty one. */
  constructor(scene?: Scene) {
    super("Kernel", ExistingHandle.handleOf(scene) ?? callWith(Op.KernelNew, 0, "", scene).number());
  }

  /** Reads what {@link save} wrote. */
  static load(bytes: Uint8Array | ArrayBuffer, options?: LoadOptions): Kernel {
    const reply = call(Op.Load, 0, (to) => {
      encodeBytes(to, "bytes", bytes);
      encode(to, "options", options);
    });
    return adopt(reply.number());
  }

  /**
   * The room at the end of a log of stored ticks, built cold. It skips a tick that `base` already holds. A retry of a
   * tick replaces it. A missing tick is `tick_order`, and damaged bytes are `corrupt_data`.
   *
   * @param base A scene, or what {@link save} wrote.
   * @param log What {@link pendingChangesBytes} or {@link pendingChanges} gave, in order. It is read an entry at a time.
   */
  static recover(
    base: Scene | Uint8Array | ArrayBuffer,
    log: Iterable<SceneChanges | Uint8Array | ArrayBuffer>,
  ): Kernel {
    return adopt(recoverKernel(base, log));
  }

  /**
   * Prepares a tick in each of many kernels, on a thread pool, with the same bits as one by one. Each is busy until the
   * promise settles, and then waits for its own commit or abort. One job's failure is its own entry in the result.
   *
   * @param options `threads` is the most to use; one for each core when absent. WebAssembly has only the calling one.
   */
  static prepareMany(
    jobs: Iterable<PrepareJob>,
    options?: { threads?: number },
  ): Promise<PromiseSettledResult<TickOutput>[]> {
    return prepareAll(jobs, options);
  }

  /** The tick that has been prepared and awaits its commit or abort, if any. */
  get pendingTick(): number | undefined {
    return call(Op.PendingTick, selfHandle(this)).optional();
  }

  /** Whether it is preparing a tick asynchronously. Until that settles, any other use is a `tick_order` error. */
  get busy(): boolean {
    return isBusy(this);
  }

  /** Whether {@link Kernel.load} made it continue bit for bit, as opposed to rebuilding it cold. */
  get loadedExactly(): boolean {
    return call(Op.LoadedExactly, selfHandle(this)).flag();
  }

  /**
   * Simulates one tick interval without committing it. When the input is refused, the kernel is as it was.
   *
   * @param tick Any number above {@link tick}: one interval passes whatever the gap.
   */
  prepare(tick: number, input?: TickInput): TickOutput {
    const reply = call(Op.Prepare, selfHandle(this), (to) => {
      encode(to, "tick", tick);
      encode(to, "", input);
    });
    return readTickOutput(reply);
  }

  /** The same as {@link prepare}, off the event loop where there are threads. The input is read before it returns. */
  prepareAsync(tick: number, input?: TickInput): Promise<TickOutput> {
    return prepareOne(this, tick, input);
  }

  /** Makes the pending tick the committed one. */
  commit(): void {
    call(Op.Commit, selfHandle(this));
  }

  /** Drops the pending tick and its input, if there is one. Without `exactAbort` the world is rebuilt cold. */
  abort(): void {
    call(Op.Abort, selfHandle(this));
  }

  /** Prepares the next tick and commits it. */
  step(input?: TickInput): TickOutput {
    return readTickOutput(callWith(Op.Step, selfHandle(this), "", input));
  }

  /** What to store before the commit: applied to {@link scene}, it gives the pending scene. */
  pendingChanges(): SceneChanges {
    return call(Op.PendingChanges, selfHandle(this)).json();
  }

  /** The same as compact bytes with a version and a checksum, for {@link Kernel.recover}. */
  pendingChangesBytes(): Uint8Array {
    return call(Op.PendingChangesBytes, selfHandle(this)).bytes();
  }

  /**
   * Spreads the solver of this room, and of its later forks, over threads of their own. Results are the same for any
   * number. More than 1 is `unsupported` unless the addon was built with `TWINSTEP_THREADS=1`.
   */
  setThreads(threads: number): void {
    callWith(Op.SetThreads, selfHandle(this), "threads", threads);
  }

  /** An exact, independent copy: the checkpoint for rollback. */
  fork(): Kernel {
    return forkOf(this);
  }

  /** Starts to record: a save, then each tick's input, the aborts and the hashes. `Replay` plays it back. */
  startRecording(): void {
    call(Op.StartRecording, selfHandle(this));
  }

  /** The recording's bytes since the last call, to append to a file. */
  takeRecording(): Uint8Array {
    return call(Op.TakeRecording, selfHandle(this)).bytes();
  }

  /** Ends the recording, and returns the bytes that have not been taken. */
  stopRecording(): Uint8Array {
    return call(Op.StopRecording, selfHandle(this)).bytes();
  }
}

function selfHandle(kernel: Kernel): number {
  return handleOf(kernel, "", "Kernel");
}

function adopt(handle: number): Kernel {
  return new Kernel(new ExistingHandle(handle) as Scene);
}

/** @internal */
export function forkOf(view: KernelView): Kernel {
  return adopt(call(Op.Fork, viewHandle(view)).number());
}
