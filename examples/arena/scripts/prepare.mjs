// Installs and builds the example, skipping what is fresh. It runs on the library's oldest Node.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../../../scripts/tools/support.mjs";

export const ARENA = fileURLToPath(new URL("..", import.meta.url));

/** Colyseus needs Node 22, and from 22.18 Node runs TypeScript as it is. */
export function isNewEnough(version = process.versions.node) {
  const [major, minor] = version.split(".").map(Number);
  return major > 23 || (major === 22 && minor >= 18);
}

function install() {
  const stamp = join(ARENA, "node_modules", ".installed");
  const wanted = createHash("sha256")
    .update(readFileSync(join(ARENA, "package-lock.json")))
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
    cwd: ARENA,
    env: { ...process.env, TWINSTEP_BUILD: "skip" },
    shell: process.platform === "win32",
  });
  writeFileSync(stamp, wanted);
}

/** TWINSTEP_BUILD holds the arguments of the library's build, such as --dev, or is skip to take dist/ as it is. */
export function prepare(node) {
  const mode = process.env.TWINSTEP_BUILD;
  if (mode !== "skip") run(process.execPath, ["scripts/build/main.mjs", ...(mode?.match(/\S+/g) ?? [])]);
  install();
  run(node, ["node_modules/vite/bin/vite.js", "build", "--logLevel=warn"], { cwd: ARENA });
}
