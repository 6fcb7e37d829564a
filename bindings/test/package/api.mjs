// The TypeScript API as one text, and the rule for changing it: only additions.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { DIST, ROOT } from "../../../scripts/tools/support.mjs";

export const RECORD = new URL("declarations.txt", import.meta.url);
/** The first release's record, which never changes. */
export const RELEASE = new URL("frozen/declarations.txt", import.meta.url);

/** Types that the library makes and a program only reads, so they may gain a field that is always there. */
const RETURNED = /^(Stored\w+|SceneChanges|SceneFile|TickOutput|Moved|CharacterReport|Hits?|Reconciliation)$/;

/** Every declaration file in dist/ that the entry point reaches, without comments. */
export function declarations() {
  const files = new Map([["index.d.ts", ""]]);
  for (const name of files.keys()) {
    const text = readFileSync(join(DIST, "types", name), "utf8").replaceAll("\r", "");
    files.set(name, text.replace(/^ *\/\*\*[\s\S]*?\*\/\n/gm, ""));
    for (const [, path] of text.matchAll(/from "(\..*)\.js"/g)) {
      const next = `${posix.join(posix.dirname(name), path)}.d.ts`;
      if (!files.has(next)) files.set(next, "");
    }
  }
  const names = [...files.keys()].sort();
  return names.map((name) => `// ${name}\n${files.get(name)}`).join("\n");
}

function filesOf(record) {
  const parts = record.split(/^\/\/ (\S+\.d\.ts)\n/m).slice(1);
  return new Map(parts.flatMap((name, i) => (i % 2 === 0 ? [[name, parts[i + 1]]] : [])));
}

const DECLARATION = /^export (?:declare )?(?:abstract )?(class|function|const|interface|type) (\w+)(<\w+>)?/gm;
const declaredIn = (text) =>
  [...text.matchAll(DECLARATION)].map(([, kind, name, generic]) => ({ kind, name, generic }));

function exportsOf(files, path) {
  const text = files.get(path);
  const listed = [...text.matchAll(/^export (?:type )?\{ (.*) \} from/gm)].flatMap(([, list]) => list.split(", "));
  const whole = [...text.matchAll(/^export (?:type )?\* from "\.\/(.*)\.js"/gm)].map(([, file]) => `${file}.d.ts`);
  const names = [
    ...declaredIn(text).map(({ name }) => name),
    ...listed.map((name) => name.replace("type ", "")),
    ...whole.flatMap((file) => exportsOf(files, file)),
  ];
  // One name may be exported by two ways.
  return [...new Set(names)];
}

/** Each data type must be assignable to its old self and back, once its additions are set aside. */
function dataChecks(files) {
  const types = [...files].filter(([path]) => path.startsWith("types/")).flatMap(([, text]) => declaredIn(text));
  return types.flatMap(({ name, generic }) => {
    const [before, after] = ["Old", "New"].map((side) => `${side}.${name}${generic ? "<{ a: 1; b?: 2 }>" : ""}`);
    const known = `WithoutAdditions<${after}, ${before}>`;
    const pairs = [
      [before, RETURNED.test(name) ? known : after],
      [known, before],
      // Assignability alone would not notice that an optional field has gone.
      [`DeepRequired<${known}>`, `DeepRequired<${before}>`],
    ];
    return pairs.map(([from, to]) => `(value: ${from}): ${to} => value; // ${name}`);
  });
}

/**
 * Everything else is declared again as `Old_name`, in terms of today's types, and today's must be able to stand in for
 * it. So an addition to one type does not show as a change to every function that uses it.
 */
function signatureChecks(files) {
  const exported = exportsOf(files, "index.d.ts");
  const text = [...files].flatMap(([path, text]) => (path.startsWith("types/") ? [] : [text])).join("");
  const checks = declaredIn(text)
    .filter(({ name }) => exported.includes(name))
    .flatMap(({ kind, name }) => {
      const stands = (from, to) => `(value: ${from}): ${to} => value; // ${name}`;
      const [before, after] = [`Old_${name}`, `New.${name}`];
      if (kind === "function" || kind === "const") return [stands(`typeof ${after}`, `typeof ${before}`)];
      if (kind !== "class") return [stands(after, before), stands(before, after)];
      if (text.includes(`abstract class ${name} `)) return [stands(after, `Strict<${before}>`)];
      return [
        stands(after, `Strict<${before}>`),
        stands(`typeof ${after}`, `Strict<typeof ${before}>`),
        stands(`Arguments<typeof ${before}>`, `Arguments<typeof ${after}>`),
      ];
    });
  const again = text
    .replace(/^(import .*|export .* from .*|\/\/.*| *#private;)$/gm, "")
    .replace(DECLARATION, (all, _, name) => all.replace(new RegExp(`\\b${name}\\b`), `Old_${name}`))
    .replace(/(class \w+ extends) (?!Error)/g, "$1 Old_");
  return [`import type { ${exported.join(", ")} } from "./new/index.js";`, ...again.split("\n"), ...checks];
}

/** How the `current` declarations would break a program that compiled against `recorded`. */
export function breaks(recorded, current) {
  const [before, after] = [filesOf(recorded), filesOf(current)];
  const program = [
    'import type * as Old from "./old/index.js";',
    'import type * as New from "./new/index.js";',
    'import type { Arguments, DeepRequired, Strict, WithoutAdditions } from "./compare.js";',
    `export type { ${exportsOf(before, "character.d.ts").join(", ")} } from "./new/character.js";`,
    ...signatureChecks(before),
    ...dataChecks(before),
  ];
  const files = [
    ...[...before].map(([path, text]) => [join("old", path), text]),
    ...[...after].map(([path, text]) => [join("new", path), text]),
    ["compare.ts", readFileSync(new URL("compare.ts", import.meta.url))],
    ["check.ts", program.join("\n")],
  ];
  const cwd = mkdtempSync(join(tmpdir(), "twinstep-api-"));
  try {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    const tsc = [join(ROOT, "node_modules", "typescript", "bin", "tsc"), "--ignoreConfig", "--noEmit", "--strict"];
    const options = ["--lib", "es2022", "--types", "", "--module", "esnext", "--moduleResolution", "bundler"];
    const { status, stdout, stderr } = spawnSync(process.execPath, [...tsc, ...options, "check.ts"], {
      cwd,
      encoding: "utf8",
    });
    if (status === 0) return [];
    const nameAt = (line) => /\/\/ (\w+)$/.exec(program[line - 1])?.[1] ?? "exports";
    const errors = (stdout + stderr).trim().split(/\n(?=\S)/);
    return errors.map((error) => error.replace(/^check\.ts\((\d+),\d+\)/, (_, line) => nameAt(line)));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
