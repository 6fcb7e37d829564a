import type { Backend } from "../boundary/call.js";
import { KEPT_WORDS } from "../boundary/writer.js";

/** One session of `bindings/node`. */
interface Session {
  /** Answers the request in `message`. Returns 0 when the reply has replaced it, else the reply's length. */
  answer(message: ArrayBufferLike): number;
  /** Copies a reply that did not fit. */
  reply(to: Float64Array): number;
  work(handles: Uint32Array, threads: number): Promise<void>;
}

/** What the addon exports. */
export interface Addon {
  hasAvx2(): boolean;
  connect(): Session;
}

export function nativeBackend(addon: Addon): Backend {
  const { answer, reply: copyReply, work } = addon.connect();
  let spare = new Float64Array(0);
  // The buffer is cached, because reading `request.buffer` would take a large share of a character step.
  let lastRequest: Float64Array = spare;
  let buffer = lastRequest.buffer;
  return {
    answer(request, _length, reply) {
      if (lastRequest !== request) {
        lastRequest = request;
        buffer = request.buffer;
      }
      const length = answer(buffer);
      reply.at = 0;
      if (length === 0) {
        reply.words = request;
        return;
      }
      if (length > KEPT_WORDS) reply.words = new Float64Array(length);
      else {
        if (length > spare.length) spare = new Float64Array(Math.min(2 * length, KEPT_WORDS));
        reply.words = spare;
      }
      copyReply(reply.words);
    },
    work,
  };
}
