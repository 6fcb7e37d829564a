// npm's `prepare`: builds the package when it is packed, published or installed from git, but not when a checkout
// only installs its own tools. TWINSTEP_BUILD holds the arguments of main.mjs, such as "--dev addon", or "skip" to
// pack dist/ as it is.

import { realpathSync } from "node:fs";
import { ROOT } from "../tools/support.mjs";
import { ToolchainError, toolchain, WASM32 } from "../tools/toolchain.mjs";
import { profileFits } from "./profile.mjs";
import { tune } from "./tune.mjs";

const { npm_command: command, npm_config_user_agent: agent, INIT_CWD: startedIn, TWINSTEP_BUILD: mode } = process.env;
const isRelease = command === "pack" || command === "publish";
// Other package managers prepare a git dependency by installing inside it, and then pack it with no further script.
const isOwnInstall =
  agent?.startsWith("npm/") &&
  !isRelease &&
  command !== "run" &&
  command !== "run-script" &&
  realpathSync(startedIn ?? ROOT) === realpathSync(ROOT);

/** A server can do without WebAssembly, so only a release insists on it. */
function targets() {
  try {
    if (!isRelease) toolchain(WASM32);
    return [];
  } catch (error) {
    if (!(error instanceof ToolchainError)) throw error;
    console.error(`Building the addon alone. ${error.message}`);
    return ["avx2", "notices"];
  }
}

/** A release is tuned for its own compiler, where the tools for that can be had. */
async function tuneRelease() {
  try {
    if (isRelease && !mode && !profileFits()) await tune();
  } catch (error) {
    if (!(error instanceof ToolchainError)) throw error;
    console.error(error.message);
  }
}

if (!isOwnInstall && mode !== "skip") {
  await tuneRelease();
  process.argv.push(...(mode ? mode.trim().split(/\s+/) : targets()));
  await import("./main.mjs");
}
