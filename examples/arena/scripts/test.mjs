// `npm run test:arena [SUITE...]`: gets a Node and a Redis if need be, builds, checks the types and tests.

import { run } from "../../../scripts/tools/process.mjs";
import { nodeOfVersion, redisServer, tool } from "../../../scripts/tools/programs.mjs";
import { ARENA, isNewEnough, prepare } from "./prepare.mjs";

const SUITES = ["rules", "pace", "servers", "browser"];

try {
  const suites = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
  const unknown = suites.find((name) => !SUITES.includes(name));
  if (unknown) throw new Error(`There is no suite "${unknown}". There are: ${SUITES.join(", ")}.`);

  const node = isNewEnough() ? process.execPath : await nodeOfVersion(22);
  if (!isNewEnough(await run(node, ["-p", "process.versions.node"]))) throw new Error(`${node} is older than 22.18.`);
  const env = {
    ...(suites.includes("servers") && { REDIS_SERVER: await redisServer() }),
    ...(suites.includes("browser") && { CHROMIUM: process.env.CHROMIUM || tool("chromium") }),
  };
  prepare(node);

  const options = { cwd: ARENA, env, seconds: 900, stdio: "inherit" };
  await run(node, ["node_modules/typescript/bin/tsc"], options);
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
