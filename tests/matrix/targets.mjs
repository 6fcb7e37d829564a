// Each target of the matrix. Called once, it gets ready and gives one of the functions of players.mjs.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { library } from "../../scripts/test/library.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { tool } from "../../scripts/tools/programs.mjs";
import { ROOT } from "../../scripts/tools/support.mjs";
import { cmake } from "../../scripts/tools/toolchain.mjs";
import { openPage, pageFor } from "../support/browsers.mjs";
import { scratch } from "../support/scratch.mjs";
import { oldGlibcPlayer } from "./old-glibc.mjs";
import { bundleHost, here, program } from "./players.mjs";
import { javaScriptCore, QUIET, RUNTIMES, workerd } from "./runtimes.mjs";
import { windowsPlayer } from "./windows/player.mjs";

const ON_ADDON = [here("player.mjs"), "twinstep", "native"];
const ON_WASM = [here("player.mjs"), "twinstep/wasm", "wasm"];

function browser(name) {
  const files = { "index.html": pageFor("./page.mjs"), "page.mjs": readFileSync(here("page.mjs")) };
  return bundleHost(files, (folder) => openPage(name, { folder }));
}

async function linked(build, language) {
  const source = here(language === "rust" ? "player.rs" : "player.c");
  return (await library(build))[language](source, join(scratch(), "player"));
}

/** player.c on one library of the prefix that TWINSTEP_PREFIX names. */
async function installed(name) {
  if (!process.env.TWINSTEP_PREFIX) throw new Error("Set TWINSTEP_PREFIX to the folder of an installed C library.");
  const tree = scratch();
  await run(cmake(), [
    "-S",
    here("prefix"),
    "-B",
    tree,
    `-DCMAKE_PREFIX_PATH=${resolve(ROOT, process.env.TWINSTEP_PREFIX)}`,
  ]);
  await run(cmake(), ["--build", tree, "--config", "Release", "--target", `player-${name}`]);
  return program([join(tree, `player-${name}`)]);
}

/** Those that run unless TWINSTEP_TARGETS chooses. */
export const USUAL_TARGETS = {
  "rust-debug": async () => program([await linked("debug", "rust")]),
  "rust-release": async () => program([await linked("release", "rust")]),
  c: async () => program([await linked("debug", "c")]),
  addon: () => program([process.execPath, ...ON_ADDON]),
  // A processor from before AVX, on which the other addon would end the process.
  "addon-without-avx2": () => program([tool("qemu-x86_64"), "-cpu", "Nehalem", process.execPath, ...ON_ADDON]),
  wasm: () => program([process.execPath, ...ON_WASM]),
  chromium: () => browser("chromium"),
  firefox: () => browser("firefox"),
  aarch64: async () => program([tool("qemu-aarch64"), await linked("aarch64", "rust")]),
};

export const TARGETS = {
  ...USUAL_TARGETS,
  bun: async () => program([...(await RUNTIMES.bun()), ...ON_ADDON], QUIET),
  "bun-wasm": async () => program([...(await RUNTIMES.bun()), ...ON_WASM], QUIET),
  deno: async () => program([...(await RUNTIMES.deno()), ...ON_ADDON], QUIET),
  "deno-wasm": async () => program([...(await RUNTIMES.deno()), ...ON_WASM], QUIET),
  jsc: javaScriptCore,
  workerd: () => workerd("2026-01-01", true),
  "workerd-2024": () => workerd("2024-09-23", false),
  windows: windowsPlayer,
  "old-glibc": oldGlibcPlayer,
  "c-shared": () => installed("twinstep"),
  "c-static": () => installed("static"),
};
