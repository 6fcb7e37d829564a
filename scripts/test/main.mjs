// `npm test`: sets up, and runs the stages of stages.mjs.

import { parseArgs } from "node:util";
import { run, start } from "../tools/process.mjs";
import { installTools, missingTools, needTools } from "../tools/programs.mjs";
import { obstacle } from "./plan.mjs";
import { BUILDS, STAGES } from "./stages.mjs";

const NOTE = { all: " (with --all)", named: " (only by name)" };
const USAGE = `Usage: npm test -- [--all] [--no-build] [STAGE...]

${Object.entries(STAGES)
  .map(([name, { about, when }]) => `  ${name.padEnd(12)}${about}${NOTE[when] ?? ""}`)
  .join("\n")}

--no-build tests dist/ as it is.`;

function parse() {
  try {
    const flag = { type: "boolean" };
    const options = { all: flag, "no-build": flag, help: { ...flag, short: "h" } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !Object.hasOwn(STAGES, name));
    if (unknown !== undefined) throw new Error(`Unknown stage "${unknown}".`);
    const isChosen = ([name, { when }]) =>
      positionals.includes(name) || (values.all ? when !== "named" : positionals.length === 0 && !when);
    return { help: values.help, build: !values["no-build"], stages: Object.entries(STAGES).filter(isChosen) };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const results = [];
const since = (started) => `${((performance.now() - started) / 1000).toFixed(0).padStart(5)} s`;

/** Runs one row of the summary, and returns whether it passed. */
async function timed(name, action) {
  const started = performance.now();
  const result = { name, passed: true };
  try {
    await action();
  } catch (error) {
    console.error(`\n${name} failed: ${error.message}`);
    result.passed = false;
  }
  results.push({ ...result, time: since(started) });
  return result.passed;
}

/** Whatever fails here fails again, with its message, in the stages that need it. The others still run. */
async function setUp(stages, builds) {
  const packages = async () => {
    if ((await start("npm", ["ls", "--include=dev"]).ended).status === 0) return;
    await run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], { stdio: "inherit" });
  };
  const tools = stages.flatMap((stage) => stage.tools ?? []);
  const toolchains = [...builds, ...stages].flatMap((user) => user.toolchain ?? []);
  for (const step of [packages, () => needTools([...new Set(tools)]), ...toolchains]) {
    try {
      await step();
    } catch (error) {
      console.error(error.message);
    }
  }
}

/** Starts the builds, one after another. Returns a promise for each, of whether it passed. */
function startBuilds(builds) {
  let previous = Promise.resolve();
  return new Map(
    builds.map(([name, build]) => {
      previous = previous.then(() => timed(`build ${name}`, build.run));
      return [name, previous];
    }),
  );
}

async function runStage(name, stage, building) {
  console.log(`\n=== ${name}: ${stage.about}`);
  const awaited = (stage.builds ?? []).filter((build) => building.has(build));
  const unfinished = awaited.filter((build) => !results.some((result) => result.name === `build ${build}`));
  if (unfinished.length > 0) console.log(`Waiting for builds, which take minutes at first: ${unfinished.join(", ")}`);
  const built = await Promise.all(awaited.map((build) => building.get(build)));
  await timed(name, () => {
    if (built.includes(false)) throw new Error(`the ${awaited[built.indexOf(false)]} build failed`);
    needTools(stage.tools ?? []);
    return stage.run();
  });
}

/** Why each stage that this machine cannot run is left out, by its name. */
async function obstaclesTo(stages) {
  const machine = (lacks) => ({ platform: process.platform, arch: process.arch, lacks });
  const fitting = stages.filter(
    ([, stage]) =>
      !obstacle(
        stage,
        machine(() => []),
      ),
  );
  // Tools that can be installed are no obstacle. A stage whose tools could not be is reported later, either way.
  await installTools(fitting.flatMap(([, stage]) => stage.tools ?? [])).catch((error) => console.error(error.message));
  return new Map(
    stages.map(([name, stage]) => [name, obstacle(stage, machine(missingTools))]).filter(([, why]) => why),
  );
}

const { help, build, stages: chosen } = parse();
if (help) {
  console.log(USAGE);
} else {
  const started = performance.now();
  const leftOut = await obstaclesTo(chosen);
  const stages = chosen.filter(([name]) => !leftOut.has(name));
  const builds = Object.entries(BUILDS).filter(([name]) => build && stages.some(([, s]) => s.builds?.includes(name)));
  await setUp(...[stages, builds].map((entries) => entries.map(([, value]) => value)));
  const building = startBuilds(builds);
  for (const [name, stage] of stages) await runStage(name, stage, building);

  console.log();
  for (const { name, time, passed } of results) console.log(`${name.padEnd(14)}${time}  ${passed ? "ok" : "FAILED"}`);
  for (const [name, why] of leftOut) console.log(`${name.padEnd(23)}left out: ${why}`);
  console.log(`${"in all".padEnd(14)}${since(started)}`);
  const failed = results.filter(({ passed }) => !passed).length;
  const skipped = leftOut.size > 0 ? `, ${leftOut.size} skipped` : "";
  console.log(`builds and stages: ${results.length - failed} passed, ${failed} failed${skipped}`);
  process.exitCode = failed > 0 || results.length === 0 ? 1 : 0;
}
