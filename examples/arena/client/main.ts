// The game's page. It loads `twinstep/character`, and none of the rigid-body engine.

import { init, simulationVersion } from "twinstep/character";
import { Connection } from "../../common/client/connection.ts";
import { element } from "../../common/client/dom.ts";
import { showNotice, startView, stopwatch, visitorOfPage } from "../../common/client/page.ts";
import { directionOf } from "../shared/aim.ts";
import type { ClientMessages, ServerMessages } from "../shared/protocol.ts";
import { Controls } from "./controls.ts";
import { bindSwitch, showEvents, showFigures, showPlayers } from "./panel.ts";
import { Replay } from "./replay.ts";
import { Session, STILL } from "./session.ts";
import type { Timeline } from "./timeline.ts";
import { GameView } from "./view/game.ts";

const PANEL_EVERY_TICKS = 6;

const view = await startView(init, (canvas) => new GameView(canvas));
const canvas = element("view", HTMLCanvasElement);
const visitor = visitorOfPage(simulationVersion);
const replay = new Replay();
let timeline: Timeline | undefined;

const controls = new Controls(canvas, (kind) => {
  const { session } = connection;
  const direction = directionOf(controls.aim);
  if (replay.timeline || !session?.act(kind, view.eye, direction)) return;
  if (kind === "fire" && !session.prediction.authority.holding)
    view.showOwnShot(session.prediction.authority, direction);
});

const connection = new Connection<ClientMessages, ServerMessages, Session>(visitor, {
  game: "arena",
  onLink(link) {
    link.on("lines", (bytes) => view.kernelLines.show(new Float32Array(new Uint8Array(bytes).buffer)));
    link.send("lines", view.kernelLines.visible);
  },
  onWelcome(link, welcome) {
    const session = new Session(link, welcome, timeline);
    timeline = session.timeline;
    view.setLevel(welcome.level);
    session.pilot = () => {
      const steering = controls.pilot();
      return replay.timeline ? { ...STILL, ...controls.aim } : steering;
    };
    session.onFrame = (frame) => {
      if (frame.tick % PANEL_EVERY_TICKS === 0) showFigures(session, frame);
      if (replay.timeline) return;
      showEvents(frame, session.id);
      if (frame.tick % PANEL_EVERY_TICKS === 0) showPlayers(frame.players, session.id);
    };
    return session;
  },
});

bindSwitch("ghost", (visible) => Object.assign(view.ghost, { visible }));
bindSwitch("snapshot-lines", (visible) => Object.assign(view.snapshotLines, { visible }));
bindSwitch("kernel-lines", (visible) => {
  view.kernelLines.visible = visible;
  connection.session?.link.send("lines", visible);
});
element("move", HTMLButtonElement).addEventListener("click", () => connection.session?.link.send("move", null));
element("replay", HTMLButtonElement).addEventListener("click", () => timeline && replay.open(timeline));
const file = `/recordings/${encodeURIComponent(visitor.room)}.rec`;
element("verify", HTMLAnchorElement).search = new URLSearchParams({ file }).toString();
document.addEventListener("pointerlockchange", () => {
  document.body.classList.toggle("playing", document.pointerLockElement === canvas);
  if (connection.session && !connection.isSilent) showNotice("");
});

const lap = stopwatch();
function place(): void {
  const [{ session }, elapsedSeconds] = [connection, lap()];
  if (!session) return;
  const past = replay.look(session.id, elapsedSeconds);
  if (past && replay.timeline) {
    const passed = view.placeReplay(past, replay.timeline, session.prediction.snapshot, elapsedSeconds);
    for (const frame of passed) showEvents(frame, session.id);
    showPlayers(past.players, session.id);
  } else {
    view.placeLive(session, controls.aim, elapsedSeconds);
  }
}

function loop(): void {
  place();
  view.stage.render();
  requestAnimationFrame(loop);
}

// With ?manual, nothing is drawn until a script asks. The browser tests play so.
const arena = { connection, controls, view, place };
export type Arena = typeof arena;
if (new URLSearchParams(location.search).has("manual")) Object.assign(window, { arena });
else loop();
