// Times several runs at once. A shared machine changes speed from second to second, so the runs take turns every few
// ticks, and each of them meets the same changes.

import { WARM_UP_TICKS } from "./scenes.mjs";

const TICKS_IN_A_TURN = 5;

/**
 * @typedef {object} Timing
 * @property {number} ms The mean time of a tick after the warm-up.
 * @property {import("./contenders/index.mjs").Did} did The mean counts of such a tick.
 * @property {number[]} times The time of each such tick.
 */

/** @type {(runs: import("./works.mjs").Run[]) => Promise<Timing[]>} */
export async function takeTurns(runs) {
  for (const run of runs) {
    for (let tick = 0; tick < WARM_UP_TICKS; tick++) {
      run.before?.(tick);
      await run.timed(tick);
    }
  }

  const tallies = runs.map((run) => ({ run, ticks: run.ticks - WARM_UP_TICKS, times: [], did: {} }));
  const turns = Math.ceil(Math.min(...tallies.map(({ ticks }) => ticks)) / TICKS_IN_A_TURN);
  for (let turn = 1; turn <= turns; turn++) {
    // The order alternates, so that a run does not always inherit the same neighbour's caches and garbage.
    for (const { run, ticks, times, did } of turn % 2 ? tallies : tallies.toReversed()) {
      // A longer run takes longer turns, so that all of them end together.
      while (times.length < (ticks * turn) / turns) {
        const tick = WARM_UP_TICKS + times.length;
        run.before?.(tick);
        const start = performance.now();
        let result = run.timed(tick);
        if (result instanceof Promise) result = await result;
        const elapsed = performance.now() - start;
        const { ms = elapsed, ...counts } = result ?? {};
        times.push(ms);
        for (const name in counts) did[name] = (did[name] ?? 0) + counts[name] / ticks;
      }
    }
  }
  return tallies.map(({ ticks, times, did }) => ({ ms: times.reduce((sum, ms) => sum + ms) / ticks, did, times }));
}
