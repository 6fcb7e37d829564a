// `npm run tune`: builds an addon and a C library that count their branches, trains them, and stores the profiles for
// later builds.

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildTickProgram } from "../../bench/c/program.mjs";
import { BuildError, DIST, publish, run, TARGET } from "../tools/support.mjs";
import { profileMerger, ToolchainError } from "../tools/toolchain.mjs";
import { ADDON_NAME } from "./addons.mjs";
import { ADDON_PROFILE, currentNote, LIBRARY_PROFILE, PROFILE_NOTE } from "./profile.mjs";
import { ADDON_LIBRARY, addonRelease, buildNative } from "./rust.mjs";
import { buildTypeScript } from "./typescript.mjs";

const FOLDER = join(TARGET, "tune");
const COUNTS = join(FOLDER, "counts");
const COUNTING = [`-Cprofile-generate=${COUNTS}`];

/** Runs a training script of the benchmark's, and returns the profile of what it counted. */
function train(merger, script, ...args) {
  const merged = join(FOLDER, "merged.profdata");
  rmSync(COUNTS, { recursive: true, force: true });
  mkdirSync(COUNTS);
  run(process.execPath, [join("bench", script), ...args], { env: { ...process.env, TWINSTEP_BENCH_SEED: "100" } });
  run(merger, ["merge", "--sparse", "-o", merged, ...readdirSync(COUNTS).map((name) => join(COUNTS, name))]);
  return readFileSync(merged);
}

export async function tune() {
  const [merger, entry] = [profileMerger(), join(FOLDER, "node", "index.cjs")];
  // Taken first, so that an edit during the training leaves the profiles stale.
  const note = currentNote();
  await buildTypeScript();
  // A package of its own, so that dist/ never holds the counting addon.
  cpSync(buildNative(addonRelease(COUNTING, FOLDER), ADDON_LIBRARY), join(FOLDER, ADDON_NAME));
  cpSync(join(DIST, "node", "index.cjs"), entry);
  const addon = train(merger, "train.mjs", entry);
  const program = buildTickProgram(join(FOLDER, "c"), { flags: COUNTING, folder: FOLDER });
  const library = train(merger, join("c", "train.mjs"), entry, program);

  publish(ADDON_PROFILE, addon);
  publish(LIBRARY_PROFILE, library);
  publish(PROFILE_NOTE, `${JSON.stringify(note, null, 2)}\n`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    await tune();
    console.log("The profiles are stored. Release builds of the addon and of the C library use them.");
  } catch (error) {
    if (!(error instanceof BuildError || error instanceof ToolchainError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
