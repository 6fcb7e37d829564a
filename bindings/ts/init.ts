import { addonFailure, kind, load } from "./platform/node.js";

/** Whether this import runs on the native addon or on WebAssembly. Both give the same bits. */
export const backendKind: "native" | "wasm" = kind;

/**
 * Why `twinstep` runs on WebAssembly in place of the addon, such as a platform that has none, or the system's words for
 * one that did not load. It is undefined on the addon, and where none is tried: in a browser, and on `twinstep/wasm`.
 */
export const fallbackReason: string | undefined = addonFailure;

/**
 * Loads the WebAssembly. A browser awaits it once before any other call; Node has loaded everything on import. It is
 * safe to repeat, and to try again after a failure.
 *
 * @param wasm For a browser that cannot fetch the file from beside the script: its URL, its bytes, or a compiled
 * `WebAssembly.Module`.
 */
export function init(wasm?: string | object): Promise<void> {
  return load(wasm);
}
