// Installs the package as users do, in projects outside the checkout.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import * as twinstep from "twinstep";
import { UNOPTIMISED } from "../../scripts/test/library.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { ROOT, TARGET } from "../../scripts/tools/support.mjs";
import { npm, SHELL } from "../support/checkout.mjs";
import { scratch } from "../support/scratch.mjs";
import playRoom from "./project/room.mjs";

/** What the project's programs must give: the same room, played on the checkout's own build. */
export const EXPECTED = playRoom(twinstep);
assert.equal(EXPECTED.mispredictions, 0);

/** Packs a folder with its dist/ as it is. */
export async function pack(source = ROOT) {
  const folder = scratch();
  const printed = await npm(["pack", "--json", "--pack-destination", folder], source, { TWINSTEP_BUILD: "skip" });
  const [{ filename, files }] = Object.values(JSON.parse(printed));
  return { tarball: join(folder, filename), files: files.map(({ path }) => path) };
}

/** For an install from git: quicker than even the last step of a release build, and the dependencies stay compiled. */
export const GIT_BUILD = {
  ...UNOPTIMISED,
  CARGO_TARGET_DIR: join(TARGET, "git-install"),
  TWINSTEP_BUILD: "--dev addon",
};

/** A new project that holds the programs of project/. */
export function newProject() {
  const folder = scratch({ "package.json": '{ "name": "game", "private": true }\n' });
  cpSync(join(ROOT, "tests", "install", "project"), folder, { recursive: true });
  return folder;
}

/** Such a project that depends on `specifier`. */
export async function install(specifier, env, seconds) {
  const folder = newProject();
  await npm(["install", "--prefer-offline", specifier], folder, env, seconds);
  return folder;
}

/** An environment whose path has Node, npm and a shell, and no compiler of any kind. */
export function withoutRust() {
  const PATH = scratch();
  const folders = [dirname(process.execPath), ...process.env.PATH.split(":")];
  for (const name of ["node", "npm", "npx", "sh", "bash", "env"]) {
    symlinkSync(folders.map((folder) => join(folder, name)).find(existsSync), join(PATH, name));
  }
  return { PATH, XDG_CACHE_HOME: scratch() };
}

/** Runs one of the project's programs, and checks its room and the backend that it ran on. */
export async function assertPlays(project, args, backendKind, node = process.execPath) {
  const printed = await run(node, args, { cwd: project, env: SHELL });
  assert.deepEqual(JSON.parse(printed), { ...EXPECTED, backendKind });
}

/** The script of a tool among the checkout's development dependencies. */
export function devTool(name, command = name) {
  const folder = join(ROOT, "node_modules", name);
  return join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin[command]);
}
