// Two rounds of workers, so that the package is also loaded after threads that had it have ended.

import assert from "node:assert/strict";
import { once } from "node:events";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import playRoom from "./room.mjs";

async function inWorker() {
  const worker = new Worker(new URL(import.meta.url));
  const [[result]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
  return result;
}

if (isMainThread) {
  const round = () => Promise.all([inWorker(), inWorker(), inWorker()]);
  const [first, ...others] = [...(await round()), ...(await round()), playRoom(await import("twinstep"))];
  for (const other of others) assert.deepEqual(other, first);
  console.log(JSON.stringify(first));
} else {
  parentPort.postMessage(playRoom(await import("twinstep")));
}
