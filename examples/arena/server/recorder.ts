// Keeps a room's latest ticks on disk, for the viewer.

import { appendFileSync, existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Kernel } from "twinstep";
import { TICK_RATE_HZ } from "../shared/level.ts";

const TICKS_PER_FILE = 60 * TICK_RATE_HZ;

/** Appends to ROOM.rec, which becomes ROOM.previous.rec after a minute and when the room opens again. */
export class Recorder {
  readonly #kernel: Kernel;
  readonly #stem: string;
  #ticks = 0;

  constructor(kernel: Kernel, folder: string, room: string) {
    mkdirSync(folder, { recursive: true });
    this.#kernel = kernel;
    this.#stem = join(folder, room);
    kernel.startRecording();
  }

  /** Call it after each commit. */
  flush(): void {
    const file = `${this.#stem}.rec`;
    if (this.#ticks === 0 && existsSync(file)) renameSync(file, `${this.#stem}.previous.rec`);
    this.#ticks = (this.#ticks + 1) % TICKS_PER_FILE;
    appendFileSync(file, this.#ticks > 0 ? this.#kernel.takeRecording() : this.#kernel.stopRecording());
    if (this.#ticks === 0) this.#kernel.startRecording();
  }
}
