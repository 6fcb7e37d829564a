// Compiles and runs every code sample of README.md and docs/.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { library } from "../../scripts/test/library.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { ROOT } from "../../scripts/tools/support.mjs";
import { scratch } from "../support/scratch.mjs";
import { programsOf } from "./samples.mjs";

const MODULES = join(ROOT, "node_modules");
const TSCONFIG = JSON.stringify({
  compilerOptions: {
    module: "nodenext",
    target: "es2022",
    lib: ["es2023", "esnext.disposable", "dom"],
    types: ["node"],
    strict: true,
    skipLibCheck: true,
  },
});

/** A project with these files, in which the package and the checkout's development dependencies can be imported. */
function nodeProject(files) {
  const folder = scratch(files);
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules", "twinstep"));
  for (const name of readdirSync(MODULES)) symlinkSync(join(MODULES, name), join(folder, "node_modules", name));
  return folder;
}

let debugBuild;
async function link(kind, name, code, flags) {
  debugBuild ??= library("debug");
  const folder = scratch({ [name]: code });
  return [await (await debugBuild)[kind](join(folder, name), join(folder, "sample"), flags), []];
}

const withMain = (code) =>
  /\bfn main\(/.test(code) ? code : `fn main() -> Result<(), Box<dyn std::error::Error>> {\n${code}Ok(())\n}\n`;

/** Each compiles a program, and gives the command and the arguments that run it. */
const COMPILERS = {
  async js(code) {
    const name = /\brequire\(/.test(code) ? "sample.cjs" : "sample.mjs";
    const path = join(nodeProject({ [name]: code }), name);
    await run(process.execPath, ["--check", path]);
    return [process.execPath, [path]];
  },
  async ts(code) {
    const cwd = nodeProject({ "sample.mts": code, "tsconfig.json": TSCONFIG });
    await run(process.execPath, [join(MODULES, "typescript", "bin", "tsc")], { cwd });
    return [process.execPath, [join(cwd, "sample.mjs")]];
  },
  c: (code) => link("c", "sample.c", code),
  cpp: (code) => link("c", "sample.cpp", code),
  rust: (code) => link("rust", "sample.rs", withMain(code), ["-Aunused"]),
};

async function check({ language, code, runs, outputs }) {
  const [command, args] = await COMPILERS[language](code);
  if (!runs) return;
  const printed = await run(command, args, { cwd: scratch() });
  for (const output of outputs)
    assert.ok(`\n${printed}`.includes(`\n${output}`), `it printed\n${printed}not\n${output}`);
}

const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];
for (const page of pages.filter((name) => name.endsWith(".md"))) {
  test(page, async (t) => {
    for (const program of programsOf(readFileSync(join(ROOT, page), "utf8"))) {
      await t.test(`${page}:${program.line} (${program.language})`, () => check(program));
    }
  });
}

const fenced = (...blocks) => blocks.map(([info, code]) => `\`\`\`${info}\n${code}\n\`\`\`\n`).join("\nText.\n\n");

test("samples are joined, skipped or only compiled as their marks say", () => {
  const page = fenced(
    ["js", "a"],
    ["sh", "b"],
    ["js fragment", "c"],
    ["js continued", "d"],
    ["js continued no-run", "e"],
  );
  const found = programsOf(page).map(({ code, runs }) => [code, runs]);
  assert.deepEqual(found, [
    ["a\nd\n", true],
    ["a\nd\ne\n", false],
  ]);
  assert.throws(() => programsOf(fenced(["ts fragmnet", ""])), /"fragmnet" is not one of/);
});

test("a sample fails when it does not compile, throws or prints something else", async () => {
  const checkPage = (...blocks) => check(programsOf(fenced(...blocks))[0]);
  await assert.rejects(checkPage(["ts no-run", 'import { Kernle } from "twinstep";']), /Kernle/);
  await assert.rejects(checkPage(["js", 'throw new Error("broken");']), /Error: broken/);
  await assert.rejects(checkPage(["js", "console.log(11);"], ["text output", "1"]), /it printed\n11/);
  await assert.rejects(checkPage(["c", "int main(void) { return 3; }"]), /exit code 3/);
  await assert.rejects(checkPage(["rust", 'twinstep::SceneFile::parse(b"{")?;']), /exit code 1[\s\S]*Error: /);
});
