// What the scripts share: paths, running a tool, and skipping what is fresh.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR || "target");

/** A step that failed, and has said why or says so in its message. */
export class BuildError extends Error {}

export function run(command, args, options = {}) {
  // Standard output stays free for npm, which prints the name of the packed file there.
  const { status, error, stdout } = spawnSync(command, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) throw new BuildError(`${command} ${args.join(" ")} failed${error ? `: ${error.message}` : ""}`);
  return stdout;
}

/** Installs the build's own npm packages when one is missing. */
export function needPackages(...names) {
  if (names.every((name) => existsSync(join(ROOT, "node_modules", name, "package.json")))) return;
  const args = ["ci", "--include=dev", "--ignore-scripts", "--dry-run=false"];
  run("npm", args, { shell: process.platform === "win32" });
}

export function digest(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part).update("\0");
  return hash.digest("hex");
}

/**
 * Writes a file unless it has these bytes already, and tells whether it did. The file is replaced whole, since a running
 * process may have it mapped.
 */
export function publish(path, bytes) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(bytes))) return false;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, bytes);
  renameSync(`${path}.${process.pid}`, path);
  return true;
}
