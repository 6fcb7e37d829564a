// Finds the addon for this machine. Files and packages have the names that napi-rs gives them.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Addon } from "../backend/native.js";

const LDD = "/usr/bin/ldd";

/** A report can take long, so it is for the images that have no ldd. */
function isMusl(): boolean {
  if (existsSync(LDD)) return readFileSync(LDD, "latin1").includes("musl");
  return !("glibcVersionRuntime" in (process.report.getReport() as { header: object }).header);
}

/** Such as `linux-x64-gnu`, `darwin-arm64` or `win32-x64-msvc`. */
function platformName(): string {
  const name = `${process.platform}-${process.arch}`;
  if (process.platform === "linux") return `${name}-${isMusl() ? "musl" : "gnu"}`;
  return process.platform === "win32" ? `${name}-msvc` : name;
}

/** The folder of the platform's own package, which a release has as an optional dependency. */
function packageFolder(platform: string, require: NodeJS.Require): string {
  const name = `twinstep-${platform}`;
  let manifest: string;
  try {
    manifest = require.resolve(`${name}/package.json`);
  } catch {
    throw new Error(`there is no addon for ${platform}: none was built, and the package ${name} is not installed`);
  }
  const [theirs, ours] = [manifest, "../../package.json"].map((path): string => require(path).version);
  if (theirs !== ours) throw new Error(`the package ${name} has version ${theirs}, and twinstep has ${ours}`);
  return dirname(manifest);
}

/** Throws the reason where none loads. */
export function fastestAddon(): Addon {
  const [require, platform, dist] = [createRequire(__filename), platformName(), dirname(__dirname)];
  const file = (folder: string, suffix = "") => join(folder, `twinstep.${platform}${suffix}.node`);
  const isBuilt = existsSync(file(dist));
  // A checkout that has only run `npm start` has no other.
  if (!isBuilt && existsSync(file(dist, "-quick"))) return require(file(dist, "-quick"));
  const folder = isBuilt ? dist : packageFolder(platform, require);
  // The plain addon goes first, since loading the other on a processor without AVX2 would end the process.
  const plain: Addon = require(file(folder));
  try {
    return plain.hasAvx2() ? require(file(folder, "-avx2")) : plain;
  } catch {
    return plain;
  }
}
