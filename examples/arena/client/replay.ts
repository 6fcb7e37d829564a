// The replay page: runs a recording again in the browser, on the whole kernel as WebAssembly.

import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { init, Replay, type StoredEntity } from "twinstep";
import { aimAlong } from "../shared/aim.ts";
import { MAX_HEALTH } from "../shared/protocol.ts";
import { element, setText } from "./dom.ts";
import { DebugLines, Stage } from "./view/stage.ts";

/** A long seek is spread over frames, this many milliseconds of it in each. */
const SEEK_BUDGET_MS = 30;

const query = new URLSearchParams(location.search);
const canvas = element("view", HTMLCanvasElement);
const scrubber = element("scrubber", HTMLInputElement);
const playing = element("playing", HTMLInputElement);
const showsLines = element("lines", HTMLInputElement);
const picker = element("file", HTMLInputElement);

const stage = new Stage(canvas);
const lines = new DebugLines("#ff1fa8");
stage.scene.add(lines);
stage.camera.position.set(14, 19, 31);
const orbit = new OrbitControls(stage.camera, canvas);

let recording = new ArrayBuffer(0);
let replay: Replay | undefined;
/** Where playing has got to, between two ticks. */
let playhead = 0;
let isStale = true;
/** What each mesh was made from. */
const shapes = new Map<string, string>();

function open(bytes: ArrayBuffer): void {
  const opened = new Replay(bytes);
  replay?.dispose();
  [recording, replay, playhead, isStale] = [bytes, opened, opened.tick, true];
  Object.assign(scrubber, { min: opened.tick, max: opened.lastTick, value: opened.tick });
  setText("notice", opened.truncated ? "This recording was cut off. It plays up to its last whole tick." : "");
}

/** A replay only runs forwards, so going back starts it again. */
function seek(from: Replay, tick: number): Replay {
  const at = tick < from.tick ? new Replay(recording) : from;
  if (at !== from) from.dispose();
  replay = at;
  const deadline = performance.now() + SEEK_BUDGET_MS;
  while (at.tick < tick && performance.now() < deadline && at.advance()) isStale = true;
  isStale ||= at !== from;
  return at;
}

function appearance({ id, transform: { position }, velocity = { x: 0, y: 0, z: 0 } }: StoredEntity, slot: number) {
  const [name, { yaw }] = [String(id), aimAlong(velocity)];
  return { id: name, name, slot, position, velocity, yaw, pitch: 0, health: MAX_HEALTH };
}

function show(at: Replay, elapsedSeconds: number): void {
  const { entities } = at.scene();
  for (const entity of entities) {
    const [id, shape] = [String(entity.id), JSON.stringify([entity.collider, entity.instanceSet])];
    if (shapes.get(id) !== shape) stage.put(entity);
    shapes.set(id, shape);
  }
  for (const id of shapes.keys()) {
    if (entities.some((entity) => String(entity.id) === id)) continue;
    stage.remove(id);
    shapes.delete(id);
  }
  const poses = entities.map(({ id, transform }) => ({ id: String(id), ...transform }));
  stage.show(poses, entities.filter((entity) => entity.characterMovement).map(appearance), elapsedSeconds);
  lines.show(at.debugLines());
  lines.visible = showsLines.checked;
  stage.render();
  setText("tick", at.tick);
  setText("hash", at.stateHash().slice(0, 16));
}

function fail(error: unknown): void {
  playing.checked = false;
  setText("notice", error instanceof Error ? error.message : String(error));
}

let drawnAt = performance.now();
function loop(now: number): void {
  requestAnimationFrame(loop);
  const elapsedSeconds = Math.min(Math.max(now - drawnAt, 0) / 1000, 0.1);
  drawnAt = now;
  if (!replay) return;
  try {
    if (playing.checked) {
      playhead = Math.min(playhead + elapsedSeconds / replay.timestep.tickInterval, replay.lastTick);
      scrubber.valueAsNumber = Math.floor(playhead);
    }
    const at = seek(replay, scrubber.valueAsNumber);
    if (!isStale || at.tick < scrubber.valueAsNumber) return;
    isStale = false;
    show(at, elapsedSeconds);
  } catch (error) {
    replay = undefined;
    fail(error);
  }
}

const redraw = () => {
  isStale = true;
};
orbit.addEventListener("change", redraw);
showsLines.addEventListener("change", redraw);
addEventListener("resize", redraw);
scrubber.addEventListener("input", () => {
  playhead = scrubber.valueAsNumber;
});
picker.addEventListener("change", () => picker.files?.[0]?.arrayBuffer().then(open).catch(fail));
requestAnimationFrame(loop);

try {
  await init();
  const room = query.get("room") ?? "main";
  const response = await fetch(`recordings/${encodeURIComponent(room)}.rec`, { cache: "no-store" });
  if (!response.ok) throw new Error(`Room ${room} has no recording yet. Play first, or open a file.`);
  open(await response.arrayBuffer());
} catch (error) {
  fail(error);
}
