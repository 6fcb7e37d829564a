// The store in a SQLite file, for the processes of one machine.

import { DatabaseSync, type StatementSync } from "node:sqlite";
import { columnsOf, type Entry, Overtaken, type Row, type Store, type Stored, storedIn } from "./store.ts";

export class SqliteStore implements Store {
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

  async write(room: string, tick: number, entry: Entry): Promise<void> {
    const { whole, json, bytes } = columnsOf(entry);
    if (whole) {
      const older = "tick < (SELECT max(tick) FROM ticks WHERE room = $room AND whole)";
      this.#database.prepare(`DELETE FROM ticks WHERE room = $room AND ${older}`).run({ room });
    }
    const { changes } = this.#insert.run({ room, tick, whole: Number(whole), entry: json, bytes });
    if (changes === 0) throw new Overtaken(room);
  }

  async writeSave(room: string, tick: number, save: Uint8Array): Promise<void> {
    this.#database.prepare("UPDATE ticks SET save = ? WHERE room = ? AND tick = ?").run(save, room, tick);
  }

  async read(room: string, tick = Number.MAX_SAFE_INTEGER): Promise<Stored | undefined> {
    const query = `
      SELECT entry, changes, save FROM ticks WHERE room = $room AND tick <= $tick
      AND tick >= (SELECT max(tick) FROM ticks WHERE room = $room AND tick <= $tick AND whole) ORDER BY tick`;
    return storedIn(this.#database.prepare(query).all({ room, tick }) as unknown as Row[]);
  }

  async close(): Promise<void> {
    this.#database.close();
  }
}
