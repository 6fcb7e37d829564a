// What both games' pages do: read their address, start, and draw.

import type { Visitor } from "./connection.ts";
import { element, setText } from "./dom.ts";

const query = new URLSearchParams(location.search);

export function showNotice(text: string): void {
  setText("notice", text);
}

/** Ties the two sliders to the result. The page's address gives their first values. */
function bindConditions(): Visitor["conditions"] {
  const conditions = { latency: 0, jitter: 0 };
  for (const name of ["latency", "jitter"] as const) {
    const slider = element(name, HTMLInputElement);
    const given = query.get(name);
    if (given && Number.isFinite(Number(given))) slider.valueAsNumber = Number(given);
    const read = () => {
      conditions[name] = slider.valueAsNumber;
      setText(`${name}-value`, `${slider.value} ms`);
    };
    slider.addEventListener("input", read);
    read();
  }
  return conditions;
}

/** The token is kept for as long as the tab, so that a reload gets the same seat. */
export function visitorOfPage(simulationVersion: number): Visitor {
  const token = sessionStorage.getItem("token") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  sessionStorage.setItem("token", token);
  return {
    url: location.origin,
    room: query.get("room") ?? "main",
    name: query.get("name") ?? `Player ${token.slice(-3)}`,
    token,
    simulationVersion,
    conditions: bindConditions(),
    onNotice: showNotice,
  };
}

/** Tells the player when the WebAssembly or WebGL does not start. */
export async function startView<View>(init: () => Promise<void>, make: (canvas: HTMLCanvasElement) => View) {
  try {
    await init();
    return make(element("view", HTMLCanvasElement));
  } catch (error) {
    showNotice(`The game cannot start. ${error}`);
    throw error;
  }
}

/** Gives a function that returns the seconds since its last call, or a tenth after a longer pause. */
export function stopwatch(): () => number {
  let last = performance.now();
  return () => {
    const [before, now] = [last, performance.now()];
    last = now;
    return Math.min((now - before) / 1000, 0.1);
  };
}

/** Adds a line to the page's news, which fades away. */
export function showNews(text: string): void {
  const news = element("news", HTMLElement);
  const line = Object.assign(document.createElement("li"), { textContent: text, className: "card" });
  news.replaceChildren(...[...news.children].slice(-2), line);
  line.animate({ opacity: [1, 1, 0], offset: [0, 0.85, 1] }, 5000).onfinish = () => line.remove();
}

export function showScores(rows: { name: string; score: number; colour: string }[]): void {
  element("scores", HTMLElement).replaceChildren(
    ...rows.map(({ name, score, colour }) => {
      const row = document.createElement("li");
      row.append(Object.assign(document.createElement("span"), { textContent: name }));
      row.dataset.score = String(score);
      row.style.setProperty("--colour", colour);
      return row;
    }),
  );
}
