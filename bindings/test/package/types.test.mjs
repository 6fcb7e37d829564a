import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { ROOT } from "../../../scripts/tools/support.mjs";
import { breaks, declarations, RECORD, RELEASE } from "./api.mjs";

const release = readFileSync(RELEASE, "utf8");

test("the declarations match their record", () => {
  assert.ok(declarations() === readFileSync(RECORD, "utf8"), "The record is stale. Run `npm run regenerate`.");
});

test("what compiled against the first release still compiles", () => {
  assert.deepEqual(breaks(release, declarations()), []);
});

/** The names that are reported as broken after these edits to the first release's declarations. */
function brokenBy(edits) {
  let text = release;
  for (const [from, to] of edits) {
    assert.ok(text.includes(from), from);
    text = text.replace(from, to);
  }
  return [...new Set(breaks(release, text).map((error) => error.split(":")[0]))];
}

test("that comparison catches each kind of break", () => {
  const cases = {
    Motor: ["    maxForce?: number;\n", ""],
    Filter: ["atTick?: number;", "atTick?: number;\n    team: number;"],
    Epoch: ["key: string;", "key?: string;"],
    Hit: ["distance: number;", "distance: number | null;"],
    Joint: [' | "rope"', ""],
    Moved: ["positions: Float64Array;", "positions: Float32Array;"],
    Scene: ["entities?: readonly Entity[];", "entities?: Entity[];"],
    Kernel: ["prepare(tick: number, input?: TickInput)", "prepare(tick: 1 | 2, input?: TickInput)"],
    KernelView: ["    stateHash(): string;\n", ""],
    Replay: ["constructor(recording: Uint8Array | ArrayBuffer", "constructor(recording: Uint8Array"],
    bodyFingerprint: ["(entity: Entity): string;", "(entity: Entity): number;"],
    exports: ["export { backendKind, init }", "export { init }"],
  };
  for (const [name, edit] of Object.entries(cases)) assert.ok(brokenBy([edit]).includes(name), name);
});

test("that comparison allows additions", () => {
  const additions = [
    ["maxForce?: number;", "maxForce?: number;\n    maxSpeed?: number;"],
    ["mass?: number;", "mass?: number;\n    density?: number;"],
    ["epochRestarted: boolean;", "epochRestarted: boolean;\n    asleep: Id[];"],
    ['export type Shape = "box"', 'export type Shape = "cone" | { type: "hull"; points: number[] } | "box"'],
    ["commit(): void;", "commit(): void;\n    wake(): void;"],
    ["abort(): void;", "abort(reason?: string): void;"],
  ];
  assert.deepEqual(brokenBy(additions), []);
});

for (const [module, resolution, files] of [
  ["node16", "node16", ["usage.mts", "usage.cts"]],
  ["esnext", "bundler", ["usage.mts"]],
]) {
  test(`a program type-checks under ${resolution}, with neither Node's types nor the DOM's`, () => {
    const tsc = [join(ROOT, "node_modules", "typescript", "bin", "tsc"), "--ignoreConfig", "--noEmit", "--strict"];
    const options = ["--lib", "es2022", "--types", "", "--module", module, "--moduleResolution", resolution];
    const cwd = new URL(".", import.meta.url);
    const { status, stdout } = spawnSync(process.execPath, [...tsc, ...options, ...files], { cwd, encoding: "utf8" });
    assert.equal(status, 0, stdout);
  });
}
