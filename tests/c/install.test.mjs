import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { AVX2_FLAGS } from "../../scripts/build/rust.mjs";
import { root } from "../../scripts/c/support.mjs";
import { roomHash } from "./room.mjs";
import { build, here, output, pkgConfig, prefix, scratch, underValgrind } from "./support.mjs";

const project = scratch();
cpSync(here("consumer"), project, { recursive: true });
cpSync(join(root, "examples", "c", "room.c"), join(project, "room.c"));

const reference = { c: build([join(project, "room.c")]), cpp: build([join(project, "room.cpp")]) };
const printed = { c: output(reference.c, []), cpp: output(reference.cpp, []) };

function check(program, language, kind) {
  assert.equal(/NEEDED.*\[libtwinstep\.so\.1\]/.test(output("readelf", ["--dynamic", program])), kind === "shared");
  assert.match(printed[language], /hash [0-9a-f]{64}\n$/);
  assert.equal(output(program, []), printed[language]);
}

function cmake(source) {
  const built = scratch();
  output("cmake", ["-S", source, "-B", built, `-DCMAKE_PREFIX_PATH=${prefix}`]);
  output("cmake", ["--build", built]);
  return built;
}

test("C99 and C++17 programs build by pkg-config, shared and static", () => {
  for (const language of ["c", "cpp"]) {
    check(reference[language], language, "shared");
    check(build([join(project, `room.${language}`)], { library: "twinstep-static" }), language, "static");
  }
});

test("they build by CMake, shared and static", () => {
  const built = cmake(project);
  for (const language of ["c", "cpp"]) {
    for (const kind of ["shared", "static"]) check(join(built, `${language}-${kind}`), language, kind);
  }
});

test("the example builds with its own CMakeLists.txt, and is never mispredicted", () => {
  check(join(cmake(join(root, "examples", "c")), "room"), "c", "shared");
  assert.match(printed.c, /^120 ticks, 114 reconciled, 0 mispredicted\n/);
});

test("the example ends on the hash that the Node API does", async () => {
  const twinstep = await import("twinstep");
  assert.equal(printed.c.split("\n")[1], `hash ${roomHash(twinstep)}`);
});

test("the C++ header frees all that it gets", () => {
  assert.equal(underValgrind(reference.cpp), printed.cpp);
});

test("the prefix holds our licences, and those of the crates that are linked", () => {
  const installed = (name) => readFileSync(join(prefix, "share", "licenses", "twinstep", name), "utf8");
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) {
    assert.equal(installed(name), readFileSync(join(root, name), "utf8"));
  }
  const notices = installed("THIRD-PARTY-NOTICES.txt");
  assert.match(notices, /^rapier3d v[\d.]+, Apache-2\.0, /m);
  assert.match(notices, /^From .*\bstrsim\b.*:\n\n[^=]*Copyright \(c\) 2015 Danny Guo/m);
  assert.doesNotMatch(notices, /^(clap|serde_derive|twinstep) /m);
});

test("the header, pkg-config and the npm package name one version", () => {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const parts = readFileSync(join(prefix, "include", "twinstep.h"), "utf8").match(
    /(?<=define TWINSTEP_VERSION_\w+ )\d+/g,
  );
  assert.deepEqual([parts.join("."), ...pkgConfig("--modversion", "twinstep")], [version, version]);
});

test("find_package takes a later release of the major version that it asks for, and no other", () => {
  const installed = readFileSync(join(prefix, "lib", "cmake", "twinstep", "twinstep-config-version.cmake"), "utf8");
  const source = scratch();
  writeFileSync(join(source, "twinstep-config.cmake"), "");
  const later = installed.replaceAll(`"${pkgConfig("--modversion", "twinstep")}"`, '"2.3.0"');
  writeFileSync(join(source, "twinstep-config-version.cmake"), later);
  const script = `cmake_minimum_required(VERSION 3.16)
project(versions NONE)
foreach(version 1.0 2.0 2.3 2.4 3.0)
  find_package(twinstep \${version} QUIET NO_DEFAULT_PATH PATHS "${source}")
  message(STATUS "asked \${version} found \${twinstep_FOUND}")
endforeach()
`;
  writeFileSync(join(source, "CMakeLists.txt"), script);
  const found = output("cmake", ["-S", source, "-B", scratch()]).match(/(?<=asked )\S+(?= found 1)/g);
  assert.deepEqual(found, ["2.0", "2.3"]);
});

test("CMake asks for AVX2 with the flags of the addon", () => {
  assert.ok(readFileSync(join(root, "cmake", "rust.cmake"), "utf8").includes(`rust_flags ${AVX2_FLAGS.join(" ")})`));
});
