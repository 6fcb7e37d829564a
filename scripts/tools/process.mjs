// Runs the tests' child processes. Each has a time limit, and takes its own children with it when it ends.

import { spawn } from "node:child_process";
import { ROOT } from "./support.mjs";

const WINDOWS = process.platform === "win32";
/** How long a child has to end its own children, in milliseconds, before it is killed. */
const GRACE = 5000;

const running = new Set();

function signalGroup(child, signal) {
  try {
    if (WINDOWS) child.kill(signal);
    else process.kill(-child.pid, signal);
  } catch {
    // Nothing is left of it.
  }
}

process.on("exit", () => {
  for (const child of running) signalGroup(child, "SIGTERM");
});
// The children have process groups of their own, so a terminal's interrupt does not reach them.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));

/**
 * Starts a program. `ended` gives `{ status, cause, stdout, stderr }`, and never rejects; `stop()` ends it early.
 * `env` is added to this process's environment. With `stdio`, its output goes there and is not collected.
 */
export function start(command, args, { cwd = ROOT, env = {}, seconds = 300, stdio = "pipe" } = {}) {
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", stdio, stdio],
    detached: !WINDOWS,
    shell: WINDOWS && command === "npm",
  });
  running.add(child);
  const result = { status: null, cause: undefined, stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name]?.setEncoding("utf8").on("data", (text) => {
      result[name] += text;
    });
  }

  const timers = [];
  function stop(cause = "stopped") {
    if (!running.has(child)) return ended;
    result.cause ??= cause;
    signalGroup(child, "SIGTERM");
    const kill = () => {
      signalGroup(child, "SIGKILL");
      child.stdout?.destroy();
      child.stderr?.destroy();
    };
    timers.push(setTimeout(kill, GRACE));
    return ended;
  }
  timers.push(setTimeout(stop, seconds * 1000, `still running after ${seconds} s`));

  const ended = new Promise((resolve) => {
    child.on("error", (error) => {
      result.cause ??= error.message;
    });
    child.on("close", (status, signal) => {
      signalGroup(child, "SIGKILL");
      running.delete(child);
      timers.forEach(clearTimeout);
      resolve({
        ...result,
        status: result.cause ? null : status,
        cause: result.cause ?? signal ?? `exit code ${status}`,
      });
    });
  });
  return { ended, stop };
}

/** Runs a program to its end, and returns what it printed on standard output. Throws, with all it printed, if it fails. */
export async function run(command, args, options) {
  const { status, cause, stdout, stderr } = await start(command, args, options).ended;
  if (status !== 0) throw new Error(`${[command, ...args].join(" ")} failed (${cause})\n${stdout}${stderr}`.trimEnd());
  return stdout;
}
