// Asynchronous ticks, in three steps. The input is queued in its kernel at once. The backend prepares the tick on another
// thread. Collecting returns the outcome; on a backend without threads, it prepares the tick first.

import { call, callWith, connected, readInput } from "../boundary/call.js";
import { describe, messageOf, wrongKind } from "../boundary/describe.js";
import { drain, encode, isIterable } from "../boundary/encode.js";
import { Op } from "../boundary/op.js";
import { handleOf, type Resource, setBusy } from "../boundary/resource.js";
import { PhysicsError } from "../error.js";
import type { TickOutput } from "../types/tick.js";
import { readTickOutput } from "./output.js";

interface Queued {
  kernel: Resource;
  handle: number;
}

export async function prepareOne(kernel: Resource, tick: unknown, input: unknown): Promise<TickOutput> {
  const queued = enqueue(kernel, "", tick, input);
  await work([queued], 1);
  return collect(queued);
}

export async function prepareAll(jobs: unknown, options: unknown): Promise<PromiseSettledResult<TickOutput>[]> {
  const threads = callWith(Op.ThreadCount, 0, "options", options).number();
  const list = readInput("jobs", () => (isIterable(jobs) ? drain(jobs[Symbol.iterator]()) : undefined));
  if (!Array.isArray(list)) throw wrongKind("jobs", "a list of {kernel, tick, input}", describe(jobs));
  const entries = list.map((job, i) =>
    settle(() => {
      const [kernel, tick, input] = readInput(`jobs[${i}]`, () => [job?.kernel, job?.tick, job?.input]);
      return enqueue(kernel, `jobs[${i}].kernel`, tick, input);
    }),
  );
  const queued = entries.flatMap((entry) => (entry.status === "fulfilled" ? [entry.value] : []));
  await work(queued, threads);
  return entries.map((entry) => (entry.status === "fulfilled" ? settle(() => collect(entry.value)) : entry));
}

function settle<T>(action: () => T): PromiseSettledResult<T> {
  try {
    return { status: "fulfilled", value: action() };
  } catch (reason) {
    return { status: "rejected", reason };
  }
}

function enqueue(kernel: Resource, path: string, tick: unknown, input: unknown): Queued {
  const handle = handleOf(kernel, path, "Kernel");
  call(Op.Enqueue, handle, (to) => {
    encode(to, "tick", tick);
    encode(to, "", input);
  });
  setBusy(kernel, true);
  return { kernel, handle };
}

async function work(queued: Queued[], threads: number): Promise<void> {
  const handles = Uint32Array.from(queued, ({ handle }) => handle);
  try {
    await connected().work(handles, threads);
  } catch (cause) {
    for (const { kernel } of queued) setBusy(kernel, false);
    throw new PhysicsError("internal", "", `the thread pool failed: ${messageOf(cause)}`, { cause });
  }
}

function collect({ kernel, handle }: Queued): TickOutput {
  setBusy(kernel, false);
  return readTickOutput(call(Op.Collect, handle));
}
