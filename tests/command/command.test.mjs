// `npx twinstep`. The commands' own logic is tested natively, in tests/persist/cli.rs; this is about their host.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Kernel, Replay } from "twinstep";
import { loadGltf } from "twinstep/gltf";
import { ROOT } from "../../scripts/tools/support.mjs";
import { sample } from "../gltf/sample.mjs";
import { scratch } from "../support/scratch.mjs";
import { COMMAND } from "../support/viewer.mjs";
import { PLAYED, SCENE_FILE, withWrongHash } from "./support.mjs";

const TEXT = JSON.stringify(SCENE_FILE);
const LIMITS = { encoding: "utf8", timeout: 300_000, maxBuffer: 2 ** 28 };

function folderWith(files) {
  const cwd = scratch({ "a.json": TEXT, ...files });
  function run(line, exitCode, input) {
    const words = Array.isArray(line) ? line : line.split(" ");
    const done = spawnSync(process.execPath, [COMMAND, ...words], { cwd, input, ...LIMITS });
    assert.equal(done.status, exitCode, `${line}: ${done.stdout}${done.stderr}`);
    return done;
  }
  const json = (line, exitCode = 0, input = undefined) => JSON.parse(run(`${line} --json`, exitCode, input).stdout);
  return { cwd, run, json, read: (name) => readFileSync(join(cwd, name)) };
}

test("run, replay, diff and inspect reach the library's hashes, and write files that it reads", () => {
  const { run, json, read } = folderWith({ "wrong.rec": withWrongHash(7) });
  const { stdout, stderr } = run("run a.json --record a.rec --scene last.json", 0);
  assert.match(stdout, new RegExp(`^ran 70 ticks to tick 70: .*\nhash ${PLAYED.hashes[70]}\n$`));
  assert.match(stderr, /^warning: tick 20, [^\r]*\n$/);
  assert.equal(new Replay(read("a.rec")).lastTick, 70);
  assert.equal(json("replay a.rec --until 30 --save 30.save").verified, true);
  assert.equal(Kernel.load(read("30.save")).stateHash(), PLAYED.hashes[30]);
  assert.equal(json("inspect last.json").hash, PLAYED.hashes[70]);
  assert.equal(json("diff a.json a.rec").same, true);
  assert.equal(json("replay wrong.rec", 1).wrongTick, 7);
  const changed = json("diff a.json -", 1, TEXT.replace("[4,1,4]", "[4,1.5,4]"));
  assert.deepEqual([changed.entity, changed.field], ["crate", "transform.position.y"]);
});

test("a golden scene ends on its recorded hash", () => {
  const hash = /^hash (\w+)$/m.exec(readFileSync(join(ROOT, "golden", "hinges.expected"), "utf8"))[1];
  assert.equal(
    folderWith({ "b.json": readFileSync(join(ROOT, "golden", "hinges.json")) }).json("run b.json").hash,
    hash,
  );
});

test("it has the package's version, and explains wrong arguments", () => {
  const { run } = folderWith();
  assert.equal(
    run("--version", 0).stdout,
    `twinstep ${JSON.parse(readFileSync(join(ROOT, "package.json"))).version}\n`,
  );
  assert.match(run("--help", 0).stdout, /^ +run .*^ +replay .*^ +diff .*^ +inspect .*^ +import .*^ +view /ms);
  assert.match(run("replya a.rec", 2).stderr, /similar subcommand.*'replay'/);
  assert.match(run("view --port 70000", 2).stderr, /70000 is not in 0\.\.=65535/);
  assert.match(run([], 2).stderr, /Usage: twinstep/);
});

test("files are named in errors, never replace the input, and are written through links", () => {
  const { cwd, run, json, read } = folderWith({
    "é 1.json": TEXT,
    "target.save": "",
    "level.GLTF": sample().gltf(),
    "b.glb": sample().glb(),
  });
  const message = "No such file or directory (os error 2)";
  assert.deepEqual(json("run none.json", 2), { error: { file: "none.json", code: "io", path: "", message } });
  assert.match(run("run a.json --save none/b.save", 2).stderr, /^error: none\/b\.save: No such file/);
  assert.match(run("run a.json --scene ./a.json", 2).stderr, /also the input/);
  assert.match(run("run a.json --save .", 2).stderr, /needs the name of a file/);
  for (const name of ["level.GLTF", "b.glb"])
    assert.match(run(`run ${name}`, 2).stderr, /a glTF file; `npx twinstep import/);
  symlinkSync("target.save", join(cwd, "link.save"));
  run(["run", "é 1.json", "--save", "link.save", "--scene", "ü 2.json"], 0);
  assert.ok(lstatSync(join(cwd, "link.save")).isSymbolicLink());
  assert.equal(Kernel.load(read("target.save")).stateHash(), new Kernel(JSON.parse(read("ü 2.json"))).stateHash());
  assert.deepEqual(
    readdirSync(cwd).filter((name) => name.endsWith(".tmp")),
    [],
  );
});

test("a reader that leaves early is no failure, and the files are still written", () => {
  const { cwd, read } = folderWith();
  const line = '{ "$0" "$1" run a.json --ticks 600 --trace --json --save a.save; echo $? >code; } | head -c 1';
  spawnSync("sh", ["-c", line, process.execPath, COMMAND], { cwd, ...LIMITS });
  assert.deepEqual([String(read("code")), Kernel.load(read("a.save")).tick], ["0\n", 670]);
});

test("import writes the loader's scene, to a file or into a pipe", async () => {
  const { run, json, read } = folderWith({ "level.gltf": sample().gltf("level.bin"), "level.bin": sample().binary });
  const { scene, warnings } = await loadGltf(sample().glb());
  const hash = new Kernel(scene).stateHash();
  assert.deepEqual(json("import level.gltf --scene level.json"), { entities: scene.entities.length, hash, warnings });
  assert.deepEqual(JSON.parse(read("level.json")), scene);
  const { stdout, stderr } = run("import level.gltf", 0);
  assert.equal(stderr, warnings.map((warning) => `warning: ${warning}\n`).join(""));
  assert.match(stderr, /"prop": its capsule is tapered/);
  assert.equal(json("inspect -", 0, stdout).hash, hash);
});

test("import replaces a scene, and never a model's buffer", () => {
  const { run, read } = folderWith({ "level.glb": sample().glb(), "level.bin": "\0\0@?" });
  assert.match(run("import level.glb --scene level.bin", 2).stderr, /^error: level\.bin: this file is no scene/);
  assert.equal(String(read("level.bin")), "\0\0@?");
  run("import level.glb --scene a.json", 0);
  assert.notEqual(String(read("a.json")), TEXT);
});

test("import and view refuse what they cannot use, and write nothing", () => {
  const { cwd, run, json } = folderWith({ "cut.glb": sample().glb().subarray(0, 100), "level.glb": sample().glb() });
  assert.match(run("import cut.glb --scene b.json", 2).stderr, /^error: cut\.glb: the GLB is cut short.*\n$/);
  assert.deepEqual(Object.values(json("import a.json", 2).error).slice(0, 3), ["a.json", "invalid_argument", "asset"]);
  assert.match(run("import level.glb --scene level.glb", 2).stderr, /also the input/);
  assert.match(run("view none.glb --no-open", 2).stderr, /^error: none\.glb: No such file/);
  assert.deepEqual(readdirSync(cwd).sort(), ["a.json", "cut.glb", "level.glb"]);
});
