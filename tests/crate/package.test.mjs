import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, start } from "../../scripts/tools/process.mjs";
import { ROOT } from "../../scripts/tools/support.mjs";
import { oldestToolchain } from "../../scripts/tools/toolchain.mjs";
import { scratch } from "../support/scratch.mjs";

const { cargo, env } = oldestToolchain();
const PACKAGE = ["package", "--locked", "--allow-dirty", "-p", "twinstep"];

test("the crate holds its source, its C headers and its licences, and nothing else", async () => {
  const files = (await run(cargo, [...PACKAGE, "--list"], { env })).trim().split(/\r?\n/);
  const cpp = readdirSync(join(ROOT, "include", "twinstep")).map((name) => `include/twinstep/${name}`);
  const needed = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "include/twinstep.h", "include/twinstep.hpp", ...cpp];
  assert.deepEqual(
    needed.filter((file) => !files.includes(file)),
    [],
  );
  const allowed = /^(src\/.*\.rs|Cargo\.(lock|toml|toml\.orig)|\.cargo_vcs_info\.json)$/;
  assert.deepEqual(
    files.filter((file) => !needed.includes(file) && !allowed.test(file)),
    [],
  );
});

/** The folder of the crate's files, as a registry would hand them out. */
async function unpackedCrate() {
  const folder = scratch();
  await run(cargo, [...PACKAGE, "--no-verify"], { env: { ...env, CARGO_TARGET_DIR: folder } });
  const archive = readdirSync(join(folder, "package")).find((name) => name.endsWith(".crate"));
  await run("tar", ["-xzf", join("package", archive)], { cwd: folder });
  return join(folder, archive.replace(/\.crate$/, ""));
}

/** A user's project, with no lock file and no profile of its own. */
function dependentOn(crate) {
  const folder = scratch({
    "Cargo.toml": `[package]
name = "game"
edition = "2024"

[dependencies]
twinstep = { path = ${JSON.stringify(crate)} }
`,
  });
  cpSync(join(ROOT, "tests", "crate", "dependent"), join(folder, "src"), { recursive: true });
  cpSync(join(ROOT, "tests", "golden", "recording.rs"), join(folder, "src", "recording.rs"));
  cpSync(join(ROOT, "golden"), join(folder, "golden"), { recursive: true });
  return folder;
}

// Our own profiles turn Rapier's assertions and overflow checks off, and a dependent does not inherit them.
test("on the oldest supported Rust, the packed crate gives the golden corpus in a dependent's debug build", async () => {
  const cwd = dependentOn(await unpackedCrate());
  // Naming twinstep builds its command too.
  const printed = await run(cargo, ["build", "-p=game", "-p=twinstep", "--message-format=json-render-diagnostics"], {
    cwd,
    // Debug information only makes the build slower.
    env: { ...env, CARGO_TARGET_DIR: join(cwd, "target"), CARGO_ENCODED_RUSTFLAGS: "", CARGO_PROFILE_DEV_DEBUG: "0" },
    seconds: 1500,
  });
  const messages = printed.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  const { profile } = messages.find(({ target, filenames }) => filenames && target.name === "rapier3d");
  assert.deepEqual([profile.opt_level, profile.debug_assertions, profile.overflow_checks], ["0", true, true]);
  const program = (name) => messages.find(({ target, executable }) => executable && target.name === name).executable;
  assert.match(await run(program("twinstep"), ["--help"]), /Usage: twinstep/);

  const { status, cause, stdout, stderr } = await start(program("game"), [], { cwd, seconds: 600 }).ended;
  // The kernel catches a panic in Rapier, so its message may be the only sign of it.
  assert.equal(stderr, "");
  assert.equal(status, 0, cause);
  const scenes = readdirSync(join(ROOT, "golden")).flatMap((file) => /^(.*)\.expected$/.exec(file)?.[1] ?? []);
  assert.ok(scenes.length >= 20);
  assert.deepEqual(
    stdout.trim().split("\n"),
    scenes.sort().map((name) => `${name}: as recorded`),
  );
});
