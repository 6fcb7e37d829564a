import { kind, load } from "./platform/node.js";

/** Whether this import runs on the native addon or on WebAssembly. Both give the same bits. */
export const backendKind: "native" | "wasm" = kind;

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
