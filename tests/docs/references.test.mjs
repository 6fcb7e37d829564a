// The docs' links lead somewhere, and the contract names tests that exist.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/tools/support.mjs";

const docs = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const GAMES = ["examples/arena/README.md", "examples/football/README.md"];
const PAGES = ["README.md", ...GAMES, ...docs.map((name) => `docs/${name}`)];

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const prose = (text) => text.replace(/^```[\s\S]*?^```/gm, "");
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

function brokenLinks(page, text) {
  const links = [...prose(text).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map((match) => match[1]);
  return links.filter((link) => {
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor && ![...prose(read(target)).matchAll(/^#+ (.*)/gm)].some((match) => anchorOf(match[1]) === anchor);
  });
}

function missingTests(text) {
  const rows = [...text.matchAll(/\| `(tests\/[^`]+)` \| (.*) \|$/gm)];
  assert.ok(rows.length > 0);
  return rows.flatMap(([, file, cell]) => {
    const names = [...cell.matchAll(/`([^`]+)`/g)].map((match) => match[1]);
    return names.filter((name) => ![`fn ${name}(`, `test("${name}"`].some((form) => read(file).includes(form)));
  });
}

test("every link leads to a file and a heading", () => {
  for (const page of PAGES) assert.deepEqual(brokenLinks(page, read(page)), [], page);
  const planted = "[a](docs/none.md) [b](docs/c.md#none) [c](docs/c.md#errors)";
  assert.deepEqual(brokenLinks("README.md", planted), ["docs/none.md", "docs/c.md#none"]);
});

test("the README lists every page", () => {
  for (const name of docs) assert.ok(read("README.md").includes(`](docs/${name})`), name);
});

test("the contract names tests that exist", () => {
  assert.deepEqual(missingTests(read("docs/contract.md")), []);
  assert.deepEqual(missingTests("| A | `tests/governance.rs` | `only_the_flag_governs`, `none` |"), ["none"]);
});
