// A project outside the checkout takes the library by FetchContent, with Rust and no Node.
//
// It shares the checkout's compiled dependencies. With TWINSTEP_COLD=1 it clones a repository, and compiles everything.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root, targetDir } from "../../scripts/c/support.mjs";
import { repositoryOfSource } from "../support/checkout.mjs";
import { here, output, scratch } from "./support.mjs";

function withoutNode() {
  const folder = scratch();
  for (const name of ["node", "nodejs", "npm", "npx"]) {
    writeFileSync(join(folder, name), `#!/bin/sh\necho "${name} was run" >&2\nexit 1\n`, { mode: 0o755 });
  }
  return { ...process.env, PATH: folder + delimiter + process.env.PATH };
}

const source = scratch();
cpSync(here("fetching"), source, { recursive: true });
const warm = [`-DORIGIN=SOURCE_DIR;${root}`, "-DTWINSTEP_PROFILE=dev", `-DTWINSTEP_CARGO_DIR=${targetDir}`];

test("a C++ program without exceptions builds by FetchContent, shared and static", async () => {
  const cold = async () => [`-DORIGIN=GIT_REPOSITORY;${pathToFileURL(await repositoryOfSource())};GIT_TAG;main`];
  // The default profile, without the minutes that its optimiser takes.
  const env = { ...withoutNode(), CARGO_PROFILE_RELEASE_OPT_LEVEL: "0", CARGO_PROFILE_RELEASE_LTO: "off" };
  const built = scratch();
  output("cmake", ["-S", source, "-B", built, ...(process.env.TWINSTEP_COLD === "1" ? await cold() : warm)], { env });
  output("cmake", ["--build", built], { env });
  for (const kind of ["shared", "static"]) {
    assert.equal(/NEEDED.*libtwinstep/.test(output("readelf", ["--dynamic", join(built, kind)])), kind === "shared");
    assert.match(
      output(join(built, kind), []),
      /^y = 1\.0\ntick_order, 0 moved\nentities\[0\]\.rigidBody\.mass, then kernel: expected a pointer, got NULL\n$/,
    );
  }
  assert.doesNotMatch(output("cmake", ["--build", built], { env }), /Linking/, "a second build has nothing to do");
});

test("a wrong option is refused by name", () => {
  const configure = (option) => output("cmake", ["-S", root, "-B", scratch(), option]);
  assert.throws(() => configure("-DTWINSTEP_PROFILE=Debug"), /TWINSTEP_PROFILE: expected release, quick or dev/);
  assert.throws(() => configure("-DTWINSTEP_RUSTC=/none"), /needs cargo and rustc/);
});
