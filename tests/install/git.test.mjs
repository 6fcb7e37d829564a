import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { UNOPTIMISED } from "../../scripts/test/library.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { TARGET } from "../../scripts/tools/support.mjs";
import { copyOfSource } from "../support/checkout.mjs";
import { assertPlays, install } from "./support.mjs";

test("installed from a git URL, it builds itself and runs a room", async () => {
  const repository = await copyOfSource();
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "--all"], ["commit", "--no-verify", "-m", "The source"]]) {
    await run("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd: repository });
  }
  // Quicker than even the last step of a release build, and the dependencies stay compiled for the next run.
  const env = { ...UNOPTIMISED, CARGO_TARGET_DIR: join(TARGET, "git-install"), TWINSTEP_BUILD: "--dev addon" };
  const project = await install(`git+${pathToFileURL(repository)}`, env, 1500);
  for (const program of ["import.mjs", "require.cjs", "workers.mjs"]) await assertPlays(project, [program], "native");
});
