// Installs and builds a game, skipping what is fresh. It runs on the library's oldest Node.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../../../scripts/tools/support.mjs";

export const EXAMPLES = fileURLToPath(new URL("../..", import.meta.url));
const COMMON = join(EXAMPLES, "common");
export const PACKAGES = join(COMMON, "node_modules");

/** Colyseus needs Node 22, and from 22.18 Node runs TypeScript as it is. */
export function isNewEnough(version = process.versions.node) {
  const [major, minor] = version.split(".").map(Number);
  return major > 23 || (major === 22 && minor >= 18);
}

function install() {
  const stamp = join(PACKAGES, ".installed");
  const wanted = createHash("sha256")
    .update(readFileSync(join(COMMON, "package-lock.json")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  const args = [
    "ci",
    "--include=dev",
    "--ignore-scripts",
    "--engine-strict=false",
    "--loglevel=error",
    "--no-audit",
    "--no-fund",
  ];
  // npm would otherwise build the linked library again.
  run("npm", args, {
    cwd: COMMON,
    env: { ...process.env, TWINSTEP_BUILD: "skip" },
    shell: process.platform === "win32",
  });
  writeFileSync(stamp, wanted);
}

/**
 * Lets both games find the one set of packages. A package.json in examples/ would do that too, but it would hide the
 * library's own from examples/room, which imports the library by name with nothing installed.
 */
function linkPackages() {
  const link = join(EXAMPLES, "node_modules");
  if (existsSync(link)) return;
  // A link that leads nowhere is left when the checkout has been moved.
  rmSync(link, { force: true });
  symlinkSync(PACKAGES, link, "junction");
}

/** TWINSTEP_BUILD holds the arguments of the library's build, such as --dev, or is skip to take dist/ as it is. */
export function prepare(node, game) {
  const mode = process.env.TWINSTEP_BUILD;
  if (mode !== "skip") run(process.execPath, ["scripts/build/main.mjs", ...(mode?.match(/\S+/g) ?? [])]);
  install();
  linkPackages();
  const args = ["build", "--logLevel=warn", `--config=${join(COMMON, "vite.config.ts")}`];
  run(node, [join(PACKAGES, "vite/bin/vite.js"), ...args], { cwd: join(EXAMPLES, game) });
}
