// Runs the README's install lines, word for word, on each package manager.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { run } from "../../../scripts/tools/process.mjs";
import { NEWEST_NODE, nodeOfVersion, npmProgram } from "../../../scripts/tools/programs.mjs";
import { ROOT } from "../../../scripts/tools/support.mjs";
import { repositoryOfSource, SHELL } from "../../support/checkout.mjs";
import { scratch } from "../../support/scratch.mjs";
import { packRelease, serve } from "../registry.mjs";
import { assertPlays, GIT_BUILD, newProject } from "../support.mjs";

const README = readFileSync(join(ROOT, "README.md"), "utf8");
const url = `git+${pathToFileURL(await repositoryOfSource())}`;
const { main, standalone, addons } = await packRelease();
const [published, unpublished] = [await serve([main, ...Object.values(addons)]), await serve([])];
// npm 12 does not run on Node 20.
const PATH = dirname(await nodeOfVersion(NEWEST_NODE)) + delimiter + process.env.PATH;

/** The arguments of a manager's two lines in the README's table. */
function linesOf(command) {
  const row = new RegExp(`\\| \`${command} ([^\`]*URL)\` \\| \`${command} ([^\`]*) FILE\` \\|`).exec(README);
  return { fromGit: row[1].replaceAll("URL", url).split(" "), add: row[2].split(" ") };
}

async function installed(manager, args, env) {
  const cwd = newProject();
  const stores = { XDG_DATA_HOME: scratch(), BUN_INSTALL_CACHE_DIR: scratch(), DO_NOT_TRACK: "1" };
  await run(await npmProgram(manager), args, { cwd, env: { ...SHELL, PATH, ...stores, ...env }, seconds: 1500 });
  return cwd;
}

for (const manager of ["npm 10", "npm 11", "npm 12", "pnpm", "bun"]) {
  const { fromGit, add } = linesOf(manager.split(" ")[0]);
  const from = (registry, name) =>
    installed(manager, [...add, name, `--registry=${registry}`], {
      XDG_CACHE_HOME: scratch(),
      npm_config_cache: scratch(),
    });

  test(`${manager} installs from git, and builds the addon`, async () => {
    await assertPlays(await installed(manager, fromGit, GIT_BUILD), ["import.mjs"], "native");
  });

  test(`${manager} installs a release from its file`, async () => {
    await assertPlays(await from(unpublished, standalone), ["import.mjs"], "native");
  });

  test(`${manager} installs a release from a registry`, async () => {
    await assertPlays(await from(published, "twinstep"), ["import.mjs"], "native");
  });
}

test("where Bun skips the build, the error names the flag that allows it", async () => {
  await assert.rejects(assertPlays(await installed("bun", ["add", url]), ["import.mjs"], "native"), /bun add --trust/);
});
