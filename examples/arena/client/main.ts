// The game's page. It loads `twinstep/character`, and none of the rigid-body engine.

import { init } from "twinstep/character";
import { directionOf } from "../shared/aim.ts";
import { Connection } from "./connection.ts";
import { Controls } from "./controls.ts";
import { element } from "./dom.ts";
import { bindConditions, bindSwitch, showFrame, showNotice } from "./panel.ts";
import { GameView } from "./view/game.ts";

const query = new URLSearchParams(location.search);
const room = query.get("room") ?? "main";
const token = sessionStorage.getItem("token") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
sessionStorage.setItem("token", token);
const conditions = { latency: 0, jitter: 0 };
bindConditions(conditions, query);

const canvas = element("view", HTMLCanvasElement);
let view: GameView;
try {
  await init();
  view = new GameView(canvas);
} catch (error) {
  showNotice(`The game cannot start. ${error}`);
  throw error;
}

const controls = new Controls(canvas, (kind) => {
  const { session } = connection;
  const direction = directionOf(controls.aim);
  if (!session?.act(kind, view.eye, direction)) return;
  if (kind === "fire" && !session.prediction.authority.isHolding) view.showOwnShot(session, direction);
});

const connection = new Connection({
  url: location.origin,
  room,
  name: query.get("name") ?? `Player ${token.slice(-3)}`,
  token,
  conditions,
  onNotice: showNotice,
  onLines: (lines) => view.kernelLines.show(lines),
  onSession(session) {
    showNotice("");
    session.pilot = controls.pilot;
    session.onFrame = (frame) => {
      view.receive(frame);
      showFrame(session, frame);
    };
    session.onFrame(session.timeline.latest);
    session.link.send("lines", view.kernelLines.visible);
  },
});

bindSwitch("ghost", (visible) => Object.assign(view.ghost, { visible }));
bindSwitch("snapshot-lines", (visible) => Object.assign(view.snapshotLines, { visible }));
bindSwitch("kernel-lines", (visible) => {
  view.kernelLines.visible = visible;
  connection.session?.link.send("lines", visible);
});
element("move", HTMLButtonElement).addEventListener("click", () => connection.session?.link.send("move", null));
element("replay", HTMLAnchorElement).search = new URLSearchParams({
  file: `/recordings/${encodeURIComponent(room)}.rec`,
}).toString();
document.addEventListener("pointerlockchange", () => {
  document.body.classList.toggle("playing", document.pointerLockElement === canvas);
  if (connection.session) showNotice("");
});

let placedAt = performance.now();
function place(): void {
  const now = performance.now();
  if (connection.session) view.place(connection.session, controls.aim, Math.min((now - placedAt) / 1000, 0.1));
  placedAt = now;
}

function loop(): void {
  place();
  view.stage.render();
  requestAnimationFrame(loop);
}

// With ?manual, nothing is drawn until a script asks. The browser tests play so.
const arena = { connection, controls, view, place };
export type Arena = typeof arena;
if (query.has("manual")) Object.assign(window, { arena });
else loop();
