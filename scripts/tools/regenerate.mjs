// Writes every generated file again. A test fails for each one that is stale, so `npm test` is the check.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as api from "../../bindings/test/package/api.mjs";
import * as abi from "../../tests/c/abi.mjs";
import { buildTypeScript } from "../build/typescript.mjs";
import { generateCpp } from "../c/cpp/main.mjs";
import { generateHeader } from "../c/header.mjs";
import { headerPath } from "../c/support.mjs";
import { BuildError, publish, ROOT, run } from "./support.mjs";
import { toolchain } from "./toolchain.mjs";

function refuseBreaks(what, breaks) {
  if (breaks.length > 0)
    throw new BuildError(`The ${what} may only grow, and this would break it:\n${breaks.join("\n")}`);
}

const STEPS = {
  rust: {
    about: "the schema, the component reference, and TypeScript's types, layouts, presets and table of calls",
    run() {
      const { cargo, env } = toolchain();
      // The same selection as `npm test`, so that the two share what is compiled.
      const args = ["test", "--locked", "--workspace", "--exclude=twinstep-node", "--features=twinstep/mint"];
      run(cargo, [...args, "--lib", "--quiet", "codegen::"], { env: { ...process.env, ...env, TWINSTEP_RECORD: "1" } });
    },
  },
  api: {
    about: "the record of the TypeScript API",
    async run() {
      await buildTypeScript();
      const current = api.declarations();
      for (const record of [api.RELEASE, api.RECORD]) {
        refuseBreaks("TypeScript API", api.breaks(readFileSync(record, "utf8"), current));
      }
      publish(fileURLToPath(api.RECORD), current);
    },
  },
  c: {
    about: "the C header, the C++ headers that follow from it, and the record of its ABI",
    run() {
      const [header, record] = [generateHeader(), join(ROOT, "tests", "c", "abi.txt")];
      const folder = mkdtempSync(join(tmpdir(), "twinstep-abi-"));
      try {
        const current = abi.describe(header, process.env.CC ?? "cc", folder);
        refuseBreaks("C ABI", abi.breaks(readFileSync(record, "utf8").trim().split("\n"), current));
        publish(headerPath, header);
        for (const [path, text] of Object.entries(generateCpp(header))) publish(join(ROOT, "include", path), text);
        publish(record, `${current.join("\n")}\n`);
      } finally {
        rmSync(folder, { recursive: true, force: true });
      }
    },
  },
};

try {
  const chosen = process.argv.slice(2);
  if (!chosen.every((name) => Object.hasOwn(STEPS, name))) {
    const lines = Object.entries(STEPS).map(([name, { about }]) => `  ${name.padEnd(6)}${about}`);
    throw new BuildError(`Usage: npm run regenerate -- [STEP...]\n\n${lines.join("\n")}`);
  }
  for (const [name, step] of Object.entries(STEPS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    console.error(`Writing ${step.about}`);
    await step.run();
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
