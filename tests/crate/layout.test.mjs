import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/tools/support.mjs";
import { circles, codeOf, importGraph, readSources, typeScriptGraph } from "./layout.mjs";

const FLOORS = ["base", "wire", "scene", "collision", "backend", "character", "kernel", "persist", "ffi", "codegen"];

const library = new Map([...readSources(join(ROOT, "src"))].filter(([path]) => !path.startsWith("bin/")));
const planted = (path, line) => new Map([...library, [path, `${line}\n${library.get(path) ?? ""}`]]);

function floorFaults(sources) {
  const floor = (path) => FLOORS.indexOf(path.split("/")[0]);
  return [...importGraph(sources)].flatMap(([path, uses]) => {
    if (floor(path) < 0) return [`${path} is on no floor`];
    return uses.filter((used) => floor(used) > floor(path)).map((used) => `${path} uses ${used}`);
  });
}

/** Tests of a shape's kind that go on compiling when a kind is added. */
function openQuestions(sources) {
  const KIND = /\b(?:matches!\([^;]*?|\blet [^=;]*?)\b(?:Shape|ScaledShape|ShapeView)::[A-Z]/;
  const DOWNCAST = /\.as_(?:typed_shape|ball|cuboid|capsule|cylinder|trimesh|voxels|support_map)\(/;
  const asks = ([path, text]) =>
    !/^(scene\/shape\/|collision\/view\.rs)|tests\.rs$/.test(path) &&
    [KIND, DOWNCAST].some((q) => q.test(codeOf(text)));
  return [...sources].filter(asks).map(([path]) => path);
}

test("each floor uses only those before it", () => {
  assert.deepEqual(floorFaults(library), []);
  assert.deepEqual(floorFaults(planted("scene/entity.rs", "use crate::{Id, Kernel};")), [
    "scene/entity.rs uses kernel/room.rs",
  ]);
  assert.deepEqual(floorFaults(planted("base/id.rs", "fn f() { crate::wire::from_json() }")), [
    "base/id.rs uses wire/json.rs",
  ]);
  assert.deepEqual(floorFaults(planted("extra.rs", "")), ["extra.rs is on no floor"]);
});

test("no file imports one that leads back to it", () => {
  const others = [
    "src/bin/twinstep",
    "bindings/bridge/src",
    "bindings/command/src",
    "bindings/node/src",
    "bindings/wasm/src",
  ];
  for (const sources of [library, ...others.map((folder) => readSources(join(ROOT, folder)))]) {
    assert.deepEqual(circles(importGraph(sources)), []);
  }
  const [circle] = circles(importGraph(planted("base/vec3.rs", "use super::{pose::Pose, limits};")));
  assert.match(circle, /base\/vec3\.rs -> base\/pose\.rs/);
});

test("no TypeScript file imports one that leads back to it", () => {
  const sources = readSources(join(ROOT, "bindings/ts"), ".ts");
  assert.deepEqual(circles(typeScriptGraph(sources)), []);
  sources.set("boundary/op.ts", 'import type { Backend } from "./call.js";');
  assert.match(circles(typeScriptGraph(sources))[0], /boundary\/call\.ts -> boundary\/op\.ts/);
});

test("only the shapes themselves are asked what kind they are", () => {
  assert.deepEqual(openQuestions(library), []);
  for (const line of ["matches!(s, Shape::Mesh(_))", "if let ScaledShape::Grid { .. } = s {}", "s.as_ball()"]) {
    assert.deepEqual(openQuestions(planted("kernel/room.rs", line)), ["kernel/room.rs"]);
  }
});
