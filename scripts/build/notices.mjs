// The licences of the crates in the package's binaries and of the npm packages in its bundles, which must go with every
// copy.

import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { DIST, publish, ROOT, run } from "../tools/support.mjs";
import { describeRustc, toolchain } from "../tools/toolchain.mjs";
import { bundledPackages } from "./bundles.mjs";

function askCargo(...args) {
  const { cargo, env } = toolchain();
  const options = { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", 2], maxBuffer: 2 ** 26 };
  return String(run(cargo, [...args, "--locked"], options));
}

function linkedCrates() {
  const features = "--features=twinstep-wasm/character";
  const crates = ["-p=twinstep-node", "-p=twinstep-wasm", "-p=twinstep-command", features];
  const tree = askCargo("tree", ...crates, "-e=normal,no-proc-macro", "--prefix=none");
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const { packages } = JSON.parse(
    askCargo("metadata", "--format-version=1", features, "--filter-platform", describeRustc().host),
  );
  return packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`));
}

/** In any folder, since a crate may bring a C library with a licence of its own. */
function licenceTexts(folder) {
  const files = readdirSync(folder, { recursive: true }).sort();
  return files
    .filter((file) => /^(LICEN[CS]E|COPYING|COPYRIGHT|NOTICE)/.test(basename(file)))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
}

/** An npm package in the terms of a crate. */
function asCrate(folder) {
  const manifest = join(folder, "package.json");
  const { name, version, license, author = [], repository } = JSON.parse(readFileSync(manifest, "utf8"));
  const authors = [author].flat().map((person) => person.name ?? person);
  return { name, version, license, authors, repository: repository?.url ?? repository, manifest_path: manifest };
}

export async function buildNotices() {
  const libraries = [...linkedCrates(), ...(await bundledPackages()).map(asCrate)];
  const list = [];
  const usersOfText = new Map();
  for (const { name, version, license, authors, repository, manifest_path: manifest } of libraries) {
    list.push([`${name} ${version}`, license, ...authors, repository].filter(Boolean).join("; "));
    const texts = new Set(licenceTexts(dirname(manifest)));
    // Draco's package names its licence, and has no copy of it.
    if (texts.size === 0 && license === "Apache-2.0")
      texts.add(readFileSync(join(ROOT, "LICENSE-APACHE"), "utf8").trim());
    for (const text of texts) {
      usersOfText.set(text, [...(usersOfText.get(text) ?? []), name]);
    }
  }
  const sections = [
    `Twinstep's binaries and bundles hold code from these crates and npm packages.\n\n${list.join("\n")}`,
    ...[...usersOfText].map(([text, names]) => `From ${names.join(", ")}:\n\n${text}`),
  ];
  publish(join(DIST, "THIRD-PARTY-NOTICES.txt"), `${sections.join(`\n\n${"=".repeat(80)}\n\n`)}\n`);
}
