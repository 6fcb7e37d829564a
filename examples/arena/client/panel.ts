// The panel, the scores and the notices.

import { type Frame, MAX_HEALTH } from "../shared/protocol.ts";
import { element, setText } from "./dom.ts";
import type { Conditions } from "./link.ts";
import type { Session } from "./session.ts";
import { colourOf } from "./view/materials.ts";

const ORIGINS = { new: "new", changes: "from stored ticks", save: "from a save" };

/** Ties the two sliders to `conditions`. The page's address gives their first values. */
export function bindConditions(conditions: Conditions, query: URLSearchParams): void {
  for (const name of ["latency", "jitter"] as const) {
    const slider = element(name, HTMLInputElement);
    slider.value = query.get(name) ?? slider.value;
    const read = () => {
      conditions[name] = slider.valueAsNumber;
      setText(`${name}-value`, `${slider.value} ms`);
    };
    slider.addEventListener("input", read);
    read();
  }
}

export function bindSwitch(id: string, apply: (isOn: boolean) => void): void {
  const box = element(id, HTMLInputElement);
  box.addEventListener("change", () => apply(box.checked));
  apply(box.checked);
}

export function showNotice(text: string): void {
  setText("notice", text);
}

export function showFrame({ id, prediction, roundTrip, origin }: Session, frame: Frame): void {
  if (frame.shots.some(({ by, hit }) => by === id && frame.players.some((player) => player.id === hit))) {
    element("crosshair", HTMLElement).animate({ scale: [2.4, 1], borderColor: ["#ff5a5f", "white"] }, 300);
  }
  if (frame.shots.some(({ hit }) => hit === id)) element("hurt", HTMLElement).animate({ opacity: [1, 0] }, 400);
  if (frame.tick % 6 !== 0) return;

  const { mispredictions, lastError, inFlight, authority } = prediction;
  setText("round-trip", `${roundTrip.median.toFixed(0)} ms`);
  setText("mispredictions", mispredictions > 0 ? `${mispredictions} (last ${lastError.toFixed(2)} m)` : 0);
  setText("in-flight", inFlight);
  setText("tick", `${frame.tick} · ${frame.hash.slice(0, 6)}`);
  setText("tick-time", `${frame.cost.toFixed(2)} ms`);
  setText("origin", `${origin.process.slice(0, 4)}, ${ORIGINS[origin.from]}`);
  setText("health", "●".repeat(authority.health).padEnd(MAX_HEALTH, "○"));
  const ranking = frame.players.toSorted((a, b) => b.score - a.score || a.slot - b.slot);
  element("scores", HTMLElement).replaceChildren(
    ...ranking.map(({ name, slot, score }) => {
      const row = Object.assign(document.createElement("li"), { textContent: name });
      row.dataset.score = String(score);
      row.style.setProperty("--colour", colourOf(slot));
      return row;
    }),
  );
}
