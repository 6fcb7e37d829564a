// Writes small glTF files for the tests.

export const KHR = "KHR_physics_rigid_bodies";

/** The square of side 2 at y = 0, facing up. */
export const SQUARE = { positions: [-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1], indices: [0, 1, 2, 0, 2, 3] };

/** A closed box between two corners. */
export function cuboid(low = [-0.5, -0.5, -0.5], high = [0.5, 0.5, 0.5]) {
  const positions = Array.from({ length: 24 }, (_, i) => ((Math.floor(i / 3) >> (i % 3)) & 1 ? high : low)[i % 3]);
  const faces = ["0462", "1375", "0154", "2673", "0231", "4576"];
  return { positions, indices: faces.flatMap((face) => [0, 1, 2, 0, 2, 3].map((corner) => Number(face[corner]))) };
}

/** `side` × `side` squares of 1 m, from the origin, with a height for each corner. */
export function terrain(side, heightAt = () => 0) {
  const [positions, indices] = [[], []];
  for (let z = 0; z <= side; z++) {
    for (let x = 0; x <= side; x++) {
      const at = positions.push(x, heightAt(x, z), z) / 3 - 1;
      if (x < side && z < side) indices.push(at, at + side + 1, at + 1, at + 1, at + side + 1, at + side + 2);
    }
  }
  return { positions, indices };
}

export const turn = (axis, angle) => [...axis.map((x) => x * Math.sin(angle / 2)), Math.cos(angle / 2)];

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4 };
const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);

export function glbOf(json, binary = Buffer.alloc(0)) {
  const chunk = (type, bytes) =>
    Buffer.concat([Buffer.from(Uint32Array.of(bytes.length).buffer), Buffer.from(type), bytes]);
  const chunks = Buffer.concat([chunk("JSON", padded(Buffer.from(JSON.stringify(json)), " ")), chunk("BIN\0", binary)]);
  return Buffer.concat([Buffer.from("glTF"), Buffer.from(Uint32Array.of(2, 12 + chunks.length).buffer), chunks]);
}

/** Each method that adds something returns its index. */
export class Model {
  json = { asset: { version: "2.0" }, nodes: [], meshes: [], accessors: [], bufferViews: [], extensions: {} };
  binary = Buffer.alloc(0);

  view(array, fields) {
    const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength);
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: bytes.length, ...fields };
    this.binary = padded(Buffer.concat([this.binary, bytes]));
    return this.json.bufferViews.push(view) - 1;
  }

  accessor(array, type, fields) {
    const layout = { type, componentType: COMPONENT_TYPES[array.constructor.name], count: array.length / WIDTHS[type] };
    return this.json.accessors.push({ bufferView: this.view(array), ...layout, ...fields }) - 1;
  }

  primitive(primitive) {
    return this.json.meshes.push({ primitives: [primitive] }) - 1;
  }

  mesh({ positions, indices, ...fields }) {
    const attributes = { POSITION: this.accessor(Float32Array.from(positions), "VEC3") };
    return this.primitive({
      attributes,
      indices: indices && this.accessor(Uint32Array.from(indices), "SCALAR"),
      ...fields,
    });
  }

  /** `khr` and `omi` are the node's physics. */
  node({ khr, omi, ...node }) {
    return this.json.nodes.push({ extensions: { [KHR]: khr, OMI_physics_body: omi }, ...node }) - 1;
  }

  /** Adds to a list of an extension of the document. */
  add(extension, list, item) {
    this.json.extensions[extension] ??= {};
    this.json.extensions[extension][list] ??= [];
    return this.json.extensions[extension][list].push(item) - 1;
  }

  /** A Khronos collider or trigger with an implicit shape. */
  volume(type, sizes = {}, { material, filter } = {}) {
    return {
      geometry: { shape: this.add("KHR_implicit_shapes", "shapes", { type, [type]: sizes }) },
      physicsMaterial: material && this.add(KHR, "physicsMaterials", material),
      collisionFilter: filter && this.add(KHR, "collisionFilters", filter),
    };
  }

  /** A static box whose top is at y = 0. */
  floor(settings) {
    const collider = this.volume("box", { size: [40, 1, 40] }, settings);
    return this.node({ name: "floor", translation: [0, -0.5, 0], khr: { collider } });
  }

  document(uri) {
    return { buffers: [{ byteLength: this.binary.length, uri }], ...this.json };
  }

  glb() {
    return glbOf(this.document(), this.binary);
  }

  /** The text of a .gltf file whose buffer is at `uri`, or else inside it. */
  gltf(uri = `data:application/octet-stream;base64,${this.binary.toString("base64")}`) {
    return JSON.stringify(this.document(uri), null, 2);
  }
}

/** A model that `build` has filled. */
export function model(build) {
  const made = new Model();
  build(made);
  return made;
}

/** The model as a GLB whose geometry is compressed by `"draco"` or `"meshopt"`, by the usual tools. */
export async function compressed(source, method) {
  const { NodeIO } = await import("@gltf-transform/core");
  const { EXTMeshoptCompression, KHRDracoMeshCompression } = await import("@gltf-transform/extensions");
  const extension = method === "draco" ? KHRDracoMeshCompression : EXTMeshoptCompression;
  const io = new NodeIO().registerExtensions([extension]);
  const document = await io.readBinary(Uint8Array.from(source.glb()));
  if (method === "draco") {
    io.registerDependencies({ "draco3d.encoder": await (await import("draco3dgltf")).default.createEncoderModule() });
  } else {
    const { MeshoptEncoder } = await import("meshoptimizer/encoder");
    await MeshoptEncoder.ready;
    io.registerDependencies({ "meshopt.encoder": MeshoptEncoder });
  }
  document.createExtension(extension).setRequired(true);
  return Buffer.from(await io.writeBinary(document));
}
