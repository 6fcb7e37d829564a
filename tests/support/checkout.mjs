// A fresh checkout, and npm as a user runs it there.

import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../scripts/tools/process.mjs";
import { ROOT } from "../../scripts/tools/support.mjs";
import { scratch } from "./scratch.mjs";

/** The environment of a user's shell: without what `npm test` tells its scripts about this package. */
export const SHELL = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^(npm_(command|package_|lifecycle_|config_local_prefix)|INIT_CWD|NODE_TEST_CONTEXT)/.test(name))
    .map((name) => [name, undefined]),
);

export const npm = (args, cwd, env, seconds) =>
  run("npm", [...args, "--no-audit", "--no-fund", "--no-update-notifier"], { cwd, env: { ...SHELL, ...env }, seconds });

/** A copy of the source as it is now, uncommitted changes included, with nothing built. */
export async function copyOfSource() {
  const folder = scratch();
  const files = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of files.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
  return folder;
}

/** A git repository with that copy as its one commit, on `main`. */
export async function repositoryOfSource() {
  const cwd = await copyOfSource();
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  for (const args of [
    ["init", "--initial-branch=main"],
    ["add", "--all"],
    ["commit", "--no-verify", "-m", "The source"],
  ]) {
    await run("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd });
  }
  return cwd;
}
