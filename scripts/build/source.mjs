// Digests that tell whether the addon's source has changed.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digest, ROOT } from "../tools/support.mjs";

/** Whether native builds can spread one room over several threads. */
export const HAS_THREADS = process.env.TWINSTEP_THREADS === "1";
/** What asks Cargo for that. */
export const THREAD_FEATURES = HAS_THREADS ? ["--features=threads"] : [];

const CRATES = [".", "bindings/bridge", "bindings/node"];

/** @type {(root: string, paths: string[]) => string} */
const digestOfFiles = (root, paths) => digest(...paths.flatMap((path) => [path, readFileSync(join(root, path))]));

/**
 * Covers the Rust files of the addon's crates. Their paths count too, since a function that moves gets another symbol.
 *
 * @param {string} [root] The checkout.
 * @returns {string}
 */
export function sourceDigest(root = ROOT) {
  const paths = CRATES.flatMap((crate) =>
    readdirSync(join(root, crate, "src"), { recursive: true })
      .filter((name) => name.endsWith(".rs"))
      .map((name) => `${crate}/src/${name.replaceAll("\\", "/")}`),
  );
  return digestOfFiles(root, paths.sort());
}

/**
 * Covers that source, and the files that choose its dependencies and settings.
 *
 * @returns {string}
 */
export function inputsDigest() {
  const settings = ["Cargo.lock", "bindings/node/build.rs", ...CRATES.map((crate) => `${crate}/Cargo.toml`)];
  return digest(sourceDigest(), digestOfFiles(ROOT, settings), ...THREAD_FEATURES);
}
