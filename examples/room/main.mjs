// `npm start`: runs the room of room.mjs, and prints how it went.

import { resolve } from "node:path";
import { backendKind, PhysicsError } from "twinstep";
import { readGltf } from "./gltf.mjs";
import { builtInLevel, LevelError, readObj } from "./level.mjs";
import { LATENCY_MS, runRoom, TICK_RATE_HZ } from "./room.mjs";

const USAGE = `Usage: npm start [-- LEVEL]

Runs a room in the built-in level, or in a .glb, .gltf or Wavefront OBJ file (metres, Y up).`;

const row = (label, text) => console.log(`${label.padEnd(16)}${text}`);

function spread(milliseconds) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share) => `${sorted[Math.floor(share * (sorted.length - 1))].toFixed(2)} ms`;
  return `${at(0.5)} median, ${at(0.99)} at the 99th percentile`;
}

async function readLevel(file) {
  if (file === undefined) return { triangles: builtInLevel() };
  // npm runs scripts in the package's folder, and says in INIT_CWD where the user was.
  const path = resolve(process.env.INIT_CWD ?? "", file);
  return /\.(glb|gltf)$/i.test(file) ? readGltf(path) : { triangles: readObj(path) };
}

async function play(file) {
  const { triangles, scene, warnings = [] } = await readLevel(file);
  const { bodies, bots, aborts, timings, hash, storedHash } = await runRoom(triangles, scene);
  const total = (field) => bots.reduce((sum, bot) => sum + bot[field], 0);

  row(
    "level",
    `${file ?? "built-in"}, ${scene ? `${scene.entities.length} entities` : `${triangles.length} triangles`}`,
  );
  for (const warning of warnings) row("warning", warning);
  row("room", `${bodies} bodies, ${bots.length} bots ${LATENCY_MS} ms from the server, ${backendKind} backend`);
  row("ticks", `${timings.length} committed at ${TICK_RATE_HZ} Hz`);
  for (const { tick, failure } of aborts)
    row("aborted", `tick ${tick}: ${failure.message}; its input went into the retry`);
  row("time per tick", spread(timings.map((timing) => timing.simulate)));
  row("its changes", spread(timings.map((timing) => timing.changes)));
  row("intents", `${total("acknowledged")} of ${total("sent")} acknowledged`);
  row("mispredictions", total("mispredictions"));
  row("store", storedHash === hash ? "rebuilds the same state" : `rebuilds another state, ${storedHash}`);
  row("state hash", hash);
  return total("mispredictions") === 0 && total("acknowledged") === total("sent") && storedHash === hash;
}

const [file, ...extra] = process.argv.slice(2);
if (file === "--help" || file === "-h") {
  console.log(USAGE);
} else if (extra.length > 0 || file?.startsWith("-")) {
  console.error(USAGE);
  process.exitCode = 2;
} else {
  try {
    process.exitCode = (await play(file)) ? 0 : 1;
  } catch (error) {
    if (!file || !(error instanceof LevelError || error instanceof PhysicsError)) throw error;
    console.error(`Cannot use ${file}: ${error.message}`);
    process.exitCode = 2;
  }
}
