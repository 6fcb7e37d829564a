// The addon as a release links it for Linux, but with the quick profile, in a Node that runs on that old glibc itself.

import assert from "node:assert/strict";
import { join } from "node:path";
import { ADDON_NAME } from "../../scripts/build/addons.mjs";
import { ADDON_LIBRARY } from "../../scripts/build/rust.mjs";
import { OLD_GLIBC, oldGlibcEnv, oldSysroot, refuseNewGlibc } from "../../scripts/release/glibc.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { condaPrefix, OLDEST_NODE } from "../../scripts/tools/programs.mjs";
import { TARGET } from "../../scripts/tools/support.mjs";
import { describeRustc, toolchain } from "../../scripts/tools/toolchain.mjs";
import { playerWithAddon, program } from "./players.mjs";

async function buildAddon() {
  const [{ cargo, env }, { host }, folder] = [toolchain(), describeRustc(), join(TARGET, "old-glibc")];
  const args = [
    "build",
    "--locked",
    "-p=twinstep-node",
    "--profile=quick",
    `--target=${host}`,
    `--target-dir=${folder}`,
  ];
  await run(cargo, args, { env: { ...env, ...(await oldGlibcEnv()) }, seconds: 2400 });
  return join(folder, host, "quick", ADDON_LIBRARY);
}

export async function oldGlibcPlayer() {
  const addon = await buildAddon();
  await refuseNewGlibc(addon);
  // conda-forge's Node is built for that glibc too.
  const [libraries, node] = [join(await oldSysroot(), "lib64"), await condaPrefix("nodejs", OLDEST_NODE)];
  const [loader, ...args] = [
    join(libraries, `ld-${OLD_GLIBC}.so`),
    "--library-path",
    libraries,
    join(node, "bin", "node"),
  ];
  const running = await run(loader, [...args, "-p", "process.report.getReport().header.glibcVersionRuntime"]);
  assert.equal(running.trim(), OLD_GLIBC);
  return program([loader, ...args, playerWithAddon(addon, ADDON_NAME), "twinstep", "native"]);
}
