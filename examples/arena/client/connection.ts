// Stays in a room: whether the server died or the room moved, the cure is to join again with the same token.

import { Client } from "@colyseus/sdk";
import { simulationVersion } from "twinstep/character";
import { REFUSED, REPLACED } from "../shared/protocol.ts";
import { type Conditions, Link } from "./link.ts";
import { Session } from "./session.ts";

export interface ConnectionOptions {
  url: string;
  room: string;
  name: string;
  token: string;
  conditions: Conditions;
  onSession(session: Session): void;
  onNotice(text: string): void;
  onLines?(lines: Float32Array): void;
}

export class Connection {
  /** Absent between two connections. */
  session: Session | undefined;
  /** Resolves once it has given up or been closed. */
  readonly ended: Promise<void>;
  readonly #options: ConnectionOptions;
  #link: Link | undefined;
  #isClosed = false;

  constructor(options: ConnectionOptions) {
    this.#options = options;
    this.ended = this.#run();
  }

  close(): Promise<void> {
    this.#isClosed = true;
    this.#link?.close();
    return this.ended;
  }

  async #run(): Promise<void> {
    const { url, room, name, token, conditions, onNotice } = this.#options;
    const client = new Client(url);
    while (!this.#isClosed) {
      try {
        const joined = await client.joinOrCreate("arena", { room, name, token, simulationVersion });
        const code = await this.#stay(new Link(joined, conditions));
        if (code === REPLACED) return onNotice("You have joined from another window.");
        onNotice("Joining again…");
      } catch (error) {
        const { code, message } = error as { code?: unknown; message: string };
        if (code === REFUSED) return onNotice(message);
        onNotice("Waiting for the server…");
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
    }
  }

  async #stay(link: Link): Promise<number> {
    const { onSession, onNotice, onLines } = this.#options;
    this.#link = link;
    link.on("welcome", (welcome) => {
      this.session = new Session(link, welcome);
      onSession(this.session);
    });
    link.on("frame", (frame) => this.session?.receive(frame));
    link.on("notice", onNotice);
    link.on("lines", (bytes) => onLines?.(new Float32Array(new Uint8Array(bytes).buffer)));
    if (this.#isClosed) link.close();
    // A timer as well as the drawn frames, so that steps leave on time at a low frame rate.
    const timer = setInterval(() => this.session?.update(), 10);
    const code = await link.closed;
    clearInterval(timer);
    this.session?.prediction.dispose();
    this.session = undefined;
    return code;
  }
}
