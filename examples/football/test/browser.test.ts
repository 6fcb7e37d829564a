// A player in Chromium at 150 ms, on the page's own drawing loop. Screenshots land in examples/football/screenshots.

import assert from "node:assert/strict";
import test from "node:test";
import { assertFitsSmallScreens, countColours, openBrowser, screenshot, shows } from "../../common/test/chromium.ts";
import { sit } from "../../common/test/seats.ts";
import { startServer, until } from "../../common/test/support.ts";
import type { Football } from "../client/main.ts";
import { startOf } from "../shared/pitch.ts";

/** What the page has. */
declare const football: Football;

test("a player in a browser", async (t) => {
  const server = await startServer(t, "football", {});
  // They leave the bot nothing to drive, so only the page's player moves anything.
  await sit(t, server.url, "football", "Bo");
  await sit(t, server.url, "football", "Cy");
  const { context, errors } = await openBrowser(t, { width: 480, height: 270 });
  const page = await context.newPage();
  await page.goto(`${server.url}/?plain&name=${encodeURIComponent("<b>Ada</b>")}`);

  await until("the player has joined", () =>
    page.evaluate(() => "football" in window && !!football.connection.session),
  );
  const session = await page.evaluateHandle(() => football.connection.session);

  await t.test("sees the teams, with names as text", async () => {
    await shows(page, "#scores", /^Bo, <b>Ada<\/b>Cy$/);
  });

  await t.test("sees the pitch, drawn by the page's own loop", async () => {
    const drawn = `new Promise((resolve) => requestAnimationFrame(() => resolve((${countColours})())))`;
    await until("the picture has many colours", async () => (await page.evaluate<number>(drawn)) > 100);
  });

  await t.test("drives with the keyboard", async () => {
    await page.keyboard.down("w");
    // No wall is that near its start, so it cannot come to rest there however long the key is held.
    await until("the car is drawn away from its start", () =>
      page.evaluate(([x = 0, y = 0, z = 0]) => {
        const car = football.view.stage.solids.get("car:2");
        return car?.visible && car.position.distanceTo({ x, y, z }) > 5;
      }, startOf(2).position),
    );
    await page.keyboard.up("w");
  });

  await t.test("replays for a newcomer, and agrees with the server's hashes throughout", async () => {
    const { room } = await sit(t, server.url, "football", "Di");
    await shows(page, "#scores", /Cy, Di$/);
    await until("a wrong guess at the newcomer's steering is replayed", async () => {
      room.send("input", { tick: 0, throttle: 0, steer: Math.random(), brake: 1 });
      return /^[1-9]\d*, of \d+ ticks$/.test((await page.textContent("#replays")) ?? "");
    });
    await shows(page, "#hashes", /^agree, \d{3,} ticks$/);
    await shows(page, "#bytes", /^[1-9]\d?\.\d$/);
    await until(
      "the round trip is measured",
      async () => Number.parseInt((await page.textContent("#round-trip")) ?? "", 10) >= 145,
    );
    assert.equal(await session.evaluate((first) => first?.isDesynced), false);
  });

  await t.test("gets a new welcome on asking for one", async () => {
    await session.evaluate((old) => old?.link.send("desynced", null));
    await until("there is a new session", () =>
      session.evaluate((old) => ![old, undefined].includes(football.connection.session)),
    );
  });

  await t.test("has room for every card on a small screen", async () => {
    await assertFitsSmallScreens(page, (name) => screenshot(page, "football", name));
  });

  await t.test("leaves no seat for a fifth", async () => {
    await assert.rejects(sit(t, server.url, "football", "Ed"), { message: /^This room is full\./ });
  });

  assert.deepEqual(errors, []);
  assert.equal(server.log.errors, "");
});
