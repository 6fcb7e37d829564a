// The addon and the two WebAssembly modules. Cargo knows which of them are fresh.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, publish, run, TARGET } from "./build-support.mjs";
import { toolchain, WASM32 } from "./toolchain.mjs";

const LIBRARY = { darwin: "libtwinstep_node.dylib", win32: "twinstep_node.dll" };

function cargoBuild(target, args, settings) {
  const { cargo, env } = toolchain(target);
  const all = ["build", "--locked", ...(target ? ["--target", target] : []), ...args];
  run(cargo, all, { env: { ...process.env, ...env, ...settings } });
}

export function buildAddon({ dev }) {
  cargoBuild(undefined, ["-p", "twinstep-node", ...(dev ? [] : ["--release"])]);
  const library = join(TARGET, dev ? "debug" : "release", LIBRARY[process.platform] ?? "libtwinstep_node.so");
  publish(join(DIST, `twinstep.${process.platform}-${process.arch}.node`), readFileSync(library));
}

/** Each module has a folder of its own, since the two have one crate's name and may have another compiler. */
function buildModule(name, features, { dev }) {
  const folder = join(TARGET, `wasm-${name}`);
  cargoBuild(WASM32, ["-p", "twinstep-wasm", ...features, "--profile", dev ? "dev" : "wasm"], {
    CARGO_TARGET_DIR: folder,
    CARGO_ENCODED_RUSTFLAGS: "-Ctarget-feature=+simd128",
  });
  const module = join(folder, WASM32, dev ? "debug" : "wasm", "twinstep_wasm.wasm");
  publish(join(DIST, `${name}.wasm`), readFileSync(module));
}

export const buildFullModule = (options) => buildModule("twinstep", [], options);
export const buildCharacterModule = (options) => buildModule("character", ["--no-default-features"], options);
