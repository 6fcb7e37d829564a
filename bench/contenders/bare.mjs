// Rapier in Rust with nothing around it. It is a program of its own, which runs a tick for each line that it is sent and
// times that tick itself, so the pipe is not counted. `bench/bare/src/main.rs` gives the messages.

import { startProgram } from "./pipe.mjs";

/** @type {(mode: "ccd" | "no-ccd", paths: import("./index.mjs").Paths) => import("./index.mjs").Contender} */
export function load(mode, { barePath }) {
  function world({ floorHalfWidth, bodies }) {
    const { send, ask, end } = startProgram(barePath);
    send({ floorHalfWidth, bodies, ccd: mode === "ccd" });
    return {
      tick: (kicks) => ask({ tick: kicks }),
      heights: () => ask("heights"),
      memory: () => ask("memory"),
      dispose: end,
    };
  }

  return { world };
}
