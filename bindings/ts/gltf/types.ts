import type { Collider, Entity, EntityPatch, RigidBody } from "../types/entity.js";
import type { Config, Scene } from "../types/scene.js";
import type { Id, Quat, Vec3 } from "../types/values.js";

/** What `loadGltf` made of a file. */
export interface GltfLevel {
  /** For `new Kernel(scene)`. It is plain JSON, and its budgets have room to spare. */
  scene: Scene & { config: Config; entities: Entity[] };
  /** What could not be kept as the file has it. Each names its node, if it has one. */
  warnings: string[];
  /** The index of each entity's node. */
  nodes: Map<Id, number>;
  /**
   * Where the kinematic bodies that have a velocity are after this many seconds. The kernel leaves kinematic bodies to
   * the host, so pass these in each tick's `set`.
   */
  posesAt(seconds: number): EntityPatch[];
}

/** A node of the file's scene, as {@link GltfOptions.node} sees it. */
export interface GltfNode {
  /** Its place in the file's `nodes`. */
  index: number;
  /** Empty when it has none. */
  name: string;
  /** Its `extras`, where Blender puts custom properties. Empty when they are absent or no object. */
  extras: Record<string, unknown>;
  /** Whether it draws a mesh. */
  hasMesh: boolean;
  /** In the world. */
  position: Vec3;
  /** In the world. */
  rotation: Quat;
}

/** What the host wants of a node, over what the file says. */
export interface GltfNodeChanges {
  /** Makes its collider from its own mesh, or from that mesh's hull, or gives it none. Its children are not affected. */
  shape?: "mesh" | "convex" | "none";
  /** Fields for its collider, and for every part if it is a body. */
  collider?: Omit<Collider, "shape" | "size">;
  /** Fields for its body. It becomes one if it was none, and the colliders below it are then its parts. */
  rigidBody?: RigidBody;
}

/** How `loadGltf` reads a file. */
export interface GltfOptions {
  /** Called for each node of the scene, parents first. `false` leaves out the node and all below it. */
  node?: (node: GltfNode) => GltfNodeChanges | boolean | undefined;
  /** Gives the bytes of a buffer that is a file of its own, by its path from the glTF file's folder. */
  readBuffer?: (path: string) => Uint8Array | ArrayBuffer | Promise<Uint8Array | ArrayBuffer>;
  /** An `AbortSignal` that stops a download. */
  signal?: { readonly aborted: boolean };
}
