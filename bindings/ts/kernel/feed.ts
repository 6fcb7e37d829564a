import { call, callWith } from "../boundary/call.js";
import { encode } from "../boundary/encode.js";
import { Op } from "../boundary/op.js";
import { handleOf, Resource } from "../boundary/resource.js";
import type { Scene } from "../types/scene.js";
import type { Kernel } from "./kernel.js";

/** What {@link RoomFeed.welcome} may leave out. */
export interface WelcomeOptions {
  /** The {@link meshHashes} of a level that the client has. One that the room has no use for is passed over. */
  omitMeshes?: readonly string[];
}

/**
 * What a server sends so that its clients can predict the whole room, each with a `RoomPredictor`. It listens to its
 * kernel until it is disposed of, and grows until it is taken.
 */
export class RoomFeed extends Resource {
  readonly #kernel: Kernel;

  /** Starts to listen. While a tick is pending it is `tick_order`. */
  constructor(kernel: Kernel) {
    super("RoomFeed", call(Op.FeedNew, handleOf(kernel, "kernel", "Kernel")).number());
    this.#kernel = kernel;
  }

  /**
   * The ticks that were committed since the last call: their inputs, any aborts, and a short hash of each. Send the
   * same bytes to every client, reliably and in order.
   */
  take(): Uint8Array {
    return call(Op.FeedTake, selfHandle(this)).bytes();
  }

  /**
   * The exact committed state, for a client that joins or has fallen out of step. While a tick is pending it is
   * `tick_order`.
   */
  welcome(options?: WelcomeOptions): Uint8Array {
    const feed = selfHandle(this);
    const reply = call(Op.FeedWelcome, handleOf(this.#kernel, "kernel", "Kernel"), (to) => {
      to.push(feed);
      encode(to, "options", options);
    });
    return reply.bytes();
  }
}

/** The hash of each distinct mesh in a scene. A client that has the level sends these, to get a smaller welcome. */
export function meshHashes(scene: Scene): string[] {
  return callWith(Op.MeshHashes, 0, "", scene).texts();
}

function selfHandle(feed: RoomFeed): number {
  return handleOf(feed, "", "RoomFeed");
}
