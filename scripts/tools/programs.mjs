// Finds the programs that the tests need, gets those that it can, and says how to get the rest.

import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./process.mjs";
import { CACHE, ToolchainError } from "./toolchain.mjs";

/** Each tool's Debian packages, its other names, and a folder with one for each version that Debian keeps off the PATH. */
const SYSTEM = {
  cc: { debian: ["build-essential"] },
  "c++": { debian: ["build-essential"] },
  make: { debian: ["build-essential"] },
  readelf: { debian: ["binutils"] },
  objdump: { debian: ["binutils"] },
  cmake: { debian: ["cmake"] },
  git: { debian: ["git"] },
  "pkg-config": { debian: ["pkg-config"] },
  valgrind: { debian: ["valgrind"] },
  chromium: { debian: ["chromium"], also: ["chromium-browser", "google-chrome"] },
  firefox: { debian: ["firefox-esr"], also: ["firefox-esr"] },
  initdb: { debian: ["postgresql"], versions: "/usr/lib/postgresql" },
  "qemu-aarch64": { debian: ["qemu-user"], also: ["qemu-aarch64-static"] },
  "qemu-x86_64": { debian: ["qemu-user"], also: ["qemu-x86_64-static"] },
  "aarch64-linux-gnu-gcc": { debian: ["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"] },
};

export const OLDEST_NODE = 20;
export const NEWEST_NODE = 26;
const ACTIONLINT = "1.7";

function onPath(name) {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, file))
    .find(existsSync);
}

function find(name) {
  const { also = [], versions } = SYSTEM[name];
  const installed = versions && existsSync(versions) ? readdirSync(versions) : [];
  const offPath = installed.map((version) => join(versions, version, "bin", name));
  return [name, ...also].map(onPath).find(Boolean) ?? offPath.find(existsSync);
}

const packagesOf = (names) => [...new Set(names.flatMap((name) => SYSTEM[name].debian))];

/** Throws, with the command that installs them, unless all of these system tools are here. */
export function needTools(names) {
  const missing = names.filter((name) => !find(name));
  if (missing.length === 0) return;
  const command = `sudo apt-get install ${packagesOf(missing).join(" ")}`;
  throw new ToolchainError(`Not on the PATH: ${missing.join(", ")}. On Debian:\n    ${command}`);
}

export function tool(name) {
  needTools([name]);
  return find(name);
}

/** Installs the missing ones where that takes no password: as root, with apt-get. */
export async function installTools(names) {
  const packages = packagesOf(names.filter((name) => !find(name)));
  if (packages.length === 0 || process.getuid?.() !== 0 || !onPath("apt-get")) return;
  console.log(`Installing ${packages.join(" ")}`);
  const settings = ["-qq", "-o", "Acquire::Retries=3", "-o", "DPkg::Lock::Timeout=120"];
  const options = { env: { DEBIAN_FRONTEND: "noninteractive" }, seconds: 900 };
  await run("apt-get", [...settings, "update"], options);
  await run("apt-get", [...settings, "install", "--yes", "--no-install-recommends", ...packages], options);
}

async function fromConda(name, version, program, otherwise) {
  const prefix = join(CACHE, `${name}-${version}`);
  const path = join(prefix, "bin", program);
  if (existsSync(path)) return path;
  if (!onPath("micromamba")) {
    throw new ToolchainError(`${name} ${version} is missing. Put micromamba on the PATH to fetch it, or ${otherwise}.`);
  }
  await run("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", `${name}=${version}`], {
    seconds: 600,
  });
  return path;
}

/** The path of a Node of that major version. */
export async function nodeOfVersion(major) {
  const setting = `TWINSTEP_NODE_${major}`;
  if (process.versions.node.startsWith(`${major}.`)) return process.execPath;
  return process.env[setting] || fromConda("nodejs", major, "node", `set ${setting} to such a node`);
}

export async function redisServer() {
  return onPath("redis-server") ?? fromConda("redis-server", "8", "redis-server", "install Redis");
}

export async function cargoDeny() {
  return onPath("cargo-deny") ?? fromConda("cargo-deny", "0.19", "cargo-deny", "run `cargo install cargo-deny`");
}

export async function actionlint() {
  return onPath("actionlint") ?? fromConda("actionlint", ACTIONLINT, "actionlint", "install actionlint");
}
