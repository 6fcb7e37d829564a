// Rooms in a PostgreSQL that the test starts on loopback.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { chownSync, existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import test, { type TestContext } from "node:test";
import { promisify } from "node:util";
import pg from "pg";
import { Kernel } from "twinstep";
import { defer, launch, scratch, startServer, stop, until } from "../../common/test/support.ts";
import { Match } from "../server/match.ts";
import { PostgresStore } from "../server/postgres.ts";
import { OutOfStep } from "../server/store.ts";
import { checkStore } from "./store-contract.ts";
import { freePort, play, startRedis } from "./support.ts";

const NOBODY = 65534;

async function startPostgres(t: TestContext): Promise<string> {
  const initdb = realpathSync(process.env.INITDB ?? assert.fail("Set INITDB to PostgreSQL's initdb."));
  // PostgreSQL refuses to run as root, and another user may not be able to reach root's own temporary folder.
  const isRoot = process.getuid?.() === 0;
  const folder = isRoot ? scratch(t, "/tmp") : scratch(t);
  if (isRoot) chownSync(folder, NOBODY, NOBODY);
  const options = { cwd: folder, env: { LC_ALL: "C" }, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  await promisify(execFile)(
    initdb,
    ["--pgdata=data", "--username=arena", "--auth=trust", "--encoding=UTF8", "--no-sync"],
    options,
  );

  const port = await freePort();
  const settings = ["listen_addresses=127.0.0.1", `port=${port}`, "unix_socket_directories=", "fsync=off"];
  const args = ["-D", "data", ...settings.flatMap((setting) => ["-c", setting])];
  const { child } = await launch(t, join(dirname(initdb), "postgres"), args, /ready to accept connections/, options);
  // Unlike SIGKILL, this lets it end its own processes and free its shared memory.
  defer(t, () => stop(child, "SIGQUIT"));
  return `postgres://arena@127.0.0.1:${port}/postgres`;
}

test("PostgreSQL", async (t) => {
  const url = await startPostgres(t);
  const store = await PostgresStore.open(url);
  defer(t, () => store.close());
  const admin = new pg.Client(url);
  await admin.connect();
  defer(t, () => admin.end());

  await checkStore(t, store);

  await t.test("a write that is not confirmed asks for the room to be read again", async () => {
    const match = await Match.open("doubtful", store, { bots: 0, rewind: 1, data: scratch(t) });
    await admin.query("ALTER TABLE ticks RENAME TO elsewhere");
    try {
      await assert.rejects(match.advance([]), OutOfStep);
    } finally {
      await admin.query("ALTER TABLE elsewhere RENAME TO ticks");
    }
  });

  await t.test(
    "when one of two processes is killed, the other takes its room over at the last committed tick",
    async (t) => {
      const redis = await startRedis(t);
      const [firstData, secondData] = [scratch(t), scratch(t)];
      // The room opens before there is a second process, so it is on the first.
      const first = await startServer(t, "arena", {
        redis,
        postgres: `${url}?application_name=first`,
        data: firstData,
      });
      const player = play(t, first.url, "taken", "Ada");
      const before = await player.stay(0);
      // It may soon take the first for dead, since it asks nothing of it until that is true.
      const second = await startServer(t, "arena", { redis, postgres: url, data: secondData }, 1000);
      await until("the game is under way", () => before.session.prediction.authority.sequence > 10);

      await stop(first.child, "SIGKILL");
      await player.connection.close();
      await until("the database has finished with the first process", async () => {
        return (await admin.query("SELECT 1 FROM pg_stat_activity WHERE application_name = 'first'")).rowCount === 0;
      });
      const seen = before.session.timeline.latest;
      const [sent, stored] = [await store.read("taken", seen.tick), await store.read("taken")];
      assert.ok(sent && stored);
      assert.equal(Kernel.recover(sent.base, sent.log).stateHash(), seen.hash, "the last tick that was sent");
      const last = Kernel.recover(stored.base, stored.log);

      const { session } = await play(t, second.url, "taken", "Ada").stay(0);
      const { process, ...origin } = session.origin;
      assert.notEqual(process, before.session.origin.process);
      assert.deepEqual(origin, { from: "changes", tick: last.tick, hash: last.stateHash() });
      assert.ok(session.id in stored.game.players, "the player has the same character");
      await until("the player's inputs count again", () => session.prediction.authority.sequence > 5);
      assert.doesNotMatch(first.log.errors + second.log.errors, /taken over/);
      assert.ok([firstData, secondData].every((data) => !existsSync(join(data, "arena.sqlite"))));
    },
  );
});
