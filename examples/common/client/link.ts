// The connection to a room, with a bad network of your choice in between.

import type { Room } from "@colyseus/sdk";
import { RoundTrip } from "./clock.ts";

const PING_EVERY_MS = 250;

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

/** What a game's session needs of a link. `Up` gives the client's messages by their type. */
export interface Uplink<Up> {
  readonly roundTrip: RoundTrip;
  send<Type extends keyof Up & string>(type: Type, message: Up[Type]): void;
}

export class Link<Up, Down> implements Uplink<Up> {
  readonly roundTrip = new RoundTrip();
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

    this.#listen("pong", (sentAt: number) => this.roundTrip.add(performance.now() - sentAt));
    const ping = () => this.#post("ping", performance.now());
    const timer = setInterval(ping, PING_EVERY_MS);
    room.onLeave(() => clearInterval(timer));
    ping();
  }

  send<Type extends keyof Up & string>(type: Type, message: Up[Type]): void {
    this.#post(type, message);
  }

  on<Type extends keyof Down & string>(type: Type, receive: (message: Down[Type]) => void): void {
    this.#listen(type, receive);
  }

  close(): void {
    this.#room.connection.close();
  }

  #post(type: string, message: unknown): void {
    this.#up.carry(this.#conditions, () => {
      if (this.#room.connection.isOpen) this.#room.send(type, message);
    });
  }

  #listen<Message>(type: string, receive: (message: Message) => void): void {
    this.#room.onMessage(type, (message) => this.#down.carry(this.#conditions, () => receive(message)));
  }
}
