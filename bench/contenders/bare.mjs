// Rapier in Rust with nothing around it. It is a program of its own, which runs a tick for each line that it is sent and
// times that tick itself, so the pipe is not counted. `bench/bare/src/main.rs` gives the messages.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** @type {(mode: "ccd" | "no-ccd", paths: import("./index.mjs").Paths) => import("./index.mjs").Contender} */
export function load(mode, { barePath }) {
  function world({ floorHalfWidth, bodies }) {
    const child = spawn(barePath, { stdio: ["pipe", "pipe", "inherit"] });
    const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
    async function ask(message) {
      send(message);
      const { value, done } = await replies.next();
      if (done) throw new Error(`${barePath} ended without a reply`);
      return JSON.parse(value);
    }
    send({ floorHalfWidth, bodies, ccd: mode === "ccd" });
    return {
      tick: (kicks) => ask({ tick: kicks }),
      heights: () => ask("heights"),
      memory: () => ask("memory"),
      dispose: () => child.stdin.end(),
    };
  }

  return { world };
}
