// The JavaScript runtimes other than Node and the browsers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { run } from "../../scripts/tools/process.mjs";
import { npmProgram, tool } from "../../scripts/tools/programs.mjs";
import { bundleHost, here } from "./players.mjs";

/** Keeps them from asking their makers for updates, or reporting to them. */
export const QUIET = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };

/** The command with which each runs a script of Node's. */
export const RUNTIMES = {
  bun: async () => [await npmProgram("bun"), "--no-install"],
  deno: async () => [await npmProgram("deno"), "run", "--allow-all", "--no-lock", "--cached-only"],
};

const mainFrom = (name) => ({ "main.mjs": readFileSync(here("hosts", name)) });

export function javaScriptCore() {
  return bundleHost(mainFrom("jsc.mjs"), async (cwd) =>
    JSON.parse(await run(tool("jsc"), ["-m", "main.mjs"], { cwd, seconds: 900 })),
  );
}

/** A worker's compatibility date decides whether it has a `FinalizationRegistry`. */
export async function workerd(date, hasFinalizers) {
  const command = await npmProgram("workerd");
  const modules = [
    ...["main.mjs", "play.mjs", "dist/browser/index.js"].map((name) => ["esModule", name]),
    ["wasm", "dist/twinstep.wasm"],
    ["json", "jobs.json"],
  ].map(([kind, name]) => `(name = "${name}", ${kind} = embed "${name}")`);
  const config = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [
  (name = "main", worker = (compatibilityDate = "${date}", modules = [${modules.join(", ")}])),
  (name = "internet", network = (allow = [])),
]);
`;
  return bundleHost({ ...mainFrom("workerd.mjs"), "config.capnp": config }, async (cwd) => {
    const printed = JSON.parse(await run(command, ["test", "config.capnp"], { cwd, seconds: 900 }));
    assert.equal(printed.hasFinalizers, hasFinalizers);
    return printed.results;
  });
}
