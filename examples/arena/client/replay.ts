// Plays the last minute again from the frames that the page kept, so it looks as it did.

import { element, setText } from "../../common/client/dom.ts";
import { TICK_RATE_HZ } from "../shared/level.ts";
import type { Sight } from "./session.ts";
import type { Timeline } from "./timeline.ts";

export class Replay {
  /** The minute that is shown. Absent while the game is. */
  timeline: Timeline | undefined;
  readonly #scrubber = element("scrubber", HTMLInputElement);
  readonly #playing = element("playing", HTMLInputElement);

  constructor() {
    element("leave-replay", HTMLButtonElement).addEventListener("click", () => this.#show(undefined));
  }

  open(live: Timeline): void {
    const timeline = live.copy();
    Object.assign(this.#scrubber, { min: timeline.oldestTick, max: timeline.latest.tick });
    this.#scrubber.valueAsNumber = timeline.oldestTick;
    this.#playing.checked = true;
    this.#show(timeline);
  }

  /** Moves on, and gives what the player `id` saw then. */
  look(id: string, elapsedSeconds: number): Sight | undefined {
    const { timeline } = this;
    if (!timeline) return undefined;
    if (this.#playing.checked) this.#scrubber.valueAsNumber += elapsedSeconds * TICK_RATE_HZ;
    const moment = timeline.at(this.#scrubber.valueAsNumber);
    setText("replay-time", `${((timeline.latest.tick - moment.tick) / TICK_RATE_HZ).toFixed(1)} s left`);
    const own = moment.players.find((player) => player.id === id);
    return own && { ...moment, own: { ...own, tick: moment.tick } };
  }

  #show(timeline: Timeline | undefined): void {
    this.timeline = timeline;
    element("help", HTMLElement).hidden = !!timeline;
    element("replay-controls", HTMLElement).hidden = !timeline;
  }
}
