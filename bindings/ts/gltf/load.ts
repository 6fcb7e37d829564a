import type { Config } from "../types/scene.js";
import { type Built, buildEntities } from "./entities.js";
import { checkRequired, warnOfUnread } from "./extensions.js";
import { Accessors } from "./file/accessors.js";
import { parseContainer } from "./file/container.js";
import { openSource } from "./file/source.js";
import { readTree } from "./file/tree.js";
import { checkOptions } from "./host.js";
import { Ids } from "./ids.js";
import { addJoints } from "./joints.js";
import { KERNEL } from "./limits.js";
import { groupNodes } from "./physics/groups.js";
import { posesAt } from "./physics/kinematics.js";
import { MeshFinder } from "./shapes/geometry.js";
import { SolidBuilder } from "./shapes/solids.js";
import type { GltfLevel, GltfOptions } from "./types.js";
import { Warnings } from "./warnings.js";

/** The bodies and colliders that a host can add to a level: as many as an empty room takes. */
const SPARE_ENTITIES = 1000;

function configFor(all: Built[], warnings: Warnings): Config {
  const budget = (has: (built: Built) => unknown) => 2 * all.filter(has).length + SPARE_ENTITIES;
  const triangles = all.reduce((sum, built) => sum + built.triangles, 0);
  if (triangles > KERNEL.MAX_ROOM_TRIANGLES) {
    warnings.add(
      undefined,
      `characters may meet ${triangles} triangles, over the limit of ${KERNEL.MAX_ROOM_TRIANGLES}`,
    );
  }
  const maxSnapshotTriangles = Math.min(triangles + KERNEL.MAX_SNAPSHOT_TRIANGLES, KERNEL.MAX_ROOM_TRIANGLES);
  return {
    inertia: "shape",
    maxRigidBodies: budget(({ entity }) => entity.rigidBody),
    maxColliders: budget(({ entity }) => entity.collider),
    ...(2 * triangles > KERNEL.MAX_SNAPSHOT_TRIANGLES && { maxSnapshotTriangles }),
  };
}

/**
 * Reads a glTF file as a scene. A plain model becomes a static level, and one with `KHR_physics_rigid_bodies` or
 * `OMI_physics_body` gives what those describe. The same file gives the same bits in Node and in any browser.
 *
 * ```ts
 * const { scene, warnings } = await loadGltf("level.glb");
 * const room = new Kernel(scene);
 * ```
 *
 * @param source A path, a URL, or the bytes of a file. In a browser a path is a URL from the page.
 * @throws A `PhysicsError` that names the cause, for a file that cannot be read or used.
 */
export async function loadGltf(
  source: string | { readonly href: string } | Uint8Array | ArrayBuffer,
  options?: GltfOptions,
): Promise<GltfLevel> {
  const checked = checkOptions(options);
  const file = await openSource(source, checked);
  const container = parseContainer(file.bytes);
  const { json } = container;
  checkRequired(json);

  // The JSON alone says how large the level is, so one that is too large is refused before a buffer is read.
  const [warnings, accessors] = [new Warnings(), new Accessors(container, file)];
  const reading = { json, tree: readTree(json), meshes: new MeshFinder(json, accessors, warnings), warnings };
  const grouping = groupNodes(reading, checked);
  const [groups, builder] = [[...grouping.groups.values()], new SolidBuilder(warnings)];
  for (const { members, type } of groups)
    for (const { node, geometry } of members) builder.reserve(node, geometry, type);
  await accessors.decode();

  const ids = new Ids(reading.tree.scene);
  const entities = buildEntities(groups, builder, ids, warnings);
  const further = addJoints(entities, grouping, ids, reading);
  const all = [...entities.values(), ...further];
  warnOfUnread(
    grouping.carriers.keys(),
    groups.flatMap(({ members }) => members.map(({ node }) => node)),
    reading,
  );
  if (all.length === 0) warnings.add(undefined, "the file's scene has nothing to collide with");

  const coasting = all.flatMap((built) => built.coasting ?? []);
  return {
    scene: { config: configFor(all, warnings), entities: all.map(({ entity }) => entity) },
    warnings: warnings.list(),
    nodes: new Map(all.map(({ entity, node }) => [entity.id, node.index])),
    posesAt: (seconds) => posesAt(coasting, seconds),
  };
}
