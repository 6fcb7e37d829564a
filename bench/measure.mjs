// Takes one measurement in a process of its own, and prints the result as JSON. `main.mjs` starts it.
//
//   node --expose-gc --no-liftoff --no-wasm-lazy-compilation bench/measure.mjs KIND OPTIONS_AS_JSON

import { loadContender } from "./contenders/index.mjs";
import { RATIO_WORKS } from "./ratios.mjs";
import { takeTurns } from "./turns.mjs";
import { BODY_SCENES, rooms, ticks, WORKS } from "./works.mjs";

/**
 * @typedef {{ work: string, name: string }} Entry One contender at one work.
 * @typedef {Entry & { rounds: number[], did: import("./contenders/index.mjs").Did }} Result With each round's mean time.
 * @typedef {import("./contenders/index.mjs").Paths} Paths
 */

/** Resident memory, in MiB. */
function resident() {
  globalThis.gc();
  return process.memoryUsage.rss() / 2 ** 20;
}

/** @type {(entry: Entry, run: import("./works.mjs").Run, did: Result["did"]) => Promise<Result["did"]>} */
async function checked({ work, name }, run, did) {
  try {
    return (await run.check?.(did)) ?? did;
  } catch (cause) {
    throw new Error(`${name} did not simulate ${work}: ${cause.message}`, { cause });
  }
}

/** @type {(options: Paths & { entries: Entry[], rounds: number }) => Promise<Result[]>} */
async function times({ entries, rounds, ...paths }) {
  const results = entries.map((entry) => ({ ...entry, rounds: [], did: {} }));
  const contenders = new Map();
  for (const { name } of entries) if (!contenders.has(name)) contenders.set(name, await loadContender(name, paths));

  for (let round = 1; round <= rounds; round++) {
    const runs = entries.map(({ work, name }) =>
      (WORKS[work] ?? RATIO_WORKS[work])(contenders.get(name), paths.levelPath),
    );
    globalThis.gc();
    for (const [i, { ms, did }] of (await takeTurns(runs)).entries()) {
      const result = results[i];
      result.rounds.push(ms);
      result.did = await checked(result, runs[i], did);
      console.error(`round ${round}: ${result.work}, ${result.name}: ${ms.toPrecision(3)} ms`);
    }
    for (const run of runs) run.dispose();
  }
  return results;
}

/**
 * The MiB that one round of a scene adds to a process that has loaded the contender and the scene's description.
 * @type {(options: Paths & Entry) => Promise<number>}
 */
async function memory({ work, name, ...paths }) {
  const [contender, scene] = [await loadContender(name, paths), BODY_SCENES[work](paths.levelPath)];
  const before = resident();
  const run = ticks(() => scene)(contender);
  await takeTurns([run]);
  const mb = (await run.memory?.()) ?? resident() - before;
  run.dispose();
  return mb;
}

/**
 * The time of a tick of `count` rooms, and the MiB that each takes beyond the shared level.
 * @type {(options: Paths & { count: number }) => Promise<{ count: number, ms: number, p99: number, mb: number }>}
 */
async function load({ count, levelPath }) {
  let before;
  const onLevel = () => {
    before = resident();
  };
  const run = rooms({ count, onLevel })(await loadContender("twinstep", {}), levelPath);
  const [{ ms, times }] = await takeTurns([run]);
  const mb = (resident() - before) / count;
  run.dispose();
  return { count, ms, p99: times.toSorted((a, b) => a - b)[Math.ceil(0.99 * times.length) - 1], mb };
}

const [kind, options] = process.argv.slice(2);
console.log(JSON.stringify(await { times, memory, load }[kind](JSON.parse(options))));
