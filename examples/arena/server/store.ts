// Every committed tick of every room: what a database must do, and the rows that it holds.

import type { Scene, SceneChanges } from "twinstep";
import type { Game } from "./game.ts";

/** A row has the tick's changes or, now and then, the whole scene, so that a restart has few changes to apply. */
export type Entry = { game: Game; scene: Scene } | { game: Game; changes: Uint8Array };

export interface Stored {
  /** The last whole scene, and the changes since: the arguments of `Kernel.recover`. */
  base: Scene;
  log: (Uint8Array | SceneChanges)[];
  game: Game;
  /** The kernel's save, if the room was closed in good order at this tick. */
  save: Uint8Array | null;
}

export interface Row {
  /** JSON. In a database that the first release wrote, it holds the changes too. */
  entry: string;
  changes: Uint8Array | null;
  save: Uint8Array | null;
}

/** The room in memory may no longer be the stored one, so it must be closed and read again. */
export class OutOfStep extends Error {}

/** Another process has written this room's next tick. */
export class Overtaken extends OutOfStep {
  constructor(room: string) {
    super(`another process has taken over room ${room}`);
  }
}

export interface Store {
  /**
   * Stores a tick, but only on top of the one before, so two processes can never both go on with one room. After any
   * error but `OutOfStep`, the tick is certainly not stored.
   */
  write(room: string, tick: number, entry: Entry): Promise<void>;
  writeSave(room: string, tick: number, save: Uint8Array): Promise<void>;
  /** The room at its last tick, or at a recent one. */
  read(room: string, tick?: number): Promise<Stored | undefined>;
  close(): Promise<void>;
}

export function columnsOf(entry: Entry): { whole: boolean; json: string; bytes: Uint8Array | null } {
  if ("scene" in entry) return { whole: true, json: JSON.stringify(entry), bytes: null };
  return { whole: false, json: JSON.stringify({ game: entry.game }), bytes: entry.changes };
}

/** From a room's rows in order, the first of which is whole. */
export function storedIn(rows: Row[]): Stored | undefined {
  const [first, last] = [rows.at(0), rows.at(-1)];
  if (!first || !last) return undefined;
  const log = rows.slice(1).map((row) => row.changes ?? JSON.parse(row.entry).changes);
  return { base: JSON.parse(first.entry).scene, log, game: JSON.parse(last.entry).game, save: last.save };
}
