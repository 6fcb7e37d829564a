// Two players in Chromium, at 150 ms. They draw only for the screenshots, which land in examples/arena/screenshots.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { chromium, type Page } from "playwright-core";
import { launchOptions } from "../../../tests/support/chromium.mjs";
import type { Arena } from "../client/main.ts";
import { STANDING, type Triple } from "../shared/level.ts";
import { type Frame, RELOAD_TICKS } from "../shared/protocol.ts";
import { ARENA, defer, PATIENCE_MS, play, scratch, startServer, until } from "./support.ts";

/** What the page has. */
declare const arena: Arena;
declare const verdicts: Frame[];

/** Sets a page's player walking from stop to stop. It steers step by step, so a slow machine changes nothing. */
function steer(page: Page, stops: Triple[], repeats = false): Promise<void> {
  return page.evaluate(
    ({ stops, repeats }) => {
      if (!arena.connection.session) throw new Error("not connected");
      let next = 0;
      arena.connection.session.pilot = ({ position }) => {
        const [x = 0, , z = 0] = stops[repeats ? next % stops.length : Math.min(next, stops.length - 1)] ?? [];
        const move = { x: x - position.x, z: z - position.z };
        const hasArrived = Math.hypot(move.x, move.z) < 0.25;
        if (hasArrived) next++;
        return { move: hasArrived ? { x: 0, z: 0 } : move, lift: false, ...arena.controls.aim };
      };
    },
    { stops, repeats },
  );
}

function status(page: Page) {
  return page.evaluate(() => {
    if (!arena.connection.session) throw new Error("not connected");
    const { authority, mispredictions } = arena.connection.session.prediction;
    return { ...authority, mispredictions, roundTrip: arena.connection.session.roundTrip.median };
  });
}

/** Waits until the server has the player standing there. */
function reaches(page: Page, [x, y, z]: Triple) {
  return until(`a player stands at ${[x, y, z]}`, async () => {
    const { position, onFloor } = await status(page);
    return onFloor && Math.hypot(position.x - x, position.y - STANDING - y, position.z - z) < 0.4;
  });
}

/** Puts the crosshair on the target's figure where it is drawn, presses F, and returns the server's verdict. */
async function shoot(page: Page, target: string) {
  const since = await until("the gun is loaded", () =>
    page.evaluate(
      ({ target, reload }) => {
        const { connection, view, controls } = arena;
        arena.place();
        const way = view.stage.figures.get(target)?.position.clone().sub(view.eye);
        const hasReloaded = (connection.session?.timeline.latest.tick ?? 0) > (verdicts.at(-1)?.tick ?? 0) + reload;
        if (!way || !hasReloaded || !connection.session?.canAct) return false;
        controls.aim.yaw = Math.atan2(-way.x, -way.z);
        controls.aim.pitch = Math.atan2(way.y, Math.hypot(way.x, way.z));
        dispatchEvent(new KeyboardEvent("keydown", { code: "KeyF" }));
        return connection.session.timeline.latest.tick;
      },
      { target, reload: RELOAD_TICKS },
    ),
  );
  const verdict = await until("the shot is judged", () =>
    page.evaluate((since) => verdicts.find(({ tick }) => tick > since), since),
  );
  const [shot, victim] = [verdict.shots[0], verdict.players.find(({ id }) => id === target)];
  assert.ok(shot && victim);
  const hasLeft = Math.hypot(shot.to.x - victim.position.x, shot.to.z - victim.position.z) > 0.9;
  return { hit: shot.hit, hasLeft: hasLeft && verdict.teleported.length === 0 };
}

/** Draws one picture, and counts its colours. */
async function photograph(page: Page, name: string): Promise<number> {
  const colours = await page.evaluate(() => {
    arena.place();
    arena.view.stage.render();
    const pen = new OffscreenCanvas(64, 36).getContext("2d");
    pen?.drawImage(document.querySelector("canvas") as HTMLCanvasElement, 0, 0, 64, 36);
    return new Set(new Uint32Array(pen?.getImageData(0, 0, 64, 36).data.buffer ?? new ArrayBuffer(0))).size;
  });
  await page.screenshot({ path: join(ARENA, "screenshots", `${name}.png`) });
  return colours;
}

