// Finds the programs that the tests need, gets those that it can, and says how to get the rest.

import { existsSync, mkdirSync, readdirSync } from "node:fs";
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
  "x86_64-w64-mingw32-gcc": { debian: ["gcc-mingw-w64-x86-64-win32"] },
  "x86_64-w64-mingw32-dlltool": { debian: ["binutils-mingw-w64-x86-64"] },
  wine: { debian: ["wine", "wine64"] },
  jsc: { debian: ["libjavascriptcoregtk-4.0-bin"] },
};

/** Programs that their makers publish on npm: the package, and the program for x86-64 Linux among what that installs. */
const FROM_NPM = {
  bun: ["bun@1.5.0", "@oven/bun-linux-x64/bin/bun"],
  deno: ["deno@2.9.6", "@deno/linux-x64-glibc/deno"],
  workerd: ["workerd@1.20261217.1", "@cloudflare/workerd-linux-64/bin/workerd"],
  pnpm: ["pnpm@12.31.0", "@pnpm/exe.linux-x64/pnpm"],
  "npm 10": ["npm@10.9.11", ".bin/npm"],
  "npm 11": ["npm@11.19.1", ".bin/npm"],
  "npm 12": ["npm@12.2.3", ".bin/npm"],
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

export const missingTools = (names) => names.filter((name) => !find(name));

/** Throws, with the command that installs them, unless all of these system tools are here. */
export function needTools(names) {
  const missing = missingTools(names);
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
  const packages = packagesOf(missingTools(names));
  if (packages.length === 0 || process.getuid?.() !== 0 || !onPath("apt-get")) return;
  console.log(`Installing ${packages.join(" ")}`);
  const settings = ["-qq", "-o", "Acquire::Retries=3", "-o", "DPkg::Lock::Timeout=120"];
  const options = { env: { DEBIAN_FRONTEND: "noninteractive" }, seconds: 900 };
  await run("apt-get", [...settings, "update"], options);
  await run("apt-get", [...settings, "install", "--yes", "--no-install-recommends", ...packages], options);
}

/**
 * The folder in which a package of conda-forge's is installed. With a `platform`, it holds only the files of that
 * platform's build, and of the packages in `also`.
 *
 * @param {string} name
 * @param {string | number} version
 * @param {{ platform?: string, also?: string[], otherwise?: string }} [options]
 */
export async function condaPrefix(name, version, { platform, also = [], otherwise } = {}) {
  const prefix = join(CACHE, [platform, name, version].filter(Boolean).join("-"));
  const records = join(prefix, "conda-meta");
  if (existsSync(records) && readdirSync(records).some((file) => file.startsWith(`${name}-${version}`))) return prefix;
  if (!onPath("micromamba")) {
    const advice = `Put micromamba on the PATH to fetch it${otherwise ? `, or ${otherwise}` : ""}.`;
    throw new ToolchainError(`${name} ${version} is missing. ${advice}`);
  }
  const packages = [name, ...also].map((each) => `${each}=${version}`);
  const alone = platform ? ["--platform", platform, "--no-deps"] : [];
  await run("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...alone, ...packages], {
    seconds: 600,
  });
  return prefix;
}

async function fromConda(name, version, program, otherwise) {
  return join(await condaPrefix(name, version, { otherwise }), "bin", program);
}

/** @type {(name: keyof typeof FROM_NPM) => Promise<string>} */
export async function npmProgram(name) {
  const [specifier, file] = FROM_NPM[name];
  const prefix = join(CACHE, specifier.replace("@", "-"));
  const path = join(prefix, "node_modules", file);
  if (existsSync(path)) return path;
  mkdirSync(prefix, { recursive: true });
  await run("npm", ["install", "--prefix", prefix, "--no-save", "--ignore-scripts", "--no-audit", specifier]);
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
