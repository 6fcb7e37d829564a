// Loads the Rust half in Node, as the package is imported. The build puts `browser.ts` in its place for browsers.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { nativeBackend } from "../backend/native.js";
import { wasmBackend } from "../backend/wasm.js";
import { connect } from "../boundary/call.js";
import { messageOf } from "../boundary/describe.js";
import { PhysicsError } from "../error.js";
import { fastestAddon } from "./addon.js";

/** From the bundle to its WebAssembly; set by the build. */
declare const WASM_PATH: string;
/** Whether this entry point tries the addon first; set by the build. */
declare const TRY_ADDON: boolean;

const firstLine = (thrown: unknown) => messageOf(thrown).replace(/\s*\n[\s\S]*/, "");

function start(): { kind: "native" | "wasm"; addonFailure: string | undefined } {
  let addonFailure: string | undefined;
  if (TRY_ADDON) {
    try {
      connect(nativeBackend(fastestAddon()));
      return { kind: "native", addonFailure };
    } catch (thrown) {
      addonFailure = firstLine(thrown);
    }
  }
  try {
    connect(wasmBackend(new WebAssembly.Instance(new WebAssembly.Module(readFileSync(join(__dirname, WASM_PATH))))));
    return { kind: "wasm", addonFailure };
  } catch (thrown) {
    const failures = `${TRY_ADDON ? `the addon: ${addonFailure}; ` : ""}WebAssembly: ${firstLine(thrown)}`;
    const advice =
      "Run `npm run build` in a checkout, or install a packed release; a server's bundler must leave twinstep external";
    throw new PhysicsError("unsupported", "", `Twinstep has no binary that loads (${failures}). ${advice}.`);
  }
}

export const { kind, addonFailure } = start();

export function load(_wasm?: string | object): Promise<void> {
  return Promise.resolve();
}
