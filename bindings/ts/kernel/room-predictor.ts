import { call, callWith } from "../boundary/call.js";
import { encode, encodeBytes } from "../boundary/encode.js";
import { Op } from "../boundary/op.js";
import { handleOf } from "../boundary/resource.js";
import type { Scene } from "../types/scene.js";
import type { Confirmation, Impact, TickInput, TickOutput } from "../types/tick.js";
import type { Id, Quat, Vec3 } from "../types/values.js";
import { readEvents, readTickOutput } from "./output.js";
import { KernelView } from "./view.js";

/** How a {@link RoomPredictor} starts. */
export interface RoomPredictorOptions {
  /** How far it runs ahead of the confirmed tick before it waits, from 1 to 1,000. A second's worth when absent. */
  maxTicksAhead?: number;
  /** A scene that holds the meshes which the welcome leaves out. */
  level?: Scene;
}

/**
 * Predicts a whole room from a `RoomFeed`. It runs the player's input at once, guesses that everybody else carries on,
 * and replays when the feed says otherwise. Reads and queries see the predicted present.
 */
export class RoomPredictor extends KernelView {
  /** Starts from a feed's welcome. Like an exact save, that must come from a server that you trust. */
  constructor(welcome: Uint8Array | ArrayBuffer, options?: RoomPredictorOptions) {
    const reply = call(Op.RoomPredictorNew, 0, (to) => {
      encodeBytes(to, "welcome", welcome);
      encode(to, "options", options);
    });
    super("RoomPredictor", reply.number());
  }

  /** The last tick that the server is known to have committed. */
  get confirmedTick(): number {
    return progressOf(this).confirmedTick;
  }

  /** The first tick since the welcome whose hash was not the server's, if any. */
  get desyncedTick(): number | undefined {
    return progressOf(this).desyncedTick;
  }

  /** Whether it is `maxTicksAhead` ahead, so that {@link predict} does nothing. */
  get waiting(): boolean {
    return progressOf(this).waiting;
  }

  /**
   * Runs the next tick with the player's input. Everybody else repeats their last confirmed controls or move, without
   * a jump or a dash. While {@link waiting} it drops the input, and gives the present tick again, with nothing moved.
   */
  predict(input?: TickInput): TickOutput {
    return readTickOutput(callWith(Op.RoomPredict, selfHandle(this), "", input));
  }

  /**
   * Takes the feed's next bytes, and runs the predicted ticks again if a guess was wrong. It skips ticks up to its
   * welcome's, and ticks beyond the present advance it. Bytes that it refuses change nothing.
   */
  confirm(taken: Uint8Array | ArrayBuffer): Confirmation {
    const reply = call(Op.RoomConfirm, selfHandle(this), (to) => encodeBytes(to, "taken", taken));
    return {
      replayed: reply.number(),
      desynced: reply.flag(),
      events: readEvents(reply),
      impacts: reply.flag() ? reply.json<Impact[]>() : [],
    };
  }

  /**
   * Starts again from a new welcome, which may leave out the meshes that it has. The predicted ticks after it are run
   * again, and the difference is eased out.
   */
  rejoin(welcome: Uint8Array | ArrayBuffer): void {
    call(Op.RoomRejoin, selfHandle(this), (to) => encodeBytes(to, "welcome", welcome));
  }

  /** Where to draw an entity: `alpha` (0 to 1) of the way through the latest tick, plus what is left of corrections. */
  drawPose(id: Id, alpha: number): { position: Vec3; rotation: Quat } | undefined {
    const reply = call(Op.RoomDrawPose, selfHandle(this), (to) => {
      encode(to, "id", id);
      encode(to, "alpha", alpha);
    });
    if (!reply.flag()) return undefined;
    return {
      position: reply.vector(),
      rotation: { x: reply.number(), y: reply.number(), z: reply.number(), w: reply.number() },
    };
  }

  /** Eases past corrections out of the drawn poses. Call it once a frame. It never changes the state. */
  ease(elapsedSeconds: number): void {
    callWith(Op.RoomEase, selfHandle(this), "elapsedSeconds", elapsedSeconds);
  }

  /**
   * Sets how corrections are eased.
   *
   * @param halfLifeSeconds The time in which half of one is eased out: 0.1 at first, and 0 for no easing.
   * @param snapDistance Beyond this many metres one is shown at once: 4 at first.
   */
  setEasing(halfLifeSeconds: number, snapDistance: number): void {
    call(Op.RoomSetEasing, selfHandle(this), (to) => {
      encode(to, "halfLifeSeconds", halfLifeSeconds);
      encode(to, "snapDistance", snapDistance);
    });
  }
}

function progressOf(predictor: RoomPredictor) {
  const reply = call(Op.RoomProgress, selfHandle(predictor));
  return { confirmedTick: reply.number(), desyncedTick: reply.optional(), waiting: reply.flag() };
}

function selfHandle(predictor: RoomPredictor): number {
  return handleOf(predictor, "", "RoomPredictor");
}
