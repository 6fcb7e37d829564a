// The declarations are part of the API. After a change that breaks nobody, record them again:
//
//   TWINSTEP_RECORD=1 node --test bindings/test/package/types.test.mjs

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import test from "node:test";
import { ROOT } from "../support.mjs";

const RECORD = new URL("declarations.txt", import.meta.url);

/** Every declaration file that the entry point reaches, without comments. */
function declarations() {
  const files = new Map([["index.d.ts", ""]]);
  for (const name of files.keys()) {
    const text = readFileSync(join(ROOT, "dist", "types", name), "utf8").replaceAll("\r", "");
    files.set(name, text.replace(/^ *\/\*\*[\s\S]*?\*\/\n/gm, ""));
    for (const [, path] of text.matchAll(/from "(\..*)\.js"/g)) {
      const next = `${posix.join(posix.dirname(name), path)}.d.ts`;
      if (!files.has(next)) files.set(next, "");
    }
  }
  const names = [...files.keys()].sort();
  return names.map((name) => `// ${name}\n${files.get(name)}`).join("\n");
}

test("the declarations match their record", () => {
  if (process.env.TWINSTEP_RECORD) writeFileSync(RECORD, declarations());
  assert.equal(declarations(), readFileSync(RECORD, "utf8"));
});

for (const [module, resolution, files] of [
  ["node16", "node16", ["usage.mts", "usage.cts"]],
  ["esnext", "bundler", ["usage.mts"]],
]) {
  test(`a program type-checks under ${resolution}, with neither Node's types nor the DOM's`, () => {
    const tsc = [join(ROOT, "node_modules", "typescript", "bin", "tsc"), "--ignoreConfig", "--noEmit", "--strict"];
    const options = ["--lib", "es2022", "--types", "", "--module", module, "--moduleResolution", resolution];
    const cwd = new URL(".", import.meta.url);
    const { status, stdout } = spawnSync(process.execPath, [...tsc, ...options, ...files], { cwd, encoding: "utf8" });
    assert.equal(status, 0, stdout);
  });
}
