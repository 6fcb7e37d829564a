// `npm run bench`: picks the comparisons, has `measure.mjs` take each measurement, and prints the results.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { LevelError } from "../examples/room/level.mjs";
import { ROOT } from "../scripts/tools/support.mjs";
import { chart } from "./chart.mjs";
import { CHARTED, COMPARISONS, MEMORY, NATIVE, PEERS, WASM } from "./comparisons.mjs";
import { comparisonRow, figure, headlineRows, median, printTable, time, timeRows } from "./report.mjs";
import { crowdScene, TICK_SECONDS } from "./scenes.mjs";
import { setUp } from "./setup.mjs";

const [MEMORY_TITLE, CAPACITY_TITLE] = ["Memory of each contender", "Rooms that one core holds"];
const TITLES = [...COMPARISONS.map(({ title }) => title), MEMORY_TITLE, CAPACITY_TITLE];
const USAGE = `Usage: npm run bench -- [OPTION...] [WORD...]

Runs the measurements whose titles hold any WORD, or all of them. "headline" gives the table against the peers.

  --level FILE.obj   the level, in metres with y up; without it, the example's yard cut into 10,240 triangles
  --scale N          the metres in a unit of that file; 1 by default
  --shape-inertia    gives the props of level and room the inertia of their shapes, in every engine
  --rounds N         how many rounds each median is taken from; 5 by default
  --chart FILE.svg   draws the headline ticks
  --no-build         measures dist/ as it is, and skips what is not built

${TITLES.map((title) => `  ${title}`).join("\n")}`;

/** The last two make V8 optimise all WebAssembly as it loads. Without them a peer is timed on unoptimised code. */
const NODE_FLAGS = ["--expose-gc", "--no-warnings", "--no-liftoff", "--no-wasm-lazy-compilation"];

function parse() {
  const options = {
    level: { type: "string" },
    scale: { type: "string", default: "1" },
    "shape-inertia": { type: "boolean" },
    rounds: { type: "string", default: "5" },
    chart: { type: "string" },
    build: { type: "boolean", default: true },
    help: { type: "boolean" },
  };
  try {
    return parseArgs({ options, allowPositionals: true, allowNegative: true });
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const { values, positionals: words } = parse();
const rounds = Number(values.rounds);
const wanted = (title) => words.length === 0 || words.some((word) => title.toLowerCase().includes(word.toLowerCase()));
if (values.help || !(Number.isInteger(rounds) && rounds >= 1 && values.scale > 0) || !TITLES.some(wanted)) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

const entriesOf = (sides) => sides.flatMap(([work, names]) => names.map((name) => ({ work, name })));
const sidesOf = ({ over, under }) => [over, under];
const worksOf = (comparison) => [...new Set(sidesOf(comparison).map(([work]) => work))].sort().join(" and ");
const namesOf = (sides) => sides.flatMap(([, names]) => names);

const chosen = COMPARISONS.filter(({ title }) => wanted(title));
if (values.chart && !CHARTED.every((work) => chosen.map(worksOf).includes(work))) {
  console.error(`--chart needs the ticks of ${CHARTED.join(", ")}. Give the WORD "headline", or none.`);
  process.exit(2);
}

process.env.TWINSTEP_BENCH_SCALE = values.scale;
process.env.TWINSTEP_BENCH_INERTIA = values["shape-inertia"] ? "shape" : "mass";
const here = join(ROOT, "bench");
const fromUser = (path) => resolve(process.env.INIT_CWD ?? ".", path);
const levelPath = values.level && fromUser(values.level);
try {
  if (levelPath) crowdScene(levelPath);
} catch (error) {
  if (!(error instanceof LevelError)) throw error;
  console.error(`${values.level}: ${error.message}`);
  process.exit(2);
}

const memorySides = wanted(MEMORY_TITLE) ? MEMORY : [];
const { barePath, cPath, isReady } = setUp(namesOf([...chosen.flatMap(sidesOf), ...memorySides]), values.build);

function measure(kind, options) {
  const all = JSON.stringify({ ...options, barePath, cPath, levelPath });
  const args = [...NODE_FLAGS, join(here, "measure.mjs"), kind, all];
  const output = execFileSync(process.execPath, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  return JSON.parse(output.trim().split("\n").at(-1));
}

// Comparisons of the same works share a process, so that a contender that is in several of them runs once.
const comparisons = chosen.filter((comparison) => namesOf(sidesOf(comparison)).every(isReady));
const results = new Map();
for (const works of new Set(comparisons.map(worksOf))) {
  const listed = entriesOf(comparisons.filter((comparison) => worksOf(comparison) === works).flatMap(sidesOf));
  const entries = [...new Map(listed.map((entry) => [`${entry.work}|${entry.name}`, entry])).values()];
  results.set(works, measure("times", { entries, rounds }));
}

const machine = `${cpus().length} × ${cpus()[0].model}, Node ${process.version}`;
console.log(`${machine}, in ${values.level ?? "the built-in level"}, median of ${rounds} rounds`);
printTable(["Work", "Contender", "Time", "Did"], [...results.values()].flatMap(timeRows));
printTable(
  ["Comparison", "Times", "Ratio", "Its range over the rounds"],
  comparisons.map((comparison) => comparisonRow(comparison, results.get(worksOf(comparison)))),
);

const headlines = comparisons.filter(({ title }) => title.startsWith("Headline"));
const isInTable = (name) => (work) => headlines.some(({ under }) => under[0] === work && under[1].includes(name));
const ours = [...NATIVE, ...WASM].filter((name) => Object.keys(PEERS).every(isInTable(name)));
if (ours.length > 0) printTable(["Milliseconds a tick", ...Object.keys(PEERS)], headlineRows(PEERS, ours, results));

if (values.chart) {
  const isDrawn = (work) => (result) => [...NATIVE, ...WASM, ...PEERS[work]].includes(result.name);
  const bars = (work) => [
    work,
    results
      .get(work)
      .filter(isDrawn(work))
      .map(({ name, rounds }) => [name, median(rounds)]),
  ];
  writeFileSync(fromUser(values.chart), chart(Object.fromEntries(CHARTED.map(bars))));
}

printTable(
  ["Work", "Contender", "MiB"],
  entriesOf(memorySides)
    .filter(({ name }) => isReady(name))
    .map((entry) => [entry.work, entry.name, figure(measure("memory", entry))]),
);

if (wanted(CAPACITY_TITLE)) {
  // From an estimate, by tenths, to the last count whose 99th percentile fits the tick.
  const budget = TICK_SECONDS * 1000;
  const tried = (count) => measure("load", { count: Math.max(1, count) });
  let held = tried(Math.floor((50 * budget) / tried(50).p99));
  while (held.p99 > budget && held.count > 1) held = tried(Math.floor(held.count * 0.9));
  for (let next = held; next.p99 <= budget; next = tried(Math.ceil(held.count * 1.1))) held = next;
  const figures = `mean ${time(held.ms)}, p99 ${time(held.p99)}, ${figure(held.mb)} MiB each`;
  console.log(`\nOne core holds ${held.p99 > budget ? "no" : held.count} quiet rooms: ${figures}`);
}
