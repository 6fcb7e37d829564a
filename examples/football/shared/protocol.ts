// What the client and the server say to each other. No pose is ever sent: the feed holds only inputs and hashes.

import type { BasicMessages } from "../../common/protocol.ts";

export interface Controls {
  throttle: number;
  /** 1 is right. */
  steer: number;
  brake: number;
}

export const PARKED: Controls = { throttle: 0, steer: 0, brake: 1 };
/** A client that is this far ahead of the server's last word waits. */
export const MAX_TICKS_AHEAD = 45;

/** The controls of one predicted tick. The server holds them until then. */
export interface Input extends Controls {
  tick: number;
}

export interface Standing {
  /** Blue's and orange's. */
  goals: [number, number];
  /** By seat, and null for one without a car. */
  drivers: (string | null)[];
}

export interface Welcome {
  seat: number;
  /** From `RoomFeed.welcome`. */
  state: Uint8Array;
  standing: Standing;
}

export interface ClientMessages {
  input: Input;
  /** Asks for a new welcome. */
  desynced: null;
}

/** A frame is the bytes of `RoomFeed.take`. */
export interface ServerMessages extends BasicMessages<Welcome, Uint8Array> {
  standing: Standing;
}
