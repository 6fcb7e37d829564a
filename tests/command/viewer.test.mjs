// The viewer in Chromium. It opens paused, and each step waits for a state that then stays, so no pace is assumed.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { KCC_PLAYER, Kernel } from "twinstep";
import { loadGltf } from "twinstep/gltf";
import { sample } from "../gltf/sample.mjs";
import { launchOptions } from "../support/chromium.mjs";
import { compressed, cuboid, model } from "../support/gltf.mjs";
import { scratch } from "../support/scratch.mjs";
import { startViewer } from "../support/viewer.mjs";
import { MARKUP, PLAYED, SCENE_FILE, withWrongHash } from "./support.mjs";

const PATIENCE_MS = 180_000;

const browser = await chromium.launch(launchOptions(PATIENCE_MS));
after(() => browser.close());

/** Waits until what `read` gives is accepted, and returns it. */
async function until(what, read, accepts) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const value = await read();
    if (accepts(value)) return value;
    assert.ok(performance.now() < deadline, `Gave up waiting for ${what}. It is ${JSON.stringify(value)}.`);
    await sleep(50);
  }
}

/** Opens the viewer in a folder with these files, on the first of them. */
async function view(t, files) {
  const url = await startViewer(t, Object.keys(files).slice(0, 1), scratch(files));
  const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(() => page.close());
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(url);

  const textOf = (id) => page.textContent(`#${id}`);
  /** Waits until each element, by its id, has this text or matches this pattern. */
  async function shows(expected) {
    for (const [id, wanted] of Object.entries(expected)) {
      const accepts = (text) => (wanted instanceof RegExp ? wanted.test(text) : text === String(wanted));
      await until(`#${id} to be ${wanted}`, () => textOf(id), accepts);
    }
    assert.deepEqual(errors, []);
  }
  const showsTick = (tick, hash = PLAYED.hashes[tick]) => shows({ tick, hash: hash.slice(0, 16) });
  return {
    page,
    textOf,
    shows,
    showsTick,
    async seek(tick, hash) {
      await page.fill("#scrubber", String(tick));
      await showsTick(tick, hash);
    },
    drop: (dropped) =>
      page.evaluate(
        (entries) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of entries) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        Object.entries(dropped).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
      ),
    /** The hues on the canvas, other than the greys and blues of the background and the static solids. */
    async hues() {
      const png = await page.screenshot({ clip: await page.locator("#view").boundingBox() });
      return page.evaluate(
        async (bytes) => {
          const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
          const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
          pen.drawImage(image, 0, 0);
          // The help line at the bottom is text, whose edges may be tinted.
          const { data } = pen.getImageData(0, 0, image.width, image.height - 60);
          const found = new Set();
          for (let i = 0; i < data.length; i += 4) {
            const [r, g, b] = data.subarray(i, i + 3);
            if (r > 240 && g < 90 && b > 180) found.add("pink");
            if (r > 240 && g < 70 && b > 50 && b < 70) found.add("red");
            if (r > 170 && g > 0.8 * r && b < 0.7 * r) found.add("yellow");
            if (r > 120 && g > 0.3 * r && g < 0.65 * r && b < 0.35 * r) found.add("orange");
          }
          return [...found].sort().join();
        },
        [...png],
      );
    },
  };
}

