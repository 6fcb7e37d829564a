// Prints how many threads the addon has while a worker uses `prepareMany`, and how many once such workers have ended.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

function nameOf(thread) {
  try {
    return readFileSync(`/proc/self/task/${thread}/comm`, "utf8");
  } catch {
    return "a thread that has just ended";
  }
}
const threads = () => readdirSync("/proc/self/task").filter((thread) => nameOf(thread) === "twinstep\n").length;

/** A thread names itself after it starts, and a worker's exit may be announced before its cleanup. */
async function threadsOnce(isSettled) {
  for (let tries = 0; tries < 600 && !isSettled(threads()); tries++) await setTimeout(50);
  return threads();
}

if (isMainThread) {
  let during = 0;
  for (const isTerminated of [false, true, false, true]) {
    const worker = new Worker(new URL(import.meta.url), { workerData: { isTerminated } });
    const ended = once(worker, "exit");
    [during] = await once(worker, "message");
    await (isTerminated ? worker.terminate() : ended);
  }
  console.log(JSON.stringify({ during, after: await threadsOnce((count) => count === 0) }));
} else {
  const { Kernel } = await import("../../../bindings/entry/index.mjs");
  const jobs = [new Kernel(), new Kernel()].map((kernel) => ({ kernel, tick: 1 }));
  await Kernel.prepareMany(jobs, { threads: 2 });
  parentPort.postMessage(await threadsOnce((count) => count > 0));
  if (workerData.isTerminated) setInterval(() => {}, 1000);
}
