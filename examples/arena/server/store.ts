// Every committed tick of every room, in SQLite.

import { DatabaseSync, type StatementSync } from "node:sqlite";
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

interface Row {
  /** JSON. In a database that the first release wrote, it holds the changes too. */
  entry: string;
  changes: Uint8Array | null;
  save: Uint8Array | null;
}

/** Another process has written this room's next tick. */
export class Overtaken extends Error {}

export class Store {
  readonly #database: DatabaseSync;
  readonly #insert: StatementSync;

  constructor(path: string) {
    this.#database = new DatabaseSync(path, { timeout: 10_000 });
    // NORMAL survives the death of the process. FULL survives a power cut too, at the price of a sync in every tick.
    this.#database.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      CREATE TABLE IF NOT EXISTS ticks (
        room TEXT, tick INTEGER, whole INTEGER NOT NULL, entry TEXT NOT NULL, save BLOB, PRIMARY KEY (room, tick)
      );
      BEGIN IMMEDIATE`);
    const hasChanges = this.#database.prepare("SELECT 1 FROM pragma_table_info('ticks') WHERE name = 'changes'").get();
    this.#database.exec(hasChanges ? "COMMIT" : "ALTER TABLE ticks ADD COLUMN changes BLOB; COMMIT");
    this.#insert = this.#database.prepare(`
      INSERT INTO ticks (room, tick, whole, entry, changes) SELECT $room, $tick, $whole, $entry, $bytes
      WHERE $tick - 1 = coalesce((SELECT max(tick) FROM ticks WHERE room = $room), 0)`);
  }

  /** Stores a tick, but only on top of the one before, so two processes can never both go on with one room. */
  write(room: string, tick: number, entry: Entry): void {
    const whole = "scene" in entry;
    if (whole) {
      const older = "tick < (SELECT max(tick) FROM ticks WHERE room = $room AND whole)";
      this.#database.prepare(`DELETE FROM ticks WHERE room = $room AND ${older}`).run({ room });
    }
    const [json, bytes] = whole ? [entry, null] : [{ game: entry.game }, entry.changes];
    const { changes } = this.#insert.run({ room, tick, whole: Number(whole), entry: JSON.stringify(json), bytes });
    if (changes === 0) throw new Overtaken(`another process has taken over room ${room}`);
  }

  writeSave(room: string, tick: number, save: Uint8Array): void {
    this.#database.prepare("UPDATE ticks SET save = ? WHERE room = ? AND tick = ?").run(save, room, tick);
  }

  /** The room at its last tick, or at a recent one. */
  read(room: string, tick = Number.MAX_SAFE_INTEGER): Stored | undefined {
    const query = `
      SELECT entry, changes, save FROM ticks WHERE room = $room AND tick <= $tick
      AND tick >= (SELECT max(tick) FROM ticks WHERE room = $room AND tick <= $tick AND whole) ORDER BY tick`;
    const rows = this.#database.prepare(query).all({ room, tick }) as unknown as Row[];
    const [first, last] = [rows.at(0), rows.at(-1)];
    if (!first || !last) return undefined;
    const log = rows.slice(1).map((row) => row.changes ?? JSON.parse(row.entry).changes);
    return { base: JSON.parse(first.entry).scene, log, game: JSON.parse(last.entry).game, save: last.save };
  }

  close(): void {
    this.#database.close();
  }
}
