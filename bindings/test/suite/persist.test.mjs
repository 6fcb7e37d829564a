import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { busyInput, busyScene, floor, play, refuses, T } from "../support.mjs";

test("a fork and a save continue bit for bit, and a scene load starts cold", () => {
  const kernel = new T.Kernel(busyScene());
  play(kernel, 15);
  const bytes = kernel.save();
  const copies = [kernel.fork(), T.Kernel.load(bytes), T.Kernel.load(bytes.buffer, { mode: "exact" })];
  const [cold, rebuilt] = [T.Kernel.load(bytes, { mode: "scene" }), new T.Kernel(kernel.scene())];
  assert.deepEqual([copies[1].loadedExactly, cold.loadedExactly], [true, false]);
  const expected = play(kernel, 30);
  for (const copy of copies) assert.equal(play(copy, 30), expected);
  assert.equal(play(cold, 30), play(rebuilt, 30));
  refuses(() => T.Kernel.load(bytes.subarray(0, -1)), "corrupt_data");
  refuses(() => T.Kernel.load(bytes, { mode: "exakt" }), "invalid_argument", "options.mode", /"exact"/);
});

test("a recording taken in pieces replays every tick, and a cut one its whole ticks", () => {
  const kernel = new T.Kernel(busyScene());
  kernel.startRecording();
  const [pieces, outputs] = [[], []];
  for (let tick = 1; tick <= 10; tick++) {
    if (tick === 5) kernel.abort(kernel.prepare(tick, { remove: [0] }));
    outputs.push(kernel.step(busyInput(tick)));
    if (tick % 3 === 0) pieces.push(kernel.takeRecording());
  }
  const recording = Buffer.concat([...pieces, kernel.stopRecording()]);
  const replay = new T.Replay(recording);
  assert.deepEqual([replay.tick, replay.lastTick, replay.truncated, replay.verified], [0, 10, false, true]);
  for (const output of outputs) assert.deepEqual(replay.advance(), output);
  assert.equal(replay.advance(), undefined);
  assert.deepEqual(replay.get(0), kernel.get(0));
  assert.equal(play(replay.fork(), 5), play(kernel, 5));
  refuses(() => T.Kernel.prototype.step.call(replay), "invalid_argument", "this");

  const cut = new T.Replay(recording.subarray(0, -1), { mode: "scene" });
  assert.deepEqual([cut.lastTick, cut.truncated, cut.verified], [9, true, false]);
});

test("a scene file reads the same from text, UTF-8 and UTF-16", () => {
  const ticks = [{ remove: ["floor"], abort: true }, { repeat: 3 }];
  const text = JSON.stringify({ description: "é", entities: [floor()], ticks });
  const file = T.parseSceneFile(text);
  assert.deepEqual(file.ticks, [
    { input: { remove: ["floor"] }, repeat: 1, abort: true },
    { input: {}, repeat: 3, abort: false },
  ]);
  assert.deepEqual([file.description, file.scene], ["é", new T.Kernel({ entities: [floor()] }).scene()]);
  for (const encoding of ["utf8", "utf16le"]) {
    assert.deepEqual(T.parseSceneFile(Buffer.from(`\uFEFF${text}`, encoding)), file);
  }
  refuses(() => T.parseSceneFile('{\n"entities": [{}]}'), "invalid_argument", "entities[0].id", /line 2/);
});

test("a recording of the first release plays to its end with no options, unverified", () => {
  const bytes = readFileSync(new URL("../../../tests/persist/fixtures/v1/recording.rec", import.meta.url));
  const replay = new T.Replay(bytes);
  while (replay.advance());
  assert.deepEqual([replay.tick, replay.verified], [40, false]);
  refuses(() => new T.Replay(bytes, { mode: "exact" }), "unsupported");
});
