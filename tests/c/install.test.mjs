import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/c/support.mjs";
import { roomHash } from "./room.mjs";
import { build, CXX, here, output, pkgConfig, prefix, STRICT, scratch, underValgrind } from "./support.mjs";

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

test("the headers are quiet under stricter warnings, and without exceptions", () => {
  const stricter = ["-Wconversion", "-Wold-style-cast", "-Wundef", "-fno-exceptions", "-fno-rtti", "-fsyntax-only"];
  const input = "#include <twinstep.hpp>\ntemplate class twinstep::Items<twinstep_moved>;\n";
  output(CXX, ["-std=c++17", ...STRICT, ...stricter, ...pkgConfig("--cflags", "twinstep"), "-x", "c++", "-"], {
    input,
  });
});
