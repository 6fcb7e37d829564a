// The package has no declarations.

declare module "draco3dgltf/draco_decoder_gltf.wasm" {
  /** The build embeds the file. */
  const bytes: Uint8Array;
  export default bytes;
}

declare module "draco3dgltf/draco_decoder_gltf_nodejs.js" {
  export default function createDecoder(settings: { wasmBinary: Uint8Array }): Promise<unknown>;
}
