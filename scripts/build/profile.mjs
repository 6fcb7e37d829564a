// The profiles that the addon and the C library are optimised with. `npm run tune` makes them.
//
// A profile names functions by their symbols, which change with the compiler, the machine's kind and the versions of the
// crates. Beside it is a note of those, and it is used only where they are the same. The note also has a digest of the
// source that was trained. After an edit the profile is stale: it still serves the functions that have not changed.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digest, ROOT } from "../tools/support.mjs";
import { describeRustc } from "../tools/toolchain.mjs";
import { sourceDigest, THREAD_FEATURES } from "./source.mjs";

const FOLDER = join(ROOT, "bindings", "node", "profile");
/** The two are built with other features, so even Rapier has other symbols in each. */
export const [ADDON_PROFILE, LIBRARY_PROFILE] = ["addon", "library"].map((name) => join(FOLDER, `${name}.profdata`));
export const PROFILE_NOTE = join(FOLDER, "made-for.json");

/** @typedef {{ rustc: string, host: string, lock: string, source?: string }} Note */

/** @returns {Note} */
export function currentNote() {
  const { version, host } = describeRustc();
  // Features change the symbols as versions do.
  const lock = digest(readFileSync(join(ROOT, "Cargo.lock")), ...THREAD_FEATURES).slice(0, 16);
  return { rustc: version, host, lock, source: sourceDigest().slice(0, 16) };
}

/**
 * Whether a profile with the `stored` note can be used for a build with the `current` one, and what to tell the user.
 *
 * @param {Note | undefined} stored
 * @param {Note} current
 * @returns {{ fits: boolean, warning?: string }}
 */
export function judgeProfile(stored, current) {
  if (["rustc", "host", "lock"].some((field) => stored?.[field] !== current[field])) {
    const warning = "No stored profile fits this compiler and Cargo.lock. For a faster build, run `npm run tune`.";
    return { fits: false, warning };
  }
  if (stored.source === current.source) return { fits: true };
  const warning =
    "The stored profile is stale: the Rust source has changed since it was trained. Functions that changed or moved " +
    "are built without it, and may be slower. To train it again, run `npm run tune`.";
  return { fits: true, warning };
}

function judgeStoredProfile() {
  const stored = existsSync(PROFILE_NOTE) ? JSON.parse(readFileSync(PROFILE_NOTE, "utf8")) : undefined;
  return judgeProfile(stored, currentNote());
}

export const profileFits = () => judgeStoredProfile().fits;

/** @type {(profile?: string) => string[]} The compiler's flags for a tuned build. */
export function profileFlags(profile = ADDON_PROFILE) {
  const { fits, warning } = judgeStoredProfile();
  if (warning) console.error(warning);
  // That one warning stands for LLVM's, which would name each function that has changed.
  return fits ? [`-Cprofile-use=${profile}`, "-Cllvm-args=-no-pgo-warn-mismatch"] : [];
}
