// A dependent ignores Cargo.lock, so only exact versions in Cargo.toml give it the bits that the goldens record.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../../scripts/tools/process.mjs";
import { toolchain } from "../../scripts/tools/toolchain.mjs";

/** The crates that do a result's floating-point arithmetic or comparisons. */
const DECIDE_BITS = ["approx", "glam", "glamx", "libm", "nalgebra", "parry3d", "rapier3d", "simba", "wide"];

const { cargo, env } = toolchain();
const ask = (...args) => run(cargo, [...args, "--locked"], { env });
const { packages } = JSON.parse(await ask("metadata", "--format-version=1", "--no-deps"));
const DECLARED = packages.find(({ name }) => name === "twinstep").dependencies.filter(({ kind }) => kind === null);
// The lock file also lists versions of glam that nothing links.
const TREE = await ask("tree", "-p=twinstep", "-e=normal", "--prefix=none");

function faults(declared, tree) {
  return DECIDE_BITS.flatMap((crate) => {
    const asked = declared.find(({ name }) => name === crate)?.req ?? "nothing";
    const linked = [...new Set(tree.match(new RegExp(`(?<=^${crate} v)\\S+`, "gm")))].join(" and ");
    return asked === `=${linked}` ? [] : [`${crate}: Cargo.toml asks for ${asked}, and Cargo.lock links ${linked}`];
  });
}

test("each crate that decides bits is pinned to the one version that is linked", () => {
  assert.deepEqual(faults(DECLARED, TREE), []);
});

test("a loose pin, a missing pin and a second version are each caught", () => {
  const declared = DECIDE_BITS.map((name) => ({ name, req: "=1.0.0" }));
  const tree = DECIDE_BITS.map((name) => `${name} v1.0.0\n`).join("");
  assert.deepEqual(faults(declared.with(0, { name: "approx", req: "^1.0.0" }), tree), [
    "approx: Cargo.toml asks for ^1.0.0, and Cargo.lock links 1.0.0",
  ]);
  assert.deepEqual(faults(declared.slice(1), tree), [
    "approx: Cargo.toml asks for nothing, and Cargo.lock links 1.0.0",
  ]);
  assert.deepEqual(faults(declared, `${tree}glam v2.0.0\n`), [
    "glam: Cargo.toml asks for =1.0.0, and Cargo.lock links 1.0.0 and 2.0.0",
  ]);
});
