// Draco's decoder with its WebAssembly. Only a file that needs it loads this module.

import wasmBinary from "draco3dgltf/draco_decoder_gltf.wasm";
import createDecoder from "draco3dgltf/draco_decoder_gltf_nodejs.js";

/** Each file gets its own, since the memory of a decoder never shrinks, and a trap leaves it unusable. */
export const newDracoDecoder = (): Promise<unknown> => createDecoder({ wasmBinary });
