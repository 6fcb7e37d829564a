// Finds a Rust toolchain that can build for a target, and installs the target's standard library when it is missing.
//
//   node scripts/tools/toolchain.mjs TARGET      prints the cargo to use

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const WASM32 = "wasm32-unknown-unknown";
export const AARCH64 = "aarch64-unknown-linux-gnu";

export const RUST_VERSION = "1.94.0";
/** Where fetched tools are kept. */
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "twinstep");
/** LLVM 22, which came with Rust 1.95, makes WebAssembly 4% smaller, and the size limits count on that. */
const WASM_RUST_VERSION = "1.96.0";

/** conda-forge's toolchain for a target, whether or not it has been fetched. */
function cachedFor(target) {
  const version = target === WASM32 ? WASM_RUST_VERSION : RUST_VERSION;
  const prefix = join(CACHE, `rust-${version}`);
  const bin = process.platform === "win32" ? join(prefix, "Library", "bin") : join(prefix, "bin");
  const rustc = join(bin, "rustc");
  // Last on the path, so that a linker or C compiler of the system's still comes first.
  const cached = { cargo: join(bin, "cargo"), env: { RUSTC: rustc, PATH: process.env.PATH + delimiter + bin } };
  return { version, prefix, cachedRustc: rustc, cached };
}

/** A missing tool. Its message says what to install. */
export class ToolchainError extends Error {}

function output(command, args) {
  const result = spawnSync(command, args, { encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

function install(command, args) {
  if (output(command, ["--version"]) === undefined) return;
  console.error(`$ ${command} ${args.join(" ")}`);
  spawnSync(command, args, { stdio: ["ignore", 2, 2], timeout: 20 * 60_000 });
}

function hasStd(rustc, target) {
  const folder = output(rustc, ["--print", "target-libdir", ...(target ? ["--target", target] : [])]);
  return folder !== undefined && existsSync(folder) && readdirSync(folder).some((name) => name.startsWith("libstd-"));
}

function installCached(target) {
  const { version, prefix } = cachedFor(target);
  const packages = ["rust", `rust-std-${target ?? AARCH64}`].map((name) => `${name}=${version}`);
  const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
  install("micromamba", [verb, "-y", "-q", "-p", prefix, "-c", "conda-forge", ...packages]);
}

/**
 * The toolchain for `target`, or for this machine when it is absent: run `cargo` with `env` added to the environment.
 * It is the user's own where that has the target or rustup can add it, else conda-forge's in ~/.cache/twinstep.
 *
 * @param {string} [target]
 * @returns {{ cargo: string, env: Record<string, string> }}
 * @throws {ToolchainError}
 */
export function toolchain(target) {
  const ownRustc = process.env.RUSTC || "rustc";
  const own = { cargo: "cargo", env: {} };
  const { cachedRustc, cached } = cachedFor(target);

  if (hasStd(ownRustc, target)) return own;
  if (hasStd(cachedRustc, target)) return cached;
  if (target) install("rustup", ["target", "add", target]);
  if (hasStd(ownRustc, target)) return own;
  installCached(target);
  if (hasStd(cachedRustc, target)) return cached;

  const then = target ? `, then run \`rustup target add ${target}\`` : "";
  throw new ToolchainError(
    `No Rust toolchain here builds for ${target ?? "this machine"}. Install Rust ${RUST_VERSION} or later from ` +
      `https://rustup.rs${then}. Where rustup cannot download, put micromamba on the PATH and try again.`,
  );
}

/** The oldest toolchain that the crate supports, in the form that `toolchain` gives. */
export function oldestToolchain() {
  const { cachedRustc, cached } = cachedFor();
  if (hasStd(cachedRustc)) return cached;
  install("rustup", ["toolchain", "install", RUST_VERSION, "--profile", "minimal", "--no-self-update"]);
  const [cargo, RUSTC] = ["cargo", "rustc"].map((name) =>
    output("rustup", ["which", "--toolchain", RUST_VERSION, name]),
  );
  if (cargo && RUSTC) return { cargo, env: { RUSTC } };
  installCached();
  if (hasStd(cachedRustc)) return cached;
  throw new ToolchainError(`Rust ${RUST_VERSION} is missing. Put rustup or micromamba on the PATH to fetch it.`);
}

/** What this machine's compiler says of itself. */
export function describeRustc() {
  const rustc = toolchain().env.RUSTC ?? (process.env.RUSTC || "rustc");
  const text = output(rustc, ["-vV"]);
  const [version, host, llvm] = [/^rustc (.*)/m, /^host: (.*)/m, /^LLVM version: (\d+)/m].map(
    (row) => row.exec(text)?.[1],
  );
  return { version, host, llvm, tools: join(output(rustc, ["--print", "target-libdir"]), "..", "bin") };
}

/** The path of an `llvm-profdata` that reads what this machine's compiler writes. */
export function profileMerger() {
  const { llvm, tools } = describeRustc();
  const prefix = join(CACHE, `llvm-${llvm}`);
  const paths = [tools, join(prefix, "bin")].map((folder) => join(folder, "llvm-profdata"));
  const find = () => paths.find((path) => output(path, ["merge", "--version"]) !== undefined);
  if (!find()) install("rustup", ["component", "add", "llvm-tools"]);
  if (!find()) install("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", `llvm-tools=${llvm}`]);
  if (find()) return find();
  throw new ToolchainError(
    "Tuning needs llvm-profdata. Run `rustup component add llvm-tools`, or put micromamba on the PATH.",
  );
}

/** The CMake on the path, else conda-forge's. */
export function cmake() {
  const prefix = join(CACHE, "cmake");
  const paths = ["cmake", join(prefix, process.platform === "win32" ? "Library" : "", "bin", "cmake")];
  const find = () => paths.find((path) => output(path, ["--version"]) !== undefined);
  if (!find()) install("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "cmake"]);
  if (find()) return find();
  throw new ToolchainError("The C library needs CMake 3.16 or later. Install it, or put micromamba on the PATH.");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    console.log(toolchain(process.argv[2]).cargo);
  } catch (error) {
    if (!(error instanceof ToolchainError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
