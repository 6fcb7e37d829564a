// The addons and the WebAssembly modules. Cargo knows which of them are fresh.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { DIST, publish, run, TARGET } from "../tools/support.mjs";
import { describeRustc, toolchain, WASM32 } from "../tools/toolchain.mjs";
import { ADDON_NAME, AVX2_ADDON_NAME, storeAddon, storeQuickUnlessFresh } from "./addons.mjs";
import { PLATFORM } from "./platforms.mjs";
import { profileFlags } from "./profile.mjs";
import { OPTIMISING, shrink } from "./shrink.mjs";
import { inputsDigest, THREAD_FEATURES } from "./source.mjs";

const LIBRARY = { darwin: "libtwinstep_node.dylib", win32: "twinstep_node.dll" };
export const ADDON_LIBRARY = LIBRARY[process.platform] ?? "libtwinstep_node.so";
export const AVX2_FLAGS = [
  "-Ctarget-cpu=x86-64-v3",
  // Some crates fuse a multiplication and an addition when they may, and that rounds differently.
  "-Ctarget-feature=-fma",
  // libm's square root is SSE assembly, and Intel's processors stall on SSE in the midst of AVX.
  "-Cllvm-args=-x86-sse2avx",
];

const WASM_FLAGS = [
  "-Ctarget-feature=+simd128",
  // LLVM inlines what is marked `#[inline]` up to a cost of 325 even in a build for size, which swells the download.
  "-Cllvm-args=-inlinehint-threshold=200",
];

/** Rust links musl statically by default, and then makes no shared library. */
const MUSL_FLAGS = PLATFORM.endsWith("-musl") ? ["-Ctarget-feature=-crt-static"] : [];

/** The environment that adds `flags` to the user's own, for a build for this machine. */
function nativeFlags(flags = []) {
  const { CARGO_ENCODED_RUSTFLAGS: encoded, RUSTFLAGS: spaced = "" } = process.env;
  const own = (encoded?.split("\x1f") ?? spaced.split(/\s+/)).filter(Boolean);
  return { CARGO_ENCODED_RUSTFLAGS: [...own, ...MUSL_FLAGS, ...flags].join("\x1f") };
}

function cargoBuild(target, { args, env: settings = MUSL_FLAGS.length > 0 ? nativeFlags() : {} }) {
  const { cargo, env } = toolchain(target);
  run(cargo, ["build", "--locked", ...args], { env: { ...process.env, ...env, ...settings } });
}

/**
 * Cargo's arguments and environment for a release build of the addon on this machine, and the folder of its result. The
 * target is named so that the flags do not reach build scripts and macros.
 */
export function addonRelease(flags = profileFlags(), folder = TARGET) {
  const { host } = describeRustc();
  return {
    args: ["-p", "twinstep-node", "--release", "--target", host, ...THREAD_FEATURES],
    env: { CARGO_TARGET_DIR: folder, ...nativeFlags(flags) },
    out: join(folder, host, "release"),
  };
}

/** Runs such a build, and returns the path of `file` in its result. */
export function buildNative(build, file) {
  cargoBuild(undefined, build);
  return join(build.out, file);
}

export function buildAddon({ dev }) {
  const build = dev
    ? { args: ["-p", "twinstep-node", ...THREAD_FEATURES], out: join(TARGET, "debug") }
    : addonRelease();
  // Taken first, so that an edit during the build leaves the addon stale.
  const inputs = inputsDigest();
  storeAddon(readFileSync(buildNative(build, ADDON_LIBRARY)), inputs);
}

/** For `npm start`: any addon of this source, as soon as possible. */
export function buildQuickAddon() {
  const compile = () => {
    console.error("Building a quick, lightly optimised addon. The first time takes two or three minutes on two cores.");
    const args = ["-p", "twinstep-node", "--profile", "quick", "--no-default-features", ...THREAD_FEATURES];
    return readFileSync(buildNative({ args, out: join(TARGET, "quick") }, ADDON_LIBRARY));
  };
  console.error(
    storeQuickUnlessFresh(compile, inputsDigest())
      ? "Using the quick addon. `npm run build` makes the tuned one, which gives the same results several times as fast."
      : "Using the addon in dist/, which is up to date.",
  );
}

export const avx2Release = () => addonRelease([...AVX2_FLAGS, ...profileFlags()], join(TARGET, "avx2"));

/** The build whose addon this machine loads, once the plain one is in dist/. */
export function fastestRelease() {
  return createRequire(import.meta.url)(join(DIST, ADDON_NAME)).hasAvx2() ? avx2Release() : addonRelease();
}

export function buildAvx2Addon({ dev }) {
  if (dev || process.arch !== "x64") return;
  publish(join(DIST, AVX2_ADDON_NAME), readFileSync(buildNative(avx2Release(), ADDON_LIBRARY)));
}

/** The library's two modules have a folder each, since they have one crate's name and may have another compiler. */
function buildModule(name, { crate = "wasm", beside = name, features = [], flags = [], passes }, { dev }) {
  const folder = join(TARGET, `wasm-${beside}`);
  cargoBuild(WASM32, {
    args: ["--target", WASM32, "-p", `twinstep-${crate}`, ...features, "--profile", dev ? "dev" : "wasm"],
    env: { CARGO_TARGET_DIR: folder, CARGO_ENCODED_RUSTFLAGS: [...WASM_FLAGS, ...flags].join("\x1f") },
  });
  const module = join(folder, WASM32, dev ? "debug" : "wasm", `twinstep_${crate}.wasm`);
  // No browser loads the command, so it has no size limit.
  publish(join(DIST, `${name}.wasm`), readFileSync(dev || crate === "command" ? module : shrink(module, passes)));
}

const CHARACTER_BUILD = {
  features: ["--no-default-features", "--features", "character"],
  flags: [
    // A struct is moved or cleared by one instruction, in the place of a store for every 16 bytes.
    ...["-max-store-memcpy=1", "-max-store-memmove=1", "-max-store-memset=1"],
    // These passes trade size for speed in ways that a browser's own compiler does again.
    ...["-disable-lsr", "-enable-pre=false", "-enable-load-pre=false"],
  ].map((flag) => `-Cllvm-args=${flag}`),
  passes: OPTIMISING,
};

export const buildFullModule = (options) => buildModule("twinstep", {}, options);
export const buildCharacterModule = (options) => buildModule("character", CHARACTER_BUILD, options);
/** In the full module's folder and with its flags, so that all of the library is compiled already. */
export const buildCommandModule = (options) =>
  buildModule("command", { crate: "command", beside: "twinstep" }, options);
