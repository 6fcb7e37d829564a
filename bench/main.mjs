// Runs Twinstep and its peers side by side, each in a process of its own, interleaved, and keeps each one's best round.

import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildNative, fastestRelease } from "../scripts/build-rust.mjs";
import { ROOT, run } from "../scripts/build-support.mjs";
import { chart } from "./chart.mjs";
import { TICK_SECONDS } from "./scenes.mjs";
import { TARGETS } from "./targets.mjs";

const USAGE = `Usage: npm run bench -- [--level FILE.obj] [--rounds N] [--chart FILE.svg] [--no-build] [WORD...]

Runs the comparisons whose titles hold any WORD, or all of them and then the rooms that one core holds.`;

const { values, positionals: words } = parseArgs({
  allowPositionals: true,
  allowNegative: true,
  options: {
    level: { type: "string" },
    rounds: { type: "string", default: "3" },
    chart: { type: "string" },
    build: { type: "boolean", default: true },
    help: { type: "boolean" },
  },
});
const wanted = (title) => words.length === 0 || words.some((word) => title.toLowerCase().includes(word.toLowerCase()));
const targets = TARGETS.filter(({ title }) => wanted(title));
if (values.chart && words.length > 0) {
  console.error("--chart needs a whole run, with no WORD.");
  process.exit(2);
}
if (values.help || !(values.rounds >= 1) || (targets.length === 0 && !wanted("rooms that one core holds"))) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

const here = join(ROOT, "bench");
const fromUser = (path) => resolve(process.env.INIT_CWD ?? ".", path);
if (!existsSync(join(here, "node_modules"))) run("npm", ["ci"], { cwd: here, shell: process.platform === "win32" });
if (values.build) run(process.execPath, ["scripts/build.mjs"]);
const runs = targets
  .flatMap(({ over, under }) => [over, under])
  .flatMap(([work, who]) => who.map((name) => [name, work]));

/** In one build with the addon. Alone, Rapier would get other symbols, which the profile does not name. */
function buildBare() {
  const build = fastestRelease();
  return buildNative({ ...build, args: [...build.args, "-p", "twinstep-bare"] }, "twinstep-bare");
}

const env = { ...process.env, TWINSTEP_BARE: runs.some(([name]) => name.startsWith("bare")) ? buildBare() : "" };

function measure(name, work) {
  const args = ["--expose-gc", "--no-warnings", join(here, "measure.mjs"), name, work];
  if (values.level) args.push(fromUser(values.level));
  return JSON.parse(execFileSync(process.execPath, args, { env, encoding: "utf8" }).trim().split("\n").at(-1));
}

const best = new Map();
const keyOf = (name, work) => `${work}|${name}`;
for (let round = 1; round <= values.rounds; round++) {
  for (const [key, [name, work]] of new Map(runs.map((pair) => [keyOf(...pair), pair]))) {
    const result = { name, work, ...measure(name, work) };
    console.error(`round ${round}: ${work}, ${name}: ${result.ms.toPrecision(3)} ms`);
    if (!(best.get(key)?.ms <= result.ms)) best.set(key, result);
  }
}

const figure = (value) => (value === undefined ? "" : String(Number(value.toPrecision(3))));
const time = (ms) => (ms < 0.1 ? `${figure(ms * 1000)} µs` : `${figure(ms)} ms`);
const table = (...rows) =>
  console.log(
    `\n${rows
      .toSpliced(
        1,
        0,
        rows[0].map(() => "---"),
      )
      .map((row) => `| ${row.join(" | ")} |`)
      .join("\n")}`,
  );
const fastest = ([work, who]) => who.map((name) => best.get(keyOf(name, work))).sort((a, b) => a.ms - b.ms)[0];

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, best of ${values.rounds} rounds`);
const results = [...best.values()].sort((a, b) => a.work.localeCompare(b.work) || a.ms - b.ms);
table(
  ["Work", "Contender", "Time", "Did", "MiB"],
  ...results.map((r) => [r.work, r.name, time(r.ms), figure(r.did), figure(r.mb)]),
);
table(
  ["Comparison", "Times", "Ratio", "Target"],
  ...targets.map(({ title, over, under, atLeast, atMost }) => {
    const [a, b] = [fastest(over).ms, fastest(under).ms];
    const target = atLeast ? `at least ${atLeast}` : atMost ? `at most ${atMost}` : "";
    return [
      title,
      `${time(a)} / ${time(b)}`,
      figure(a / b),
      target + (a / b < atLeast || a / b > atMost ? ", missed" : ""),
    ];
  }),
);

if (wanted("rooms that one core holds")) {
  // From an estimate, by tenths, to the last count whose 99th percentile fits the tick.
  const budget = TICK_SECONDS * 1000;
  const tried = (count) => measure("twinstep", `${Math.max(1, count)} rooms`);
  let held = tried(Math.floor((50 * budget) / tried(50).p99));
  while (held.p99 > budget && held.did > 1) held = tried(Math.floor(held.did * 0.9));
  for (let next = held; next.p99 <= budget; next = tried(Math.ceil(held.did * 1.1))) held = next;
  const figures = `mean ${time(held.ms)}, p99 ${time(held.p99)}, ${figure(held.mb)} MiB each`;
  console.log(`\nOne core holds ${held.p99 > budget ? "no" : held.did} rooms: ${figures}`);
}

if (values.chart) {
  const bars = (work) => [work, results.filter((r) => r.work === work).map((r) => [r.name, r.ms])];
  writeFileSync(fromUser(values.chart), chart(Object.fromEntries(["pile", "spread"].map(bars))));
}
