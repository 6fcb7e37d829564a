// The store in PostgreSQL, for processes on any number of machines.

import pg from "pg";
import { columnsOf, type Entry, OutOfStep, Overtaken, type Row, type Store, type Stored, storedIn } from "./store.ts";

const TIMEOUT_MS = 60_000;

// Two processes that start together would both try to create the table, so they take turns.
const CREATE = `
  SELECT pg_advisory_xact_lock(hashtext('arena ticks'));
  CREATE TABLE IF NOT EXISTS ticks (
    room text, tick bigint, whole boolean NOT NULL, entry text NOT NULL, changes bytea, save bytea,
    PRIMARY KEY (room, tick)
  )`;

// Two writers can both see the tick before. The primary key then lets only one of them in.
const INSERT = `
  WITH pruned AS (
    DELETE FROM ticks WHERE $3 AND room = $1 AND tick < (SELECT max(tick) FROM ticks WHERE room = $1 AND whole)
  )
  INSERT INTO ticks (room, tick, whole, entry, changes) SELECT $1, $2::bigint, $3, $4, $5
  WHERE $2::bigint - 1 = coalesce((SELECT max(tick) FROM ticks WHERE room = $1), 0)
  ON CONFLICT DO NOTHING`;

const SELECT = `
  SELECT entry, changes, save FROM ticks WHERE room = $1 AND tick <= $2
  AND tick >= (SELECT max(tick) FROM ticks WHERE room = $1 AND tick <= $2 AND whole) ORDER BY tick`;

export class PostgresStore implements Store {
  readonly #pool: pg.Pool;

  static async open(connectionString: string): Promise<PostgresStore> {
    const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: TIMEOUT_MS, query_timeout: TIMEOUT_MS });
    // Without a listener, an idle connection that breaks would end the process.
    pool.on("error", (error) => console.error(`PostgreSQL: ${error.message}`));
    await pool.query(CREATE);
    return new PostgresStore(pool);
  }

  private constructor(pool: pg.Pool) {
    this.#pool = pool;
  }

  async write(room: string, tick: number, entry: Entry): Promise<void> {
    const { whole, json, bytes } = columnsOf(entry);
    const { rowCount } = await this.#pool.query(INSERT, [room, tick, whole, json, bytes]).catch((cause: Error) => {
      // The row may be there although its answer was lost. Only reading the room again can tell.
      throw new OutOfStep(`PostgreSQL did not confirm the tick: ${cause.message}`, { cause });
    });
    if (rowCount === 0) throw new Overtaken(room);
  }

  async writeSave(room: string, tick: number, save: Uint8Array): Promise<void> {
    await this.#pool.query("UPDATE ticks SET save = $3 WHERE room = $1 AND tick = $2", [room, tick, save]);
  }

  async read(room: string, tick = Number.MAX_SAFE_INTEGER): Promise<Stored | undefined> {
    return storedIn((await this.#pool.query<Row>(SELECT, [room, tick])).rows);
  }

  close(): Promise<void> {
    return this.#pool.end();
  }
}
