import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../../../scripts/tools/process.mjs";
import { here } from "../players.mjs";
import { QUIET, RUNTIMES } from "../runtimes.mjs";

for (const [name, find] of Object.entries({ node: () => [process.execPath], ...RUNTIMES })) {
  test(`in ${name}, a worker that ends takes the addon's threads with it`, async () => {
    const [command, ...args] = await find();
    const { during, after } = JSON.parse(
      await run(command, [...args, here("hosts", "worker-ends.mjs")], { env: QUIET }),
    );
    assert.ok(during > 0);
    assert.equal(after, 0);
  });
}
