// `npm run tune`: builds an addon that counts its branches, trains it, and stores the profile for later builds.

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BuildError, DIST, publish, run, TARGET } from "../tools/support.mjs";
import { profileMerger, ToolchainError } from "../tools/toolchain.mjs";
import { ADDON_NAME } from "./addons.mjs";
import { currentNote, PROFILE, PROFILE_NOTE } from "./profile.mjs";
import { ADDON_LIBRARY, addonRelease, buildNative } from "./rust.mjs";
import { buildTypeScript } from "./typescript.mjs";

export async function tune() {
  const merger = profileMerger();
  const folder = join(TARGET, "tune");
  const [counts, entry, merged] = ["counts", "node/index.cjs", "merged.profdata"].map((name) => join(folder, name));

  // Taken first, so that an edit during the training leaves the profile stale.
  const note = currentNote();
  await buildTypeScript();
  const counting = buildNative(addonRelease([`-Cprofile-generate=${counts}`], folder), ADDON_LIBRARY);
  // A package of its own, so that dist/ never holds the counting addon.
  cpSync(counting, join(folder, ADDON_NAME));
  cpSync(join(DIST, "node", "index.cjs"), entry);
  rmSync(counts, { recursive: true, force: true });
  mkdirSync(counts);
  run(process.execPath, [join("bench", "train.mjs"), entry], { env: { ...process.env, TWINSTEP_BENCH_SEED: "100" } });

  run(merger, ["merge", "--sparse", "-o", merged, ...readdirSync(counts).map((name) => join(counts, name))]);
  publish(PROFILE, readFileSync(merged));
  publish(PROFILE_NOTE, `${JSON.stringify(note, null, 2)}\n`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    await tune();
    console.log("The profile is stored. `npm run build` uses it.");
  } catch (error) {
    if (!(error instanceof BuildError || error instanceof ToolchainError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
