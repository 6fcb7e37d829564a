// Stays in a room: whether the server died or the room moved, the cure is to join again with the same token.

import { Client } from "@colyseus/sdk";
import { type BasicMessages, REFUSED, REPLACED } from "../protocol.ts";
import { type Conditions, Link } from "./link.ts";

/** After this long without a frame, the player is told. */
const SILENCE_MS = 2000;

type Messages = BasicMessages<unknown, unknown>;

/** A game's state from one welcome to the next, or to the end of the connection. */
export interface GameSession<Frame> {
  receive(frame: Frame): void;
  /** Predicts and sends the steps that are due. */
  update(): void;
  dispose(): void;
}

/** Who joins which room, and over what network. */
export interface Visitor {
  url: string;
  room: string;
  name: string;
  token: string;
  simulationVersion: number;
  conditions: Conditions;
  /** Is given the state of the connection in words, and "" when all is well. */
  onNotice(text: string): void;
}

export interface GameClient<Up, Down extends Messages, Session> {
  game: string;
  /** Listens for the game's own messages, once for each new link. */
  onLink?(link: Link<Up, Down>): void;
  onWelcome(link: Link<Up, Down>, welcome: Down["welcome"]): Session;
}

export class Connection<Up, Down extends Messages, Session extends GameSession<Down["frame"]>> {
  /** Absent between two connections. */
  session: Session | undefined;
  /** Whether the frames have stopped coming. */
  isSilent = false;
  /** Resolves once it has given up or been closed. */
  readonly ended: Promise<void>;
  readonly #visitor: Visitor;
  readonly #client: GameClient<Up, Down, Session>;
  #link: Link<Up, Down> | undefined;
  #isClosed = false;
  #heardAt = performance.now();

  constructor(visitor: Visitor, client: GameClient<Up, Down, Session>) {
    this.#visitor = visitor;
    this.#client = client;
    // A timer as well as the drawn frames, so that steps leave on time at a low frame rate.
    const timer = setInterval(() => this.#update(), 10);
    this.ended = this.#run().finally(() => clearInterval(timer));
  }

  close(): Promise<void> {
    this.#isClosed = true;
    this.#link?.close();
    return this.ended;
  }

  async #run(): Promise<void> {
    const { url, room, name, token, simulationVersion, conditions, onNotice } = this.#visitor;
    const client = new Client(url);
    while (!this.#isClosed) {
      try {
        const joined = await client.joinOrCreate(this.#client.game, { room, name, token, simulationVersion });
        const code = await this.#stay(new Link(joined, conditions));
        if (code === REPLACED) return onNotice("You have joined from another window.");
        onNotice("Joining again…");
      } catch (error) {
        const { code, message } = error as { code?: unknown; message: string };
        if (code === REFUSED) return onNotice(message);
        this.#heardAt = performance.now();
        onNotice("Waiting for the server…");
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
    }
  }

  async #stay(link: Link<Up, Down>): Promise<number> {
    const { onNotice } = this.#visitor;
    this.#link = link;
    link.on("welcome", (welcome) => {
      this.session?.dispose();
      this.session = this.#client.onWelcome(link, welcome);
      onNotice("");
    });
    link.on("frame", (frame) => {
      if (this.isSilent) onNotice("");
      [this.#heardAt, this.isSilent] = [performance.now(), false];
      this.session?.receive(frame);
    });
    link.on("notice", (text) => onNotice(text));
    this.#client.onLink?.(link);
    if (this.#isClosed) link.close();
    const code = await link.closed;
    this.session?.dispose();
    this.session = undefined;
    return code;
  }

  #update(): void {
    this.session?.update();
    if (this.isSilent || performance.now() - this.#heardAt < SILENCE_MS) return;
    this.isSilent = true;
    this.#visitor.onNotice("The server is not answering…");
  }
}
