// Loads the Rust half in Node, as the package is imported. The build puts `browser.ts` in its place for browsers.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type Addon, nativeBackend } from "../backend/native.js";
import { wasmBackend } from "../backend/wasm.js";
import { connect } from "../boundary/call.js";
import { messageOf } from "../boundary/describe.js";
import { PhysicsError } from "../error.js";

/** From the bundle to its WebAssembly; set by the build. */
declare const WASM_PATH: string;
/** Whether this entry point tries the addon first; set by the build. */
declare const TRY_ADDON: boolean;

/** The plain addon goes first, since loading the other on a processor without AVX2 would end the process. */
function fastestAddon(): Addon {
  const path = (suffix: string) => join(__dirname, `../twinstep.${process.platform}-${process.arch}${suffix}.node`);
  const addon = (suffix: string): Addon => createRequire(__filename)(path(suffix));
  // A checkout that has only run `npm start` has no other.
  if (!existsSync(path("")) && existsSync(path("-quick"))) return addon("-quick");
  const plain = addon("");
  try {
    return plain.hasAvx2() ? addon("-avx2") : plain;
  } catch {
    return plain;
  }
}

function start(): "native" | "wasm" {
  const failures: string[] = [];
  const failed = (what: string, thrown: unknown) => failures.push(`${what}: ${messageOf(thrown).split("\n")[0]}`);
  if (TRY_ADDON) {
    try {
      connect(nativeBackend(fastestAddon()));
      return "native";
    } catch (thrown) {
      failed("the addon", thrown);
    }
  }
  try {
    connect(wasmBackend(new WebAssembly.Instance(new WebAssembly.Module(readFileSync(join(__dirname, WASM_PATH))))));
    return "wasm";
  } catch (thrown) {
    failed("WebAssembly", thrown);
  }
  const advice =
    "Run `npm run build` in a checkout, or install a packed release; a server's bundler must leave twinstep external";
  throw new PhysicsError("unsupported", "", `Twinstep has no binary that loads (${failures.join("; ")}). ${advice}.`);
}

export const kind = start();

export function load(_wasm?: string | object): Promise<void> {
  return Promise.resolve();
}
