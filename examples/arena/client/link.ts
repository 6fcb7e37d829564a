// The connection to a room, with a bad network of your choice in between.

import type { Room } from "@colyseus/sdk";
import type { ClientMessages, ServerMessages } from "../shared/protocol.ts";

/** In milliseconds, on top of the real network's. */
export interface Conditions {
  /** For the round trip. */
  latency: number;
  /** The most that is added at random to each message. */
  jitter: number;
}

/** Delays one direction's messages and keeps their order, as TCP does. */
class DelayLine {
  #last = Promise.resolve();

  carry({ latency, jitter }: Conditions, deliver: () => void): void {
    const delay = latency / 2 + Math.random() * jitter;
    const arrival = delay > 0 && new Promise((resolve) => setTimeout(resolve, delay));
    const turn = Promise.all([this.#last, arrival]).then(() => {});
    this.#last = turn;
    void turn.then(deliver);
  }
}

export class Link {
  readonly #room: Room;
  readonly #conditions: Conditions;
  readonly #up = new DelayLine();
  readonly #down = new DelayLine();
  /** Resolves with the close code, after the last message. */
  readonly closed: Promise<number>;

  constructor(room: Room, conditions: Conditions) {
    this.#room = room;
    this.#conditions = conditions;
    // Colyseus would try the same process again, but the room may come back on another.
    room.reconnection.enabled = false;
    this.closed = new Promise((resolve) => room.onLeave((code) => this.#down.carry(conditions, () => resolve(code))));
  }

  send<Type extends keyof ClientMessages>(type: Type, message: ClientMessages[Type]): void {
    this.#up.carry(this.#conditions, () => {
      if (this.#room.connection.isOpen) this.#room.send(type, message);
    });
  }

  on<Type extends keyof ServerMessages>(type: Type, receive: (message: ServerMessages[Type]) => void): void {
    this.#room.onMessage(type, (message) => this.#down.carry(this.#conditions, () => receive(message)));
  }

  close(): void {
    this.#room.connection.close();
  }
}
