// Loads the WebAssembly where there is no file system. It has the exports of `node.ts`.

import { wasmBackend } from "../backend/wasm.js";
import { connect } from "../boundary/call.js";
import { messageOf } from "../boundary/describe.js";
import { PhysicsError } from "../error.js";

/** From the bundle to its WebAssembly. The build writes it in as a literal, which is how bundlers find the file. */
declare const WASM_PATH: string;

export const kind = "wasm";
export const addonFailure = undefined;

let loading: Promise<void> | undefined;

async function compile(wasm: string | object): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return WebAssembly.compile(wasm as BufferSource);
  const response = await fetch(wasm);
  const type = response.headers.get("content-type");
  if (!response.ok || type?.startsWith("text/html")) throw new Error(`${wasm} gave ${response.status} (${type})`);
  if (type === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function start(wasm: string | object | undefined): Promise<void> {
  const module = await compile(wasm ?? new URL(WASM_PATH, import.meta.url));
  connect(wasmBackend(await WebAssembly.instantiate(module)));
}

export function load(wasm?: string | object): Promise<void> {
  loading ??= start(wasm).catch((cause: unknown) => {
    loading = undefined;
    const detail = `Twinstep's WebAssembly did not load: ${messageOf(cause)}. Serve that file, or give init() its URL.`;
    throw new PhysicsError("unsupported", "", detail, { cause });
  });
  return loading;
}
