// The panel, the scores and the news.

import { element, setText } from "../../common/client/dom.ts";
import { showNews, showScores } from "../../common/client/page.ts";
import { type Frame, MAX_HEALTH, type PlayerFrame } from "../shared/protocol.ts";
import { newsOf } from "./news.ts";
import type { Session } from "./session.ts";
import { colourOf } from "./view/materials.ts";

const ORIGINS = { new: "new", changes: "recovered", save: "from a save" };

export function bindSwitch(id: string, apply: (isOn: boolean) => void): void {
  const box = element(id, HTMLInputElement);
  box.addEventListener("change", () => apply(box.checked));
  apply(box.checked);
}

/** What happened in a frame, live or in a replay. */
export function showEvents(frame: Frame, ownId: string): void {
  if (frame.shots.some(({ by, hit }) => by === ownId && frame.players.some(({ id }) => id === hit))) {
    element("crosshair", HTMLElement).animate({ scale: [2.4, 1], borderColor: ["#ff5a5f", "white"] }, 300);
  }
  if (frame.shots.some(({ hit }) => hit === ownId)) element("hurt", HTMLElement).animate({ opacity: [1, 0] }, 400);
  for (const text of newsOf(frame, ownId)) showNews(text);
}

export function showPlayers(players: PlayerFrame[], ownId: string): void {
  setText("health", "●".repeat(players.find(({ id }) => id === ownId)?.health ?? 0).padEnd(MAX_HEALTH, "○"));
  const ranking = players.toSorted((a, b) => b.score - a.score || a.slot - b.slot);
  showScores(ranking.map(({ name, slot, score }) => ({ name, score, colour: colourOf(slot) })));
}

export function showFigures({ prediction, link, origin }: Session, frame: Frame): void {
  const { mispredictions, lastError, inFlight } = prediction;
  setText("round-trip", `${link.roundTrip.median.toFixed(0)} ms`);
  setText("mispredictions", mispredictions > 0 ? `${mispredictions} (${lastError.toFixed(2)} m)` : 0);
  setText("in-flight", inFlight);
  setText("tick", `${frame.tick} · ${frame.hash.slice(0, 6)}`);
  setText("tick-time", `${frame.cost.toFixed(2)} ms`);
  setText("origin", `${origin.process.slice(0, 4)}, ${ORIGINS[origin.from]}`);
}
