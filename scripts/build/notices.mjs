// The licences of the crates that are linked into the package's binaries, which must go with every copy.

import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { DIST, publish, run } from "../tools/support.mjs";
import { describeRustc, toolchain } from "../tools/toolchain.mjs";

function askCargo(...args) {
  const { cargo, env } = toolchain();
  const options = { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", 2], maxBuffer: 2 ** 26 };
  return String(run(cargo, [...args, "--locked"], options));
}

function linkedCrates() {
  const features = "--features=twinstep-wasm/character";
  const crates = ["-p=twinstep-node", "-p=twinstep-wasm", features];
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

export function buildNotices() {
  const list = [];
  const usersOfText = new Map();
  for (const { name, version, license, authors, repository, manifest_path: manifest } of linkedCrates()) {
    list.push([`${name} ${version}`, license, ...authors, repository].filter(Boolean).join("; "));
    for (const text of new Set(licenceTexts(dirname(manifest)))) {
      usersOfText.set(text, [...(usersOfText.get(text) ?? []), name]);
    }
  }
  const sections = [
    `Twinstep's binaries hold code from these crates.\n\n${list.join("\n")}`,
    ...[...usersOfText].map(([text, names]) => `From ${names.join(", ")}:\n\n${text}`),
  ];
  publish(join(DIST, "THIRD-PARTY-NOTICES.txt"), `${sections.join(`\n\n${"=".repeat(80)}\n\n`)}\n`);
}
