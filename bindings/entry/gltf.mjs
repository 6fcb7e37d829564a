// The same objects as `require` gives.
import api from "./gltf.cjs";

export const { loadGltf } = api;
