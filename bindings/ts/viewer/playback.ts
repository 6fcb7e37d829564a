// Plays and seeks. A room only runs forwards, so going back starts from an earlier copy of it.

import { Changes } from "./changes.js";
import type { Findings } from "./findings.js";
import type { Opened } from "./open.js";
import type { Run } from "./runs.js";

const MOST_CHECKPOINTS = 32;
/** How far the scrubber reaches at first in a file without ticks of its own. */
const OPEN_SECONDS = 30;

export class Playback {
  readonly changes = new Changes();
  readonly firstTick: number;
  isPlaying = false;
  run: Run;
  #lastTick: number;
  #furthest: number;
  /** The tick to show. While playing it lies between two. */
  #playhead: number;
  /** The tick before the run's. A recording's numbers may have gaps. */
  #previousTick = -Infinity;
  #checkpoints: Run[] = [];
  #checkpointInterval = 50;

  constructor(
    private readonly opened: Opened,
    private readonly findings: Findings,
  ) {
    this.run = opened.start();
    const { tick, timestep } = this.run.view;
    [this.firstTick, this.#playhead, this.#lastTick] = [tick, tick, opened.lastTick];
    this.#furthest = tick + Math.round(OPEN_SECONDS / timestep.tickInterval);
    this.#keepCheckpoint();
  }

  get target(): number {
    return Math.floor(this.#playhead);
  }

  /** Where the scrubber ends. */
  get endTick(): number {
    return this.#lastTick < Infinity ? this.#lastTick : this.#furthest;
  }

  get hasArrived(): boolean {
    return this.#previousTick < this.target && this.target <= this.run.view.tick;
  }

  seek(tick: number): void {
    this.#playhead = Math.min(Math.max(tick, this.firstTick), this.#lastTick);
    this.#furthest = Math.max(this.#furthest, this.target);
  }

  toggle(): void {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.target >= this.#lastTick) this.seek(this.firstTick);
  }

  /** Runs towards the playhead until the clock passes `deadline`. A room that cannot keep up plays slowly. */
  work(elapsedSeconds: number, deadline: number): void {
    if (this.isPlaying && this.hasArrived)
      this.seek(this.#playhead + elapsedSeconds / this.run.view.timestep.tickInterval);
    this.#jump();
    while (!this.hasArrived) {
      this.#advance();
      if (performance.now() >= deadline) break;
    }
    if (this.hasArrived && this.target >= this.#lastTick) this.isPlaying = false;
  }

  dispose(): void {
    for (const { view } of [this.run, ...this.#checkpoints]) view.dispose();
  }

  /** Goes to the checkpoint before the playhead, if the run is past the playhead or further from it. */
  #jump(): void {
    const checkpoint = this.#checkpoints.findLast(({ view }) => view.tick <= this.target);
    const isPast = this.target <= this.#previousTick;
    if (!isPast && !(checkpoint && checkpoint.view.tick > this.run.view.tick)) return;
    const run = checkpoint?.copy?.() ?? this.opened.start();
    this.run.view.dispose();
    [this.run, this.#previousTick] = [run, run.view.tick - 1];
    this.changes.jumpTo(run.view);
  }

  #advance(): void {
    const { tick } = this.run.view;
    try {
      const step = this.run.advance();
      if (step) {
        this.changes.note(step);
        this.findings.note(step);
        if (this.run.view.tick > tick) this.#previousTick = tick;
        this.#keepCheckpoint();
        return;
      }
    } catch (error) {
      this.findings.noteFault(tick, error);
    }
    this.#lastTick = tick;
    this.seek(tick);
  }

  #keepCheckpoint(): void {
    const latest = this.#checkpoints.at(-1)?.view.tick ?? -Infinity;
    if (!this.run.copy || this.run.view.tick < latest + this.#checkpointInterval) return;
    if (this.#checkpoints.push(this.run.copy()) <= MOST_CHECKPOINTS) return;
    for (const [index, { view }] of this.#checkpoints.entries()) if (index % 2 === 1) view.dispose();
    this.#checkpoints = this.#checkpoints.filter((_, index) => index % 2 === 0);
    this.#checkpointInterval *= 2;
  }
}
