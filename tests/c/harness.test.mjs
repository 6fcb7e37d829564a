import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseHeader } from "../../scripts/c/declarations.mjs";
import { headerPath } from "../../scripts/c/support.mjs";
import { build, here, output, scratch, sharedLibrary, symbols, underValgrind } from "./support.mjs";
import { sweep } from "./sweep.mjs";

const sources = readdirSync(here("harness"))
  .filter((name) => name.endsWith(".c"))
  .map((name) => here("harness", name));
const generated = join(scratch(), "sweep.c");
writeFileSync(generated, sweep(parseHeader(readFileSync(headerPath, "utf8"))));
const harness = build([...sources, generated], { flags: ["-g", `-I${here("harness")}`, "-pthread", "-lm"] });

test("every export works, and refuses misuse", () => {
  assert.equal(output(harness, []), "ok\n");
});

test("the harness makes a good call to every export", () => {
  const text = [...sources, generated].map((path) => readFileSync(path, "utf8")).join("");
  assert.deepEqual(
    symbols(sharedLibrary, "defined").filter((name) => !text.includes(`OK(${name}(`)),
    [],
  );
});

test("the harness is clean under valgrind", () => {
  assert.equal(underValgrind(harness), "ok\n");
});

test("valgrind would see a handle that was not freed", () => {
  const source = join(scratch(), "leak.c");
  writeFileSync(
    source,
    "#include <twinstep.h>\nint main(void) { twinstep_input *i; return twinstep_input_new(&i); }\n",
  );
  assert.throws(() => underValgrind(build([source])), /exit code 99.*twinstep_input_new/s);
});
