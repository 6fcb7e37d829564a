import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { busyInput, busyScene, physicsError, play, refuses, T } from "../support.mjs";

/** Runs `main(support, post)` in a worker. */
function inWorker(main) {
  const support = JSON.stringify(new URL("../support.mjs", import.meta.url).href);
  const post = `(message) => require("node:worker_threads").parentPort.postMessage(message)`;
  return new Worker(`import(${support}).then((support) => (${main})(support, ${post}))`, { eval: true });
}

test("an asynchronous tick equals a synchronous one, with the input as it was at the call", async () => {
  const [kernel, twin] = [new T.Kernel(busyScene()), new T.Kernel(busyScene())];
  for (let tick = 1; tick <= 10; tick++) {
    const input = busyInput(tick);
    const preparing = kernel.prepareAsync(tick, input);
    input.commands.length = 0;
    assert.deepEqual(await preparing, twin.step(busyInput(tick)));
    kernel.commit();
  }
});

test("a busy kernel refuses everything, and others go on", async () => {
  const kernel = new T.Kernel(busyScene());
  const preparing = kernel.prepareAsync(1);
  assert.equal(kernel.busy, true);
  for (const use of ["step", "commit", "abort", "scene", "fork", "dispose"]) {
    refuses(() => kernel[use](), "tick_order", "", /busy/);
  }
  const second = assert.rejects(kernel.prepareAsync(1), physicsError("tick_order", "", /busy/));
  const expected = new T.Kernel(busyScene()).step();
  assert.deepEqual(await preparing, expected);
  assert.deepEqual([kernel.busy, kernel.pendingTick], [false, 1]);
  await second;
});

test("a refused asynchronous tick rejects, and frees the kernel", async () => {
  const kernel = new T.Kernel(busyScene());
  await assert.rejects(kernel.prepareAsync(1, { set: 5 }), physicsError("invalid_argument", "set"));
  await assert.rejects(kernel.prepareAsync(0), physicsError("tick_order", "tick"));
  assert.equal(play(kernel, 2), play(new T.Kernel(busyScene()), 2));
});

test("many rooms at once give the bits of one by one, on any number of threads", async () => {
  const rooms = () => Array.from({ length: 12 }, (_, i) => new T.Kernel(busyScene(i + 1)));
  const [kernels, twins] = [rooms(), rooms()];
  for (const [i, threads] of [undefined, 1, 2, 64, undefined].entries()) {
    const jobs = kernels.map((kernel) => ({ kernel, tick: i + 1, input: busyInput(i + 1) }));
    const halves = [jobs.slice(0, 7), jobs.slice(7)].map((half) => T.Kernel.prepareMany(half, { threads }));
    const expected = twins.map((twin) => ({ status: "fulfilled", value: twin.step(busyInput(i + 1)) }));
    assert.deepEqual((await Promise.all(halves)).flat(), expected);
    for (const kernel of kernels) kernel.commit();
  }
});

test("one job's failure is its own", async () => {
  const [good, late, gone] = [new T.Kernel(), new T.Kernel(), new T.Kernel()];
  gone.dispose();
  const job = (kernel, tick = 1) => ({ kernel, tick });
  const results = await T.Kernel.prepareMany([job(late, 0), job(gone), null, job(good), job(good)]);
  assert.deepEqual(
    results.map(({ value, reason }) => value?.tick ?? `${reason.code} at ${reason.path}`),
    [
      "tick_order at tick",
      "disposed at jobs[1].kernel",
      "invalid_argument at jobs[2].kernel",
      1,
      "tick_order at jobs[4].kernel",
    ],
  );
  assert.deepEqual(await T.Kernel.prepareMany([]), []);
  await assert.rejects(T.Kernel.prepareMany(job(late)), physicsError("invalid_argument", "jobs"));
  await assert.rejects(T.Kernel.prepareMany([], { threads: 0 }), physicsError("invalid_argument", "options.threads"));
});

test("workers run rooms of their own", async () => {
  const workers = [1, 2].map(() =>
    inWorker(({ T, busyScene, play }, post) => post(play(new T.Kernel(busyScene()), 20))),
  );
  const hashes = await Promise.all(workers.map((worker) => once(worker, "message")));
  assert.deepEqual(hashes.flat(), Array(2).fill(play(new T.Kernel(busyScene()), 20)));
});

test("a worker can be ended in mid-tick", async () => {
  const stepping = ({ T, busyScene, play }, post) => {
    const kernel = new T.Kernel(busyScene(100));
    post("running");
    play(kernel, Infinity);
  };
  const pooling = async ({ T, busyScene, busyInput }, post) => {
    const kernels = [1, 2, 3, 4].map(() => new T.Kernel(busyScene(100)));
    post("running");
    for (let tick = 1; ; tick++) {
      await T.Kernel.prepareMany(kernels.map((kernel) => ({ kernel, tick, input: busyInput(tick) })));
      for (const kernel of kernels) kernel.commit();
    }
  };
  const expected = play(new T.Kernel(busyScene()), 5);
  for (const [i, main] of [stepping, pooling, pooling, pooling].entries()) {
    const worker = inWorker(main);
    await once(worker, "message");
    await setTimeout(7 * i);
    assert.equal(await worker.terminate(), 1);
    assert.equal(play(new T.Kernel(busyScene()), 5), expected);
  }
});

test("a room takes several threads only from an addon that was built with them, and its bits stay", () => {
  const [kernel, twin] = [0, 1].map(() => new T.Kernel(busyScene(200)));
  refuses(() => kernel.setThreads(0), "invalid_argument", "threads");
  refuses(() => kernel.setThreads(1.5), "invalid_argument", "threads");
  refuses(() => kernel.setThreads(65), "budget_exceeded", "threads", /64/);
  kernel.setThreads(1);
  if (process.env.TWINSTEP_THREADS === "1" && T.backendKind === "native") kernel.setThreads(2);
  else refuses(() => kernel.setThreads(2), "unsupported", "threads");
  assert.equal(play(kernel, 20), play(twin, 20));
});
