// Servers and players for the tests. Nothing here counts on a pace: it waits for conditions.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "../client/connection.ts";
import type { Session } from "../client/session.ts";
import { Match } from "../server/match.ts";
import { Store } from "../server/store.ts";
import type { Frame } from "../shared/protocol.ts";

export const PATIENCE_MS = 90_000;
export const ARENA = join(import.meta.dirname, "..");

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

export function scratch(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "twinstep-arena-"));
  defer(t, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function stop(child: ChildProcess, signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
  if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, "exit");
}

/** Starts a program, and waits until it prints what says that it is ready. */
async function launch(t: TestContext, command: string, args: string[], ready: RegExp) {
  // Colyseus takes a process for dead after two seconds of silence, which a busy machine can cause.
  const env = { ...process.env, COLYSEUS_PRESENCE_SHORT_TIMEOUT: "30000", COLYSEUS_SEAT_RESERVATION_TIME: "60" };
  const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  defer(t, () => stop(child));
  const log = { output: "", errors: "" };
  child.stdout.on("data", (text) => (log.output += text));
  child.stderr.on("data", (text) => (log.errors += text));
  await once(child, "spawn");
  const [found] = await until(`${command} is ready`, () => {
    if (child.exitCode !== null) throw new Error(`${command} ended at once:\n${log.output}${log.errors}`);
    return ready.exec(log.output);
  });
  return { child, log, found };
}

export async function startServer(t: TestContext, options: Record<string, string | number>) {
  const flags = Object.entries({ port: 0, ...options }).map(([name, value]) => `--${name}=${value}`);
  const args = ["--disable-warning=ExperimentalWarning", join(ARENA, "server/main.ts"), ...flags];
  const { child, log, found: url } = await launch(t, process.execPath, args, /http:\S+(?=\n)/);
  return { child, log, url, port: new URL(url).port };
}

export async function startRedis(t: TestContext): Promise<string> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--dir", scratch(t)];
  await launch(t, process.env.REDIS_SERVER ?? "redis-server", args, /Ready to accept/);
  return `redis://127.0.0.1:${port}`;
}

/** A match on a database of its own, to advance by hand. */
export function openMatch(t: TestContext, bots = 0) {
  const settings = { bots, rewind: 1, data: scratch(t) };
  const store = new Store(join(settings.data, "test.sqlite"));
  defer(t, () => store.close());
  return { store, settings, match: new Match("test", store, settings) };
}

export interface Stay {
  session: Session;
  frames: Frame[];
}

/** The game's own client, without a picture. It keeps every frame of every stay in the room. */
export function play(t: TestContext, url: string, room: string, name: string) {
  const stays: Stay[] = [];
  const notices: string[] = [];
  const connection = new Connection({
    url,
    room,
    name,
    token: `secret-of-${name}`,
    conditions: { latency: 0, jitter: 0 },
    onNotice: (text) => notices.push(text),
    onSession(session) {
      const frames = [session.timeline.latest];
      session.onFrame = (frame) => frames.push(frame);
      stays.push({ session, frames });
    },
  });
  defer(t, () => connection.close());
  return { connection, stays, notices, stay: (index: number) => until(`${name} has joined`, () => stays[index]) };
}