test("two players in a browser", async (t) => {
  // A long rewind, so that a shot that a busy machine holds up is still judged as it was seen.
  const server = await startServer(t, { data: scratch(t), bots: 0, rewind: 30 });
  const browser = await chromium.launch(launchOptions(PATIENCE_MS));
  defer(t, () => browser.close());
  const context = await browser.newContext({ viewport: { width: 720, height: 405 } });
  context.setDefaultTimeout(PATIENCE_MS);
  const [errors, requests]: [unknown[], string[]] = [[], []];
  context.on("weberror", (error) => errors.push(error.error()));
  context.on("request", (request) => requests.push(request.url()));

  async function enter(name: string): Promise<Page> {
    const page = await context.newPage();
    await page.goto(`${server.url}/?manual&plain&latency=150&jitter=10&name=${name}`);
    await until(`${name} has joined`, () => page.evaluate(() => "arena" in window && !!arena.connection.session));
    return page;
  }
  const ada = await enter("Ada");
  const bo = await enter("Bo");
  const target = (await status(bo)).id;

  await t.test("load the character lane alone", () => {
    const modules = requests.filter((url) => url.endsWith(".wasm"));
    assert.ok(modules.length > 0 && modules.every((url) => url.includes("/character-")), modules.join());
  });

  await t.test("walk on the floor, the stairs and the ramp with no misprediction", async () => {
    const start = await status(ada);
    await ada.keyboard.press("w");
    await until("a key has moved the player", async () => (await status(ada)).position.z < start.position.z);
    await steer(ada, [
      [-7, 0, 5],
      [-7, 3, -14.5],
      [-3, 3, -14.5],
    ]);
    await steer(bo, [
      [7, 0, 5],
      [7, 3, -14.5],
      [3, 3, -14.5],
    ]);
    await Promise.all([reaches(ada, [-3, 3, -14.5]), reaches(bo, [3, 3, -14.5])]);
    await steer(ada, [
      [-7, 3, -14.5],
      [-7, 0, -2],
      [0, 0, -3],
    ]);
    await steer(bo, [
      [7, 3, -14.5],
      [7, 0, -2],
      [0, 0, -6],
    ]);
    await Promise.all([reaches(ada, [0, 0, -3]), reaches(bo, [0, 0, -6])]);
    for (const { mispredictions, roundTrip } of [await status(ada), await status(bo)]) {
      assert.equal(mispredictions, 0);
      assert.ok(roundTrip >= 145, `a round trip of ${roundTrip} ms`);
    }
  });

  await t.test("ride the lift", async () => {
    await steer(ada, [[-0.7, 0, -9]]);
    await steer(bo, [[0.7, 0, -9.5]]);
    await Promise.all([reaches(ada, [-0.7, 3, -9]), reaches(bo, [0.7, 3, -9.5])]);
  });

  await t.test("hit a running target where it was drawn", async () => {
    await steer(ada, [[0, 0, 6]]);
    await steer(bo, [
      [1, 0, 7],
      [1, 0, 11],
    ]);
    await Promise.all([reaches(ada, [0, 0, 6]), reaches(bo, [1, 0, 11])]);
    await steer(
      bo,
      [
        [-8, 0, 13],
        [8, 0, 13],
      ],
      true,
    );
    await ada.evaluate(() => {
      const { session } = arena.connection;
      if (!session) throw new Error("not connected");
      const seen: Frame[] = [];
      const show = session.onFrame;
      Object.assign(window, { verdicts: seen });
      session.onFrame = (frame) => {
        show(frame);
        if (frame.shots.length > 0) seen.push(frame);
      };
    });
    // Every shot must hit, and three of them a place that the target had left by the time the shot arrived.
    let proofs = 0;
    await until("three hits needed the rewind", async () => {
      const { hit, hasLeft } = await shoot(ada, target);
      assert.equal(hit, target);
      return hasLeft && ++proofs === 3;
    });
  });

  await t.test("see the game and both kinds of debug lines", async () => {
    await bo.close();
    await ada.evaluate(() => {
      for (const id of ["kernel-lines", "snapshot-lines"]) document.getElementById(id)?.click();
      Object.assign(arena.controls.aim, { yaw: 0, pitch: -0.15 });
    });
    await until("the lines are there", () =>
      ada.evaluate(() => {
        arena.place();
        const { kernelLines, snapshotLines } = arena.view;
        return [kernelLines, snapshotLines].every(({ geometry }) => geometry.getAttribute("position")?.count > 500);
      }),
    );
    assert.ok((await photograph(ada, "game")) > 200);
  });

  await t.test("scrub through the recording, and find the server's hashes", async () => {
    // A room of its own, because a recording holds only a minute.
    const watcher = play(t, server.url, "short", "Cy");
    const { frames } = await watcher.stay(0);
    await until("there is something to see", () => frames.length > 20);
    await watcher.connection.close();
    const link = await ada.$eval("#replay", (anchor: HTMLAnchorElement) => anchor.href);
    await ada.goto(link.replace("main.rec", "short.rec"));
    await until("the recording is open", () => ada.textContent("#hash"));
    for (const frame of [frames[20], frames[5]]) {
      assert.ok(frame);
      await ada.fill("#scrubber", String(frame.tick));
      await until(`tick ${frame.tick} is shown`, async () => (await ada.textContent("#tick")) === String(frame.tick));
      assert.equal(await ada.textContent("#hash"), frame.hash.slice(0, 16));
    }
    await until("the hashes are checked", async () =>
      (await ada.textContent("#verdict"))?.includes("every hash matches"),
    );
    await ada.screenshot({ path: join(ARENA, "screenshots", "replay.png") });
  });

  assert.deepEqual(errors, []);
  assert.equal(server.log.errors, "");
});
