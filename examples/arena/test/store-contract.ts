// What every store must do.

import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { scratch } from "../../common/test/support.ts";
import { Match } from "../server/match.ts";
import { Overtaken, type Store } from "../server/store.ts";

export async function checkStore(t: TestContext, store: Store): Promise<void> {
  const settings = { bots: 2, rewind: 1, data: scratch(t) };
  const open = (room: string) => Match.open(room, store, settings);

  await t.test("a room comes back from its binary ticks, and bit for bit from a save", async () => {
    const match = await open("kept");
    for (let i = 0; i < 460; i++) await match.advance([]);
    const last = { tick: 460, hash: match.kernel.stateHash() };
    assert.deepEqual((await open("kept")).origin, { from: "changes", ...last });
    const log = (await store.read("kept"))?.log ?? [];
    assert.ok(log.length === 9 && log.every((entry) => entry instanceof Uint8Array));
    assert.equal(await store.read("kept", 100), undefined, "old rows are deleted");
    await match.close();
    assert.deepEqual((await open("kept")).origin, { from: "save", ...last });
  });

  await t.test("of two processes with one room, only one can go on", async () => {
    const match = await open("shared");
    await match.advance([]);
    const rivals = [match, await open("shared")];
    const results = await Promise.allSettled(rivals.map((rival) => rival.advance([])));
    const refusals = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
    assert.ok(refusals.length === 1 && refusals[0] instanceof Overtaken);
    const [loser, winner] = rivals.toSorted((a, b) => a.kernel.tick - b.kernel.tick);
    assert.equal((await winner?.advance([]))?.tick, 3);
    await assert.rejects(async () => loser?.advance([]), Overtaken);
  });
}
