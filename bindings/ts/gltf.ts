// `twinstep/gltf`: a glTF file as a scene. It loads no kernel, so it goes with any other entry point.

export { loadGltf } from "./gltf/load.js";
export type { GltfLevel, GltfNode, GltfNodeChanges, GltfOptions } from "./gltf/types.js";
