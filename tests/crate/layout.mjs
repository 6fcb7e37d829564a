// Reads which of a crate's files use which, following re-exports to the file that defines a name.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

/** The files with this ending, by their paths from `folder`. */
export function readSources(folder, ending = ".rs") {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(ending));
  return new Map(paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]));
}

/** The text without comments, strings and unit tests. */
export const codeOf = (text) =>
  text.replace(/'\\?"'|\/\/.*|"(?:\\.|[^"\\])*"/g, "").replace(/#\[cfg\(test\)\]\s*mod \w+ \{[\s\S]*/, "");

/** `a::{b, c::{d, e}}` as the paths that it stands for. */
function expand(tree) {
  const group = /([\w:]+::)\{([^{}]*)\}/;
  const spread = (_, prefix, items) => items.match(/[\w:*]+/g).map((item) => prefix + item);
  let text = tree;
  while (group.test(text)) text = text.replace(group, spread);
  return text.match(/[\w:*]+/g).map((path) => path.split("::").filter((part, i) => part !== "self" || i === 0));
}

const isIndex = (path) => /(^|\/)(mod|lib|main)\.rs$/.test(path);
const moduleOf = (path) => path.replace(/(^|\/)(mod|lib|main)\.rs$|\.rs$/, "").match(/[^/]+/g) ?? [];

/** For each file, the other files that it uses. A `mod.rs` only passes names on, so it is not among them. */
export function importGraph(sources) {
  const fileOf = new Map([...sources.keys()].map((path) => [moduleOf(path).join("::"), path]));
  const absolute = (from, [first, ...rest]) => {
    if (first === "crate") return rest;
    if (first === "self") return [...from, ...rest];
    return first === "super" ? absolute(from.slice(0, -1), rest.length ? rest : ["self"]) : [...from, first, ...rest];
  };
  const usesIn = (path, pattern) =>
    [...codeOf(sources.get(path)).matchAll(pattern)]
      .flatMap((match) => expand(match[1]))
      .map((parts) => absolute(moduleOf(path), parts));

  function definer(parts) {
    let depth = 0;
    while (depth < parts.length && fileOf.has(parts.slice(0, depth + 1).join("::"))) depth++;
    const file = fileOf.get(parts.slice(0, depth).join("::"));
    if (!isIndex(file)) return file;
    const origin = usesIn(file, /\buse ([^;]+);/g).find((path) => path.at(-1) === parts[depth]);
    return origin && origin.join() !== parts.join() ? definer(origin) : undefined;
  }

  const PATH = /\b((?:crate|super)::(?:[^;]*\}(?=;)(?<=\buse [^;]*)|[\w:]*\w))/g;
  const usedBy = (path) => new Set(usesIn(path, PATH).map(definer));
  const files = [...sources.keys()].filter((path) => !isIndex(path));
  return new Map(files.map((path) => [path, [...usedBy(path)].filter((used) => used && used !== path)]));
}

/** For each TypeScript file, the others that it imports or re-exports from, be it only a type. */
export function typeScriptGraph(sources) {
  const imports = (path, text) =>
    [...text.matchAll(/\b(?:from|import) "(\.[^"]*)\.js"/g)].map(([, to]) => `${posix.join(path, "..", to)}.ts`);
  return new Map([...sources].map(([path, text]) => [path, imports(path, text)]));
}

/** One circle for each import that closes one. */
export function circles(graph) {
  const [found, done] = [[], new Set()];
  const visit = (path, trail) => {
    if (trail.includes(path)) return found.push([...trail.slice(trail.indexOf(path)), path].join(" -> "));
    if (done.has(path)) return;
    for (const used of graph.get(path)) visit(used, [...trail, path]);
    done.add(path);
  };
  for (const path of graph.keys()) visit(path, []);
  return found;
}
