// Each target of the matrix. Called once, it gets ready and gives a function from jobs to their results.
//
// A job is `{ path, split, save? }`, and its result `{ hash, save }`, as play.mjs describes.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { library } from "../../scripts/test/library.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { tool } from "../../scripts/tools/programs.mjs";
import { DIST, ROOT } from "../../scripts/tools/support.mjs";
import { openPage, pageFor } from "../support/browsers.mjs";
import { scratch } from "../support/scratch.mjs";

const here = (name) => join(ROOT, "tests", "matrix", name);

function program(command, ...args) {
  return async (jobs) => {
    const folder = scratch();
    const words = jobs.flatMap(({ path, split, save }, i) => {
      if (save) writeFileSync(join(folder, `${i}.save`), save);
      return [path, String(split), save ? "load" : "save", `${i}.save`];
    });
    const hashes = (await run(command, [...args, ...words], { cwd: folder, seconds: 900 })).split(/\r?\n/);
    return jobs.map((_, i) => ({ hash: hashes[i], save: readFileSync(join(folder, `${i}.save`)) }));
  };
}

function browser(name) {
  return async (jobs) => {
    const sent = jobs.map(({ path, split, save }) => ({
      scene: readFileSync(path, "utf8"),
      split,
      save: save && [...save],
    }));
    const folder = scratch({ "index.html": pageFor("./page.mjs"), "jobs.json": JSON.stringify(sent) });
    for (const file of ["page.mjs", "play.mjs"]) cpSync(here(file), join(folder, file));
    for (const file of ["browser", "twinstep.wasm"])
      cpSync(join(DIST, file), join(folder, "dist", file), { recursive: true });
    const results = await openPage(name, { folder });
    return results.map(({ hash, save }) => ({ hash, save: save && Buffer.from(save) }));
  };
}

async function linked(build, language) {
  const source = here(language === "rust" ? "player.rs" : "player.c");
  return (await library(build))[language](source, join(scratch(), "player"));
}

export const TARGETS = {
  "rust-debug": async () => program(await linked("debug", "rust")),
  "rust-release": async () => program(await linked("release", "rust")),
  c: async () => program(await linked("debug", "c")),
  addon: () => program(process.execPath, here("player.mjs"), "twinstep", "native"),
  // A processor from before AVX, on which the other addon would end the process.
  "addon-without-avx2": () =>
    program(tool("qemu-x86_64"), "-cpu", "Nehalem", process.execPath, here("player.mjs"), "twinstep", "native"),
  wasm: () => program(process.execPath, here("player.mjs"), "twinstep/wasm", "wasm"),
  chromium: () => browser("chromium"),
  firefox: () => browser("firefox"),
  aarch64: async () => program(tool("qemu-aarch64"), await linked("aarch64", "rust")),
};
