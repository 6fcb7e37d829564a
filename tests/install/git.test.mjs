import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { repositoryOfSource } from "../support/checkout.mjs";
import { assertPlays, GIT_BUILD, install } from "./support.mjs";

test("installed from a git URL, it builds itself and runs a room", async () => {
  const project = await install(`git+${pathToFileURL(await repositoryOfSource())}`, GIT_BUILD, 1500);
  for (const program of ["import.mjs", "require.cjs", "workers.mjs"]) await assertPlays(project, [program], "native");
});
