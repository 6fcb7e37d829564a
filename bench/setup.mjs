// Installs the peers, and builds what the chosen measurements need.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { refuseQuickAddon } from "../scripts/build/addons.mjs";
import { avx2Release, buildNative, fastestRelease } from "../scripts/build/rust.mjs";
import { HAS_THREADS } from "../scripts/build/source.mjs";
import { DIST, ROOT, run, TARGET } from "../scripts/tools/support.mjs";
import { buildTickProgram, tickProgramIn } from "./c/program.mjs";
import { BARE, C, THREADED, WASM } from "./comparisons.mjs";

const BARE_PROGRAM = "twinstep-bare";

function installPeers() {
  const here = join(ROOT, "bench");
  const peers = Object.keys(JSON.parse(readFileSync(join(here, "package.json"), "utf8")).dependencies);
  if (peers.every((peer) => existsSync(join(here, "node_modules", peer)))) return;
  run("npm", ["ci"], { cwd: here, shell: process.platform === "win32" });
}

/** @type {(mayBuild: boolean) => string | undefined} */
function findBare(mayBuild) {
  const build = fastestRelease();
  // In one build with the addon. Alone, Rapier would get other symbols, which the profile does not name.
  if (mayBuild) return buildNative({ ...build, args: [...build.args, "-p", BARE_PROGRAM] }, BARE_PROGRAM);
  return [BARE_PROGRAM, `${BARE_PROGRAM}.exe`].map((file) => join(build.out, file)).find((path) => existsSync(path));
}

/** @type {(mayBuild: boolean) => string | undefined} */
function findCProgram(mayBuild) {
  const prefix = join(TARGET, "bench-c");
  if (mayBuild) return buildTickProgram(prefix, { avx2: fastestRelease().out === avx2Release().out });
  return [tickProgramIn(prefix)].find((path) => existsSync(path));
}

/**
 * Makes the contenders of those names ready. Where it may not build, one that is missing is reported and is not ready.
 * @type {(names: string[], mayBuild: boolean) => { barePath?: string, cPath?: string, isReady: (name: string) => boolean }}
 */
export function setUp(names, mayBuild) {
  const [wantsWasm, wantsBare, wantsC, wantsThreads] = [WASM, BARE, C, THREADED].map((group) =>
    group.some((name) => names.includes(name)),
  );
  installPeers();
  if (mayBuild) run(process.execPath, ["scripts/build/main.mjs", "avx2", ...(wantsWasm ? ["wasm"] : [])]);
  refuseQuickAddon();
  const barePath = wantsBare ? findBare(mayBuild) : undefined;
  const cPath = wantsC ? findCProgram(mayBuild) : undefined;
  const missing = [
    ...(wantsC && !cPath ? C : []),
    ...(wantsWasm && !existsSync(join(DIST, "twinstep.wasm")) ? WASM : []),
    ...(wantsBare && !barePath ? BARE : []),
  ];
  for (const name of missing) console.error(`Skipping ${name}, which is not built. Leave out --no-build to build it.`);
  if (wantsThreads && !HAS_THREADS) {
    console.error(`Skipping ${THREADED}, which needs TWINSTEP_THREADS=1.`);
    missing.push(...THREADED);
  }
  return { barePath, cPath, isReady: (name) => !missing.includes(name) };
}
