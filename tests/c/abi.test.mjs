import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { generateCpp } from "../../scripts/c/cpp/main.mjs";
import { parseHeader } from "../../scripts/c/declarations.mjs";
import { generateHeader } from "../../scripts/c/header.mjs";
import { headerPath, root } from "../../scripts/c/support.mjs";
import { breaks, describe } from "./abi.mjs";
import { build, CC, here, output, scratch, sharedLibrary, symbols, underValgrind } from "./support.mjs";

const header = readFileSync(headerPath, "utf8");
const frozen = readFileSync(here("frozen", "twinstep.h"), "utf8");
const facts = (text) => describe(text, CC, scratch());
const current = facts(header);

test("the header is the one that the source calls for", () => {
  assert.ok(generateHeader() === header, "include/twinstep.h is stale. Run `npm run regenerate`.");
  for (const [path, text] of Object.entries(generateCpp(header))) {
    assert.ok(
      readFileSync(join(root, "include", path), "utf8") === text,
      `${path} is stale. Run \`npm run regenerate\`.`,
    );
  }
});

test("the shared library has its SONAME, and exports the header's functions and nothing else", () => {
  const { functions } = parseHeader(header);
  assert.match(output("readelf", ["--dynamic", sharedLibrary]), /SONAME.*\[libtwinstep\.so\.1\]/);
  assert.deepEqual(symbols(sharedLibrary, "defined"), functions.map(({ name }) => name).sort());
  assert.deepEqual(
    functions.filter(({ returns }) => returns !== "twinstep_status"),
    [],
  );
});

test("the header keeps to its own names, and each struct with a size has an init function", () => {
  const { functions, structs } = parseHeader(header);
  assert.deepEqual(
    current.filter((fact) => !/^\w+ twinstep_[a-z0-9]+(_[a-z0-9]+)*\b/i.test(fact)),
    [],
  );
  const lacking = structs.filter((s) => s.prefixed && !functions.some(({ name }) => name === `${s.name}_init`));
  assert.deepEqual(lacking, []);
});

test("the ABI has only been added to, and the additions are on record", () => {
  const recorded = readFileSync(here("abi.txt"), "utf8").trim().split("\n");
  assert.deepEqual(breaks(recorded, current), []);
  assert.deepEqual(breaks(facts(frozen), current), []);
  assert.deepEqual(current, recorded, "The ABI has grown. Run `npm run regenerate`.");
});

test("that comparison catches each kind of break, and allows additions", () => {
  const after = (from, to) => {
    assert.ok(header.includes(from));
    return breaks(current, facts(header.replace(from, to))).join("\n");
  };
  assert.match(after("twinstep_kernel_fork(", "twinstep_kernel_copy("), /gone: function twinstep_kernel_fork/);
  assert.match(after("uint32_t threads", "uint64_t threads"), /gone: function twinstep_kernel_set_threads/);
  assert.match(after("TWINSTEP_SET 1", "TWINSTEP_SET 3"), /gone: constant TWINSTEP_SET/);
  assert.match(after("double distance;", "int64_t distance;"), /gone: field twinstep_hit distance/);
  assert.match(after("void *block, size_t size", "void *block, int size"), /gone: alias twinstep_deallocate_fn/);
  assert.match(after("} twinstep_vec3;", "  double w;\n} twinstep_vec3;"), /gone: struct twinstep_vec3/);
  assert.match(
    after("twinstep_bool lift;", "twinstep_bool lift;\n  uint8_t duck;"),
    /not appended: field twinstep_intent duck/,
  );
  assert.equal(after("} twinstep_intent;", "  double duck;\n} twinstep_intent;"), "");
});

test("a program built against the first header still runs", () => {
  assert.equal(underValgrind(build([here("frozen", "first.c")])), "ok\n");
});

test("a C++ program of the first release compiles with today's headers, and runs", () => {
  // From a folder of its own, where the first header does not lie beside it.
  const source = join(scratch(), "first.cpp");
  writeFileSync(source, readFileSync(here("frozen", "first.cpp")));
  assert.match(output(build([source]), []), /^hash [0-9a-f]{64}\n$/);
});

test("every struct size of the first header is still accepted, and nothing is written past it", () => {
  const calls = parseHeader(frozen)
    .structs.filter(({ prefixed }) => prefixed)
    .map(({ name }) => `{ ${name} *s = malloc(sizeof *s); if (${name}_init(s, sizeof *s)) puts("${name}"); free(s); }`);
  const source = join(scratch(), "sizes.c");
  const includes = ["<stdio.h>", "<stdlib.h>", `"${here("frozen", "twinstep.h")}"`].map((file) => `#include ${file}\n`);
  writeFileSync(source, `${includes.join("")}int main(void) {\n${calls.join("\n")}\nputs("done");\n}\n`);
  assert.equal(underValgrind(build([source])), "done\n");
});
