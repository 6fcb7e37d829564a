import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/c/support.mjs";
import { build, CC, here, output, STRICT, scratch, sharedLibrary, symbols } from "./support.mjs";

const golden = join(root, "golden");
const names = readdirSync(golden).flatMap((name) => /^(.*)\.expected$/.exec(name)?.[1] ?? []);
const recorded = (name) =>
  readFileSync(join(golden, `${name}.expected`), "utf8")
    .trim()
    .split(/\r?\n/)
    .at(-1);
const runner = build([here("corpus.c")], { flags: ["-lm"] });

/** The runner's own arithmetic, as bits, and the hashes that it ended on. */
function play(scenes, args = [], env = {}) {
  const files = scenes.map((name) => join(golden, `${name}.json`));
  const [first, ...hashes] = output(runner, [...args, ...files], { env: { ...process.env, ...env } })
    .trim()
    .split("\n");
  const [sine, denormal, sum] = first.match(/\d+/g).map(BigInt);
  return { arithmetic: { sine, denormal, sum }, hashes };
}

/** Checks the whole corpus, and returns the runner's own arithmetic. */
function check(args, env) {
  assert.ok(names.length > 0);
  const { arithmetic, hashes } = play(names, args, env);
  assert.deepEqual(
    names.map((name, i) => [name, hashes[i]]),
    names.map((name) => [name, recorded(name)]),
  );
  return arithmetic;
}

const usual = play([]).arithmetic;

test("the golden corpus ends on its recorded hashes", () => {
  assert.notEqual(check().denormal, 0n);
});

test("it does so with flush-to-zero and rounding up, and every call gives that mode back", () => {
  assert.deepEqual(check(["--unusual-floats"]), { ...usual, denormal: 0n, sum: usual.sum + 1n });
});

test("it does so with the platform's libm shifted by one ulp", () => {
  const shim = join(scratch(), "shifted-libm.so");
  output(CC, [...STRICT, "-shared", "-fPIC", "-fno-builtin", here("shifted-libm.c"), "-o", shim, "-ldl", "-lm"]);
  assert.deepEqual(check([], { LD_PRELOAD: shim }), { ...usual, sine: usual.sine + 1n });

  // The shim leaves out nothing inexact that the library takes from libm.
  const libm = new Set(symbols(output(CC, ["-print-file-name=libm.so.6"]).trim(), "defined"));
  const shifted = new Set(symbols(shim, "defined"));
  const exact = /^(ceil|floor|trunc|round|roundeven|rint|sqrt|fma|fmod|fmin|fmax)f?$/;
  const missed = symbols(sharedLibrary, "undefined").filter((s) => libm.has(s) && !shifted.has(s) && !exact.test(s));
  assert.deepEqual(missed, []);
});
