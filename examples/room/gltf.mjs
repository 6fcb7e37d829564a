// A glTF file as the room's level.

import { Kernel } from "twinstep";
import { loadGltf } from "twinstep/gltf";
import { LevelError } from "./level.mjs";

/** The rays along each side of the level that look for floors. */
const RAYS = 48;
const STOREYS = 8;
/** The room has ids of its own, such as "ground". */
const renamed = (id) => `level/${id}`;

function boundsOf(kernel) {
  const ends = kernel.debugLines();
  if (ends.length === 0) throw new LevelError("it has nothing to collide with");
  const bound = (choose) =>
    [0, 1, 2].map((axis) => ends.reduce((best, value, i) => (i % 3 === axis ? choose(best, value) : best), ends[axis]));
  return [bound(Math.min), bound(Math.max)];
}

/** A small triangle on each floor that a grid of rays finds, since a level's shapes need not be triangles. */
function floorsOf(kernel, [low, high]) {
  const floors = [];
  for (let ray = 0; ray < RAYS * RAYS; ray++) {
    const along = (axis, step) => low[axis] + ((step + 0.5) / RAYS) * (high[axis] - low[axis]);
    const [x, z] = [along(0, ray % RAYS), along(2, Math.floor(ray / RAYS))];
    for (let storey = 0, from = high[1] + 1; storey < STOREYS; storey++) {
      const hit = kernel.raycast({ origin: [x, from, z], direction: [0, -1, 0] });
      if (!hit) break;
      const { y } = hit.point;
      if (hit.distance > 0 && hit.normal.y > 0.9)
        floors.push([
          [x, y, z],
          [x, y, z + 0.1],
          [x + 0.1, y, z],
        ]);
      from = y - 1;
    }
  }
  return floors;
}

/** The file's `scene` and `warnings`, and `triangles` that mark its floors and span its bounds. */
export async function readGltf(path) {
  const { scene, warnings } = await loadGltf(path);
  const entities = scene.entities.map(({ id, joint, ...components }) => ({
    ...components,
    id: renamed(id),
    joint: joint && { ...joint, bodyA: renamed(joint.bodyA), bodyB: renamed(joint.bodyB) },
  }));
  const kernel = new Kernel(scene);
  const [low, high] = boundsOf(kernel);
  const triangles = [[low, high, high], ...floorsOf(kernel, [low, high])];
  kernel.dispose();
  return { scene: { ...scene, entities }, warnings, triangles };
}
