// Servers for the tests. Nothing here counts on a pace: it waits for conditions.

import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = 240_000;
export const EXAMPLES = join(import.meta.dirname, "../..");

export async function until<T>(what: string, check: () => T | Promise<T>): Promise<Exclude<NonNullable<T>, false>> {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const value = await check();
    if (value) return value as Exclude<NonNullable<T>, false>;
    await sleep(25);
  }
  throw new Error(`Gave up waiting until ${what}.`);
}

const cleanups = new WeakMap<TestContext, (() => unknown)[]>();

/** Runs when the test ends, the latest first. */
export function defer(t: TestContext, cleanup: () => unknown): void {
  const stack = cleanups.get(t) ?? [];
  if (!cleanups.has(t)) {
    cleanups.set(t, stack);
    t.after(async () => {
      for (const step of stack.reverse()) await Promise.allSettled([Promise.resolve().then(step)]);
    });
  }
  stack.push(cleanup);
}

export function scratch(t: TestContext, parent = tmpdir()): string {
  const folder = mkdtempSync(join(parent, "twinstep-game-"));
  defer(t, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function stop(child: ChildProcess, signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
  if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, "exit");
}

/** Starts a program, and waits until it prints what says that it is ready. */
export async function launch(
  t: TestContext,
  command: string,
  args: string[],
  ready: RegExp,
  options: SpawnOptions = {},
) {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  defer(t, () => stop(child));
  const log = { output: "", errors: "" };
  child.stdout.on("data", (text) => (log.output += text));
  child.stderr.on("data", (text) => (log.errors += text));
  await once(child, "spawn");
  const [found] = await until(`${command} is ready`, () => {
    if (child.exitCode !== null) throw new Error(`${command} ended at once:\n${log.output}${log.errors}`);
    return ready.exec(log.output + log.errors);
  });
  return { child, log, found };
}

/** Colyseus takes another process for dead after `silenceMs`. Its own two seconds are too few for a busy machine. */
export async function startServer(
  t: TestContext,
  game: string,
  options: Record<string, string | number>,
  silenceMs = 30_000,
) {
  const flags = Object.entries({ port: 0, ...options }).map(([name, value]) => `--${name}=${value}`);
  const args = ["--disable-warning=ExperimentalWarning", join(EXAMPLES, game, "server/main.ts"), ...flags];
  const env = { ...process.env, COLYSEUS_PRESENCE_SHORT_TIMEOUT: `${silenceMs}`, COLYSEUS_SEAT_RESERVATION_TIME: "90" };
  const {
    child,
    log,
    found: url,
  } = await launch(t, process.execPath, args, /(?<=^Twinstep .*)http:\S+(?=\n)/m, { env });
  return { child, log, url, port: new URL(url).port };
}
