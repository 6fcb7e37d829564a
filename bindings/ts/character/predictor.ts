import { call, callWith, readInput } from "../boundary/call.js";
import { describe, wrongKind } from "../boundary/describe.js";
import { drain, encode } from "../boundary/encode.js";
import { Op } from "../boundary/op.js";
import { handleOf, Resource } from "../boundary/resource.js";
import type { CharacterState, CharacterStateLike, Intent, MovementParams, Reconciliation } from "../types/character.js";
import type { Entity } from "../types/entity.js";
import type { Vec3 } from "../types/values.js";
import { readState } from "./layouts.js";
import { confirmParams, writeIntent, writeParams, writeState } from "./packing.js";
import type { CollisionSnapshot } from "./snapshot.js";

/** What a {@link CharacterPredictor} starts from. */
export interface PredictorOptions {
  /** The server's state, which counts as sequence 0. */
  state: CharacterStateLike;
  params: MovementParams;
  /** The predictor keeps what it needs of it, so it may be disposed. */
  snapshot: CollisionSnapshot;
  /** The room's. */
  tickRateHz: number;
}

/**
 * Predicts one character with the function that the server runs, so that the two agree bit for bit until the server
 * knows something that the client did not.
 */
export class CharacterPredictor extends Resource {
  #params: MovementParams;

  constructor(options: PredictorOptions) {
    if (typeof options !== "object" || options === null) {
      throw wrongKind("options", "{state, params, snapshot, tickRateHz}", describe(options));
    }
    const [state, params, snapshot, tickRateHz] = readInput(
      "options",
      () => [options.state, options.params, options.snapshot, options.tickRateHz] as const,
    );
    const snapshotHandle = handleOf(snapshot, "snapshot", "CollisionSnapshot");
    const reply = call(Op.PredictorNew, 0, (to) => {
      writeState(to, "state", state, params);
      encode(to, "params", params);
      to.push(snapshotHandle);
      encode(to, "tickRateHz", tickRateHz);
    });
    super("CharacterPredictor", reply.number());
    this.#params = params;
  }

  /** The state after the latest prediction. */
  get state(): CharacterState {
    return readState(call(Op.PredictorState, selfHandle(this)));
  }

  /** What the next prediction uses: replace it, or change its fields. A replay uses what each step used. */
  get params(): MovementParams {
    selfHandle(this);
    return this.#params;
  }

  set params(params: MovementParams) {
    callWith(Op.PredictorSetParams, selfHandle(this), "params", params);
    this.#params = params;
  }

  /**
   * Says where the other characters and the dynamic bodies around it are, as whole entities at the poses that this client
   * has for them. Predictions and replays meet those that block it, until the next call. Leave its own entity out.
   */
  setNearby(entities: Iterable<Entity>): void {
    const list = readInput("entities", () => drain(entities));
    callWith(Op.SetNearby, selfHandle(this), "entities", list);
  }

  /**
   * Takes one step, and returns the sequence to send with the intent: 1, 2, 3 and so on.
   *
   * @param snapshot This tick's. The character is first carried by its motion, and later steps keep using it.
   */
  predict(intent: Intent, snapshot?: CollisionSnapshot): number {
    const subject = selfHandle(this);
    const snapshotHandle = snapshot === undefined ? undefined : handleOf(snapshot, "snapshot", "CollisionSnapshot");
    const reply = call(Op.Predict, subject, (to) => {
      writeIntent(to, intent);
      to.push(snapshotHandle === undefined ? 0 : 1);
      if (snapshotHandle !== undefined) to.push(snapshotHandle);
      writeParams(to, this.#params);
    });
    confirmParams();
    return reply.number();
  }

  /**
   * Takes the server's state after it applied `sequence`, and replays the later steps if the prediction differed. It
   * ignores a sequence older than the last one that it took, and accepts the same one again.
   */
  reconcile(sequence: number, authority: CharacterStateLike): Reconciliation {
    const reply = call(Op.Reconcile, selfHandle(this), (to) => {
      encode(to, "sequence", sequence);
      writeState(to, "authority", authority, this.#params);
    });
    return { corrected: reply.flag(), error: reply.vector() };
  }

  /** Where to draw it: `alpha` (0 to 1) of the way through the latest step, plus what is left of past corrections. */
  drawPosition(alpha: number): Vec3 {
    return callWith(Op.DrawPosition, selfHandle(this), "alpha", alpha).vector();
  }

  /** Eases past corrections out of the drawn position. Call it once a frame. It never changes the state. */
  ease(elapsedSeconds: number): void {
    callWith(Op.Ease, selfHandle(this), "elapsedSeconds", elapsedSeconds);
  }

  /**
   * Sets how corrections are eased.
   *
   * @param halfLifeSeconds The time in which half of one is eased out: 0.05 at first, and 0 for no easing.
   * @param snapDistance Beyond this many metres one is a teleport, and is shown at once: 2 at first.
   */
  setEasing(halfLifeSeconds: number, snapDistance: number): void {
    call(Op.SetEasing, selfHandle(this), (to) => {
      encode(to, "halfLifeSeconds", halfLifeSeconds);
      encode(to, "snapDistance", snapDistance);
    });
  }
}

function selfHandle(predictor: CharacterPredictor): number {
  return handleOf(predictor, "", "CharacterPredictor");
}
