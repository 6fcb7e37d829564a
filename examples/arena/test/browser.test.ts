// Two players in Chromium, at 150 ms. They draw only for the screenshots, which land in examples/arena/screenshots.

import assert from "node:assert/strict";
import test from "node:test";
import type { Page } from "playwright-core";
import { assertFitsSmallScreens, countColours, openBrowser, screenshot, shows } from "../../common/test/chromium.ts";
import { scratch, startServer, until } from "../../common/test/support.ts";
import type { Arena } from "../client/main.ts";
import { STANDING, type Triple } from "../shared/level.ts";
import { type Frame, RELOAD_TICKS } from "../shared/protocol.ts";
import { play } from "./support.ts";

/** What the page has. */
declare const arena: Arena;
declare const verdicts: Frame[];
declare const seen: string[];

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
        return {
          move: hasArrived ? { x: 0, z: 0 } : move,
          lift: false,
          sprint: false,
          crouch: false,
          ...arena.controls.aim,
        };
      };
    },
    { stops, repeats },
  );
}

function status(page: Page) {
  return page.evaluate(() => {
    if (!arena.connection.session) throw new Error("not connected");
    const { authority, mispredictions } = arena.connection.session.prediction;
    return { ...authority, mispredictions, roundTrip: arena.connection.session.link.roundTrip.median };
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
        const way = view.figures.get(target)?.position.clone().sub(view.eye);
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
  const colours = await page.evaluate<number>(`arena.place(); arena.view.stage.render(); (${countColours})()`);
  await screenshot(page, "arena", name);
  return colours;
}

test("two players in a browser", async (t) => {
  // A long rewind, so that a shot that a busy machine holds up is still judged as it was seen.
  const server = await startServer(t, "arena", { data: scratch(t), bots: 0, rewind: 30 });
  const { context, errors } = await openBrowser(t, { width: 640, height: 360 });
  const requests: string[] = [];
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

  await t.test("sprint and crouch with the keyboard", async () => {
    await ada.keyboard.down("c");
    await until("the player crouches", async () => (await status(ada)).crouched);
    await ada.keyboard.up("c");
    await until("the player stands", async () => !(await status(ada)).crouched);
    await ada.keyboard.down("Shift");
    await until("the steps ask for a sprint", () => ada.evaluate(() => arena.controls.pilot().sprint));
    await ada.keyboard.up("Shift");
  });

  await t.test("give each key to the panel or to the game, never to both", async () => {
    // With the pilot taken off, the keys move nobody, and the test is the only one to read them.
    await steer(ada, [[-1.5, 0, 13]]);
    const keys = () => ada.evaluate(() => arena.controls.pilot());
    const panel = () =>
      ada.evaluate(() =>
        [...document.querySelectorAll<HTMLInputElement>("#ghost, #jitter")]
          .map((input) => input.checked || input.value)
          .join(),
      );
    await ada.click("#ghost", { force: true });
    await ada.click("#ghost", { force: true });
    await ada.keyboard.press("Space");
    await until("Space reaches the game", async () => (await keys()).lift);
    await ada.focus("#jitter");
    await ada.keyboard.press("ArrowRight");
    await until("the arrow reaches the game", async () => (await keys()).move.x > 0);
    assert.equal(await panel(), "10,true");

    await ada.focus("#latency");
    await ada.keyboard.press("Tab");
    await ada.keyboard.press("ArrowLeft");
    await until("the arrow reaches the slider", async () => (await panel()) === "5,true");
    assert.equal(Math.abs((await keys()).move.x), 0);
    await ada.evaluate(() => {
      if (arena.connection.session) arena.connection.session.pilot = arena.controls.pilot;
    });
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
      const judged: Frame[] = [];
      const show = session.onFrame;
      Object.assign(window, { verdicts: judged });
      session.onFrame = (frame) => {
        show(frame);
        if (frame.shots.length > 0) judged.push(frame);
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

  await t.test("are told of a death", async () => {
    // News fades, so the page is watched and not polled.
    await bo.evaluate(() => {
      const seen: string[] = [];
      Object.assign(window, { seen });
      const note = (records: MutationRecord[]) =>
        seen.push(...records.flatMap(({ addedNodes }) => [...addedNodes].map((line) => line.textContent ?? "")));
      new MutationObserver(note).observe(document.getElementById("news") as Node, { childList: true });
    });
    const { score } = await status(ada);
    await until("Ada has scored", async () => {
      await shoot(ada, target);
      return (await status(ada)).score > score;
    });
    await until("Bo has read of it", () => bo.evaluate(() => seen.some((text) => text.startsWith("Ada killed you"))));
  });

  await t.test("replay what the page has seen, with names and colours", async () => {
    await ada.click("#replay", { force: true });
    await until("the replay is open", () => ada.isVisible("#scrubber"));
    const shown = await ada.evaluate(() => {
      const scrubber = document.getElementById("scrubber") as HTMLInputElement;
      (document.getElementById("playing") as HTMLInputElement).checked = false;
      scrubber.value = scrubber.max;
      document.getElementById("scores")?.replaceChildren();
      arena.place();
      const scores = [...document.querySelectorAll<HTMLElement>("#scores li")].map(
        (row) => `${row.textContent} ${row.style.getPropertyValue("--colour")}`,
      );
      return { span: Number(scrubber.max) - Number(scrubber.min), scores };
    });
    assert.ok(shown.span > 0);
    assert.deepEqual(shown.scores, ["Ada #ff5a5f", "Bo #2f9bff"]);
    assert.ok((await photograph(ada, "replay")) > 100);
    await ada.click("#leave-replay", { force: true });
    await until("the game is back", () => ada.isVisible("#help"));
  });

  await t.test("have room for every card on a small screen", async () => {
    await bo.close();
    await shows(ada, "#help", /Mouse look/);
    await shows(ada, "#scores", /Ada/);
    await assertFitsSmallScreens(ada, (name) => photograph(ada, name));
  });

  await t.test("see the game and both kinds of debug lines", async () => {
    await ada.setViewportSize({ width: 640, height: 360 });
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

  await t.test("scrub through the recording in the viewer, and find the server's hashes", async () => {
    // A room of its own, because a recording holds only a minute.
    const watcher = play(t, server.url, "short", "Cy");
    const { frames } = await watcher.stay(0);
    await until("there is something to see", () => frames.length > 20);
    await watcher.connection.close();
    const link = await ada.$eval("#verify", (anchor: HTMLAnchorElement) => anchor.href);
    await ada.goto(link.replace("main.rec", "short.rec"));
    await until("the recording is open", () => ada.textContent("#hash"));
    for (const frame of [frames[20], frames[5]]) {
      assert.ok(frame);
      await ada.fill("#scrubber", String(frame.tick));
      await shows(ada, "#tick", new RegExp(`^${frame.tick}$`));
      await shows(ada, "#hash", new RegExp(`^${frame.hash.slice(0, 16)}$`));
    }
    await shows(ada, "#verdict", /every hash matches/);
    await screenshot(ada, "arena", "viewer");
  });

  await t.test("are told in plain words of a bad name", async () => {
    await ada.goto(`${server.url}/?manual&plain&name=${"x".repeat(25)}`);
    await shows(ada, "#notice", /^Your name must have 1 to 24 characters\./);
  });

  assert.deepEqual(errors, []);
  assert.equal(server.log.errors, "");
});
