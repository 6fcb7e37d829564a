// The static library changes nothing in the program that links it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseHeader } from "../../scripts/c/declarations.mjs";
import { headerPath } from "../../scripts/c/support.mjs";
import { build, CC, here, output, pkgConfig, prefix, scratch } from "./support.mjs";

const ARCHIVE = join(prefix, "lib", "libtwinstep.a");

test("it defines the header's functions, and no other symbol", () => {
  const defined = output("nm", ["--extern-only", "--defined-only", ARCHIVE]).match(/(?<=^\w+ \w )\S+/gm);
  const { functions } = parseHeader(readFileSync(headerPath, "utf8"));
  assert.deepEqual(defined.sort(), functions.map(({ name }) => name).sort());
});

test("the host's cbrt and errno are the same with it and without, beside a second Rust archive", () => {
  const cwd = scratch();
  const rust = ["--edition=2024", "--crate-type=staticlib", "-Clto", "-Cdebuginfo=0"];
  output("rustc", [...rust, here("guest", "neighbour.rs"), "-o", "neighbour.a"], { cwd });
  const [, ...system] = pkgConfig("--libs", "twinstep-static");
  const host = (...flags) => {
    const source = [here("guest", "maths.c"), "-fno-builtin", ...pkgConfig("--cflags", "twinstep")];
    output(CC, [...source, ...flags, ...system, "-o", "host"], { cwd });
    return output(join(cwd, "host"), []);
  };

  const alone = host();
  assert.match(alone, /sqrt sets errno\nfmod sets errno\n$/);
  // libm comes before the neighbour, whose archive is as Rust made it, and after ours.
  assert.equal(host("-DGUESTS", ARCHIVE, "-lm", "neighbour.a"), alone);
  assert.equal(host("-DGUESTS", "-lm", "neighbour.a", ARCHIVE), alone);
  // In our place, such an archive does change both.
  const [changed, roots] = [host("neighbour.a"), (text) => text.split("sqrt")[0]];
  assert.notEqual(roots(changed), roots(alone));
  assert.match(changed, /fmod does not/);
});

test("with the host's allocator it never calls the C heap, gives all back, and has the same bits", () => {
  const wraps = ["malloc", "calloc", "realloc", "posix_memalign"].map((name) => `-Wl,--wrap=${name}`);
  const program = build([here("guest", "heap.c")], { library: "twinstep-static", flags: wraps });
  const [hash, heapCalls, , lateStatus] = output(program, []).trim().split(" ");
  assert.ok(Number(heapCalls) > 0);
  assert.equal(lateStatus, "4", "an allocator that comes after the first room is unsupported");
  assert.equal(output(program, ["own"]), `${hash} 0 0 4\n`);
});
