// The steps of .github/workflows/release.yml that are not a build or a test.

import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { PLATFORM } from "../build/platforms.mjs";
import { run } from "../tools/process.mjs";
import { BuildError, DIST, TARGET } from "../tools/support.mjs";
import { cmake, ToolchainError } from "../tools/toolchain.mjs";
import { oldGlibcEnv, refuseNewGlibc } from "./glibc.mjs";
import { addonsOf, packAddon, packTwinstep, VERSION } from "./packages.mjs";

const USAGE = `Usage: node scripts/release/main.mjs STEP

  old-glibc             prints the variables with which a build on Linux links against an old glibc
  platform PREFIX OUT   packs this machine's addons in dist/, and the C library that is installed in PREFIX
  package OUT           packs twinstep, with the addons and without, once OUT has every platform's package`;

/** The prefix as an archive that unpacks into one folder. */
async function packPrefix(prefix, out) {
  const [name, cwd] = [`twinstep-c-${VERSION}-${PLATFORM}`, join(TARGET, "archive")];
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  cpSync(prefix, join(cwd, name), { recursive: true, verbatimSymlinks: true });
  await run(cmake(), ["-E", "tar", "czf", join(out, `${name}.tar.gz`), name], { cwd });
  return join(out, `${name}.tar.gz`);
}

/** Each takes absolute paths, and returns the lines to print. */
const STEPS = {
  "old-glibc": async () => Object.entries(await oldGlibcEnv()).map((entry) => entry.join("=")),
  async platform(prefix, out) {
    if (PLATFORM.endsWith("-gnu")) {
      const libraries = [...addonsOf(PLATFORM).map((name) => join(DIST, name)), join(prefix, "lib", "libtwinstep.so")];
      for (const file of libraries) await refuseNewGlibc(file);
    }
    return [await packAddon(PLATFORM, out), await packPrefix(prefix, out)];
  },
  package: async (out) => Object.values(await packTwinstep(out)),
};

try {
  const [name, ...paths] = process.argv.slice(2);
  if (!Object.hasOwn(STEPS, name) || paths.length !== STEPS[name].length) throw new BuildError(USAGE);
  console.log((await STEPS[name](...paths.map((path) => resolve(path)))).join("\n"));
} catch (error) {
  if (!(error instanceof BuildError || error instanceof ToolchainError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
