// Every target ends the golden corpus on its recorded hashes, from the start and from every target's saves.
//
// TWINSTEP_TARGETS=addon,firefox chooses some of the targets.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as twinstep from "twinstep";
import { library } from "../../scripts/test/library.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { tool } from "../../scripts/tools/programs.mjs";
import { ROOT } from "../../scripts/tools/support.mjs";
import { scratch } from "../support/scratch.mjs";
import { play, stepsOf, takeStep } from "./play.mjs";
import { TARGETS, USUAL_TARGETS } from "./targets.mjs";

const chosen = process.env.TWINSTEP_TARGETS?.split(",") ?? Object.keys(USUAL_TARGETS);
for (const name of chosen) assert.ok(Object.hasOwn(TARGETS, name), `${name} is not one of ${Object.keys(TARGETS)}`);

/** How many steps lead up to and through the one in which most contacts start, or half of them when none does. */
function heaviestImpact(path) {
  const file = twinstep.parseSceneFile(readFileSync(path));
  const kernel = new twinstep.Kernel(file.scene);
  const impacts = stepsOf(file).map((step) => {
    const { events } = takeStep(kernel, step);
    return step.abort ? 0 : events.filter(({ type }) => type === "contactStart").length;
  });
  // What touches in the first step was placed so, and the last leaves nothing to continue.
  const inner = impacts.slice(1, -1);
  const most = Math.max(0, ...inner);
  return most > 0 ? inner.indexOf(most) + 2 : impacts.length >> 1;
}

const GOLDEN = join(ROOT, "golden");
const corpus = readdirSync(GOLDEN)
  .flatMap((file) => /^(.*)\.expected$/.exec(file)?.[1] ?? [])
  .map((name) => {
    const path = join(GOLDEN, `${name}.json`);
    const hash = /^hash ([0-9a-f]{64})\s*$/m.exec(readFileSync(join(GOLDEN, `${name}.expected`), "utf8"))[1];
    return { name, path, hash, split: heaviestImpact(path) };
  });
assert.ok(corpus.length > 0, "the corpus is empty");

function assertHashes(jobs, hashes) {
  const wrong = jobs.filter(({ hash }, i) => hashes[i] !== hash);
  assert.deepEqual(
    wrong.map(({ name, makers }) => (makers ? `${name}, saved by ${makers.join(", ")}` : name)),
    [],
  );
}

const players = new Map();
/** The jobs that continue from a save: one for all the targets that made the same bytes. */
const handovers = [];

for (const target of chosen) {
  test(`${target} ends all ${corpus.length} scenes on their recorded hashes`, async () => {
    players.set(target, await TARGETS[target]());
    const results = await players.get(target)(corpus);
    assertHashes(
      corpus,
      results.map(({ hash }) => hash),
    );
    for (const [i, { save }] of results.entries()) {
      const same = handovers.find((job) => job.name === corpus[i].name && job.save.equals(save));
      if (same) same.makers.push(target);
      else handovers.push({ ...corpus[i], save, makers: [target] });
    }
  });
}

for (const target of chosen) {
  test(`${target} continues every target's saves from mid-impact, bit for bit`, async (t) => {
    assert.equal(handovers.flatMap(({ makers }) => makers).length, corpus.length * chosen.length, "a save is missing");
    t.diagnostic(`${handovers.length} distinct saves`);
    const results = await players.get(target)(handovers);
    assertHashes(
      handovers,
      results.map(({ hash }) => hash),
    );
  });
}

test("the saves do depend on the solver's state: many end elsewhere when rebuilt from their scene", (t) => {
  const differing = corpus.filter(({ name, path, split, hash }) => {
    const { save } = handovers.find((job) => job.name === name);
    return play(twinstep, { scene: readFileSync(path), split, save, mode: "scene" }).hash !== hash;
  });
  t.diagnostic(`${differing.length} of ${corpus.length}`);
  assert.ok(differing.length >= 5);
});

if (chosen.includes("aarch64")) {
  test("C on aarch64 ends on the recorded hashes under flush-to-zero and rounding up", async () => {
    const source = join(ROOT, "tests", "c", "corpus.c");
    const program = await (await library("aarch64")).c(source, join(scratch(), "corpus"));
    const args = [program, "--unusual-floats", ...corpus.map(({ path }) => path)];
    const [arithmetic, ...lines] = (await run(tool("qemu-aarch64"), args, { seconds: 900 })).split("\n");
    assert.match(arithmetic, /denormal 0 /);
    assertHashes(
      corpus,
      lines.map((line) => line.replace("hash ", "")),
    );
  });
}
