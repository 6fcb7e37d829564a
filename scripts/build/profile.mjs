// The profile that the addon is optimised with. `npm run tune` makes it.
//
// A profile names functions by their symbols, which change with the compiler, the machine's kind and the versions of the
// crates. Beside it is a note of those, and it is used only where they are the same.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digest, ROOT } from "../tools/support.mjs";
import { describeRustc } from "../tools/toolchain.mjs";

export const PROFILE = join(ROOT, "bindings", "node", "profile", "addon.profdata");
export const PROFILE_NOTE = join(ROOT, "bindings", "node", "profile", "made-for.json");

export function currentNote() {
  const { version, host } = describeRustc();
  const lock = digest(readFileSync(join(ROOT, "Cargo.lock"))).slice(0, 16);
  return `${JSON.stringify({ rustc: version, host, lock }, null, 2)}\n`;
}

export const profileFits = () => existsSync(PROFILE_NOTE) && readFileSync(PROFILE_NOTE, "utf8") === currentNote();

/** A function that has changed since the training is built without its counts, and needs no warning. */
export function profileFlags() {
  if (profileFits()) return [`-Cprofile-use=${PROFILE}`, "-Cllvm-args=-no-pgo-warn-mismatch"];
  console.error("No stored profile fits this compiler and Cargo.lock. For a faster addon, run `npm run tune`.");
  return [];
}