test("a scene file is drawn, plays to its end, scrubs both ways, and shows its text as text", async (t) => {
  const { page, shows, showsTick, seek, hues } = await view(t, { "<b>room.json": JSON.stringify(SCENE_FILE) });
  await showsTick(0);
  await shows({ notice: "", name: "<b>room.json", summary: "Scene file, 5 entities", verdict: "70 ticks ran." });
  await shows({ "corrections-count": 1, corrections: /^Tick 20: .*<img src=.*\(physics\.entity_missing\)$/ });

  await page.click("#play");
  await showsTick(70);
  await shows({ play: "Play", "count-solids": 4, "count-triggers": 0 });
  await seek(55);
  await shows({ "count-solids": 3, "count-triggers": 1, "count-joints": 1, "count-contacts": 1 });
  await until("every kind to be drawn", hues, (found) => found === "orange,pink,red,yellow");
  for (const kind of ["solids", "triggers", "contacts"]) await page.uncheck(`#show-${kind}`);
  await until("the joints alone", hues, (found) => found === "pink");

  await seek(0);
  await page.selectOption("#entities", { label: "crate" });
  await shows({ fields: /^id: "crate"\ntransform:\n +position: \[4, 1, 4\]/ });
  await seek(21);
  await shows({ fields: /position: \[[\d.]+, 0\.\d+, / });
  await page.selectOption("#entities", { label: MARKUP });
  await shows({ fields: /^id: "<img src=/ });
  await seek(60);
  await shows({ fields: /^There is no entity "<img/ });
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a recording says how many ticks were verified, or where the hashes part", async (t) => {
  const { shows, showsTick, seek, drop } = await view(t, { "a.rec": PLAYED.recording });
  await showsTick(0);
  await shows({ verdict: "70 ticks verified: every hash matches.", "corrections-count": 1 });
  await seek(65);
  await shows({ "count-solids": 4 });
  await seek(5);
  await shows({ "count-solids": 3 });

  await drop({ "wrong.rec": withWrongHash(12) });
  await shows({ name: "wrong.rec", verdict: "The hashes part at tick 12, after 11 verified ticks." });
  await seek(14);
  await drop({ "cut.rec": PLAYED.recording.subarray(0, -5) });
  await shows({ name: "cut.rec", warnings: /cut off after tick 69/, verdict: /^69 ticks verified/ });
});

test("files can be dropped or chosen, and one that cannot be used says why", async (t) => {
  const { page, shows, showsTick, seek, drop } = await view(t, {});
  await shows({ notice: /^Drop a scene file/ });
  await page.setInputFiles("#picker", { name: "30.save", mimeType: "application/octet-stream", buffer: PLAYED.save });
  await shows({ summary: "Save, 5 entities" });
  await showsTick(30);
  await seek(40);

  await drop({ "bad.json": '{"entities": [{"id": 1, "<b>": 1}]}' });
  await shows({ notice: /^Cannot open bad\.json: entities\[0\].*<b>.*unknown field/, name: "30.save" });
  const gltf = sample().gltf("data/level.bin");
  await drop({ "level.gltf": gltf });
  await shows({ notice: /^Cannot open level\.gltf: .*drop it together with the glTF file/ });
  await drop({ "level.bin": sample().binary, "level.gltf": gltf });
  await shows({ notice: "", name: "level.gltf", warnings: /"prop": its capsule is tapered/ });
  await drop({
    "late.json": JSON.stringify({ ticks: [{ repeat: 3 }, { set: [{ id: 1, joint: { type: "fixed", bodyB: 1 } }] }] }),
  });
  await shows({ verdict: /^The tick after 3 cannot be run: .*two bodies/ });
});

test("a glTF file runs as in Node, and pauses", async (t) => {
  const { page, textOf, shows, showsTick, seek } = await view(t, {
    "my level.gltf": sample().gltf("a b.bin"),
    "a b.bin": sample().binary,
  });
  const { scene, warnings, posesAt } = await loadGltf(sample().glb());
  const kernel = new Kernel(scene);
  const hashes = [kernel.stateHash()];
  function hashAt(tick) {
    while (kernel.tick < tick) {
      kernel.step({ set: posesAt((kernel.tick + 1) * kernel.timestep.tickInterval) });
      hashes.push(kernel.stateHash());
    }
    return hashes[tick];
  }
  await showsTick(0, hashAt(0));
  await shows({ name: "my level.gltf", "warnings-count": warnings.length, "count-joints": 2 });
  await seek(60, hashAt(60));
  await seek(52, hashAt(52));

  // Such a file never ends, so only the click can stop it.
  await page.click("#play");
  await until(
    "a later tick",
    () => textOf("tick"),
    (tick) => Number(tick) > 52,
  );
  await page.click("#play");
  await shows({ play: "Play" });
  const paused = Number(await page.inputValue("#scrubber"));
  await showsTick(paused, hashAt(paused));
});

test("a click selects what is under it, and the level can be walked as KCC_PLAYER", async (t) => {
  // A pit with walls too high to leave, so that walking for any length of time ends against one.
  const pit = model((m) => {
    m.node({ name: "floor", mesh: m.mesh(cuboid([-3, -1, -3], [3, 0, 3])) });
    const wall = m.mesh(cuboid([-3, 0, 2], [3, 0.8, 3]));
    for (const [y, w] of [
      [0, 1],
      [1, 1],
      [1, 0],
      [-1, 1],
    ])
      m.node({ mesh: wall, rotation: [0, y, 0, w] });
  });
  const { page, textOf, shows } = await view(t, { "pit.glb": await compressed(pit, "draco") });
  await shows({ summary: "glTF file, 5 entities", tick: 0, notice: "" });
  const first = await textOf("hash");
  await page.click("#view");
  await shows({ fields: /^id: "floor"/ });

  const place = async () => JSON.parse(/position: (\[.*\])/.exec(await textOf("fields"))[1]);
  const comesTo = (what, accepts) => until(what, place, accepts);
  await page.click("#walk");
  await shows({ walk: "Stop walking", fields: /^id: "player".*onFloor: true/s });
  await shows({ fields: new RegExp(`sprintSpeed: ${KCC_PLAYER.sprintSpeed}\n`) });
  await comesTo("it to stand", ([, y]) => Math.abs(y - 0.9) < 0.01);
  // The camera looks towards -x and -z, so forward leads into that corner.
  await page.keyboard.down("w");
  await comesTo("the far wall", ([x, , z]) => x < -0.5 && Math.abs(z + 2 - 0.35) < 0.02);
  await page.keyboard.up("w");
  await page.keyboard.down("c");
  await comesTo("it to crouch", ([, y]) => Math.abs(y - 0.35 - KCC_PLAYER.crouchHalfHeight) < 0.01);
  await page.keyboard.up("c");

  await page.keyboard.press("Escape");
  await shows({ walk: "Walk", tick: 0, hash: first, summary: "glTF file, 5 entities" });
});
