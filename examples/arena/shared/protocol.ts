// What the client and the server say to each other.

import type { CharacterState, Entity, Quat, Vec3 } from "twinstep/character";
import type { BasicMessages } from "../../common/protocol.ts";

export const MAX_HEALTH = 4;
export const RELOAD_TICKS = 6;
/** A client that is this many inputs ahead of the server waits. */
export const MAX_INPUTS_IN_FLIGHT = 60;

/** A click: shoot or throw, or grab or drop. */
export interface Action {
  kind: "fire" | "grab";
  origin: Vec3;
  direction: Vec3;
  /** The moment that was on the screen. */
  atTick: number;
}

/** One predicted step. */
export interface Input {
  sequence: number;
  /** The tick that it was predicted for. The server holds it until then. */
  tick: number;
  move: { x: number; z: number };
  lift: boolean;
  sprint: boolean;
  crouch: boolean;
  yaw: number;
  pitch: number;
  action?: Action | undefined;
}

export interface Pose {
  id: string;
  position: Vec3;
  rotation: Quat;
}

export interface PlayerFrame extends CharacterState {
  id: string;
  /** Its last input that the server applied. */
  sequence: number;
  name: string;
  slot: number;
  health: number;
  score: number;
  /** The prop in its hands. */
  holding: string | null;
  yaw: number;
  pitch: number;
}

export interface Shot {
  by: string;
  from: Vec3;
  to: Vec3;
  hit: string | null;
}

/** What the players are told of. */
export type News =
  | { kind: "kill"; by: string; victim: string; isHeadshot: boolean }
  | { kind: "fall"; victim: string }
  | { kind: "mend" };

/** One committed tick. */
export interface Frame {
  tick: number;
  hash: string;
  /** What the server spent on it, in milliseconds, the database included. */
  cost: number;
  players: PlayerFrame[];
  /** The bodies that moved or are new. */
  bodies: Pose[];
  removed: string[];
  teleported: string[];
  shots: Shot[];
  news: News[];
  /** The wall's cells, if they changed. */
  wall: number[] | null;
}

/** How the room came to be on this server process. */
export interface Origin {
  process: string;
  from: "new" | "changes" | "save";
  tick: number;
  hash: string;
}

export interface Welcome {
  id: string;
  origin: Origin;
  /** The scenery and the props. A stored room keeps the level that it was made with, so the client has none of its own. */
  level: Entity[];
  /** With every body, and the wall. */
  frame: Frame;
}

export interface ClientMessages {
  input: Input;
  /** Whether to send the kernel's debug lines. */
  lines: boolean;
  /** Asks the room to move to another process. */
  move: null;
}

export interface ServerMessages extends BasicMessages<Welcome, Frame> {
  /** The bytes of a Float32Array. */
  lines: Uint8Array;
}
