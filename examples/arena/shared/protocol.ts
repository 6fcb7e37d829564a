// What the client and the server say to each other.

import type { CharacterState, Quat, Vec3 } from "twinstep/character";

/** The status of a join that it would not help to repeat. */
export const REFUSED = 422;
/** Closes the connection of a player who has joined again from elsewhere. */
export const REPLACED = 4100;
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
  isHolding: boolean;
  yaw: number;
  pitch: number;
}

export interface Shot {
  by: string;
  from: Vec3;
  to: Vec3;
  hit: string | null;
}

/** One committed tick. */
export interface Frame {
  tick: number;
  hash: string;
  /** What the server spent on it, in milliseconds, the database included. */
  cost: number;
  players: PlayerFrame[];
  /** The bodies that moved. */
  bodies: Pose[];
  teleported: string[];
  shots: Shot[];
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
  /** With every body, and the wall. */
  frame: Frame;
}

export interface ClientMessages {
  input: Input;
  ping: number;
  /** Whether to send the kernel's debug lines. */
  lines: boolean;
  /** Asks the room to move to another process. */
  move: null;
}

export interface ServerMessages {
  welcome: Welcome;
  frame: Frame;
  pong: number;
  /** The bytes of a Float32Array. */
  lines: Uint8Array;
  notice: string;
}
