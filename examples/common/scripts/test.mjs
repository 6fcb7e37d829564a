// `npm run test:GAME [SUITE...]`: gets the programs that the suites need, builds, checks the types and tests.

import { join } from "node:path";
import { run } from "../../../scripts/tools/process.mjs";
import { nodeOfVersion, redisServer, tool } from "../../../scripts/tools/programs.mjs";
import { EXAMPLES, isNewEnough, PACKAGES, prepare } from "./prepare.mjs";

const PROGRAMS = {
  CHROMIUM: () => tool("chromium"),
  INITDB: () => tool("initdb"),
  REDIS_SERVER: redisServer,
};

/** Each game's suites, with the programs that they start. */
const GAMES = {
  arena: {
    rules: [],
    combat: [],
    rooms: [],
    pace: [],
    servers: ["REDIS_SERVER"],
    postgres: ["INITDB", "REDIS_SERVER"],
    browser: ["CHROMIUM"],
  },
  football: { rules: [], browser: ["CHROMIUM"] },
};

try {
  const [game, ...named] = process.argv.slice(2);
  const all = Object.keys(GAMES[game]);
  const suites = named.length > 0 ? named : all;
  const unknown = suites.find((name) => !all.includes(name));
  if (unknown) throw new Error(`There is no suite "${unknown}". There are: ${all.join(", ")}.`);

  const node = isNewEnough() ? process.execPath : await nodeOfVersion(22);
  if (!isNewEnough(await run(node, ["-p", "process.versions.node"]))) throw new Error(`${node} is older than 22.18.`);
  const env = {};
  for (const name of suites.flatMap((suite) => GAMES[game][suite]))
    env[name] = process.env[name] || (await PROGRAMS[name]());
  prepare(node, game);

  const options = { cwd: join(EXAMPLES, game), env, seconds: 1500, stdio: "inherit" };
  await run(node, [join(PACKAGES, "typescript/bin/tsc"), "--project", EXAMPLES], options);
  const flags = [
    "--disable-warning=ExperimentalWarning",
    "--test-reporter=spec",
    "--test-concurrency=2",
    "--test-force-exit",
  ];
  await run(node, ["--test", ...flags, ...suites.map((name) => `test/${name}.test.ts`)], options);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
