// Implicit shapes as triangles, for those that the kernel has no primitive for.

import { clamp, sinCos } from "../math.js";
import type { Implicit } from "./geometry.js";
import { emptySurface, type Surface } from "./surface.js";

/** A circle about Y: its radius and its height. */
type Ring = [number, number];

/** With these, a rounded shape stays within the 256 corners that a hull keeps. */
const ROUNDED = { sides: 20, bands: 10 };
const CYLINDER_SIDES = 32;

/** Turns rings, the lowest first, about Y. The first and the last must have no radius. */
function lathe(rings: Ring[], sides: number): Surface {
  const surface = emptySurface();
  for (const [ring, [radius, y]] of rings.entries()) {
    for (let side = 0; side < sides; side++) {
      const [sine, cosine] = sinCos((2 * Math.PI * side) / sides);
      surface.vertices.push(radius * sine, y, radius * cosine);
      const at = (down: number, along: number) => (ring - down) * sides + ((side + along) % sides);
      if (ring > 0) surface.indices.push(at(1, 0), at(1, 1), at(0, 1), at(1, 0), at(0, 1), at(0, 0));
    }
  }
  return surface;
}

/** The hull of two spheres. They meet the cone between them where their normals rise by the same slope. */
function rounded(height: number, bottom: number, top: number): Surface {
  const seam = height > 0 ? clamp((bottom - top) / height, -1, 1) : Math.sign(bottom - top);
  const ring = (rise: number, radius: number, y: number): Ring => [
    radius * Math.sqrt(1 - rise * rise),
    y + radius * rise,
  ];
  const inner = Array.from({ length: ROUNDED.bands - 1 }, (_, i) => -sinCos((Math.PI * (i + 1)) / ROUNDED.bands)[1]);
  const rises = [-1, ...inner, 1];
  // A sphere that lies within the other adds nothing.
  const lower = seam > -1 ? [...rises.filter((rise) => rise < seam), seam] : [];
  const upper = seam < 1 ? [seam, ...rises.filter((rise) => rise > seam)] : [];
  const rings = [
    ...lower.map((rise) => ring(rise, bottom, -height / 2)),
    ...upper.map((rise) => ring(rise, top, height / 2)),
  ];
  return lathe(rings, ROUNDED.sides);
}

export function tessellate(shape: Implicit): Surface {
  switch (shape.kind) {
    case "box": {
      const corners = Array.from({ length: 8 }, (_, i) => shape.size.map((side, k) => (((i >> k) & 1) - 0.5) * side));
      const faces = ["0462", "1375", "0154", "2673", "0231", "4576"];
      const indices = faces.flatMap((face) => [0, 1, 2, 0, 2, 3].map((corner) => Number(face[corner])));
      return { vertices: corners.flat(), indices };
    }
    case "sphere":
      return rounded(0, shape.radius, shape.radius);
    case "capsule":
      return rounded(shape.height, shape.bottom, shape.top);
    case "cylinder": {
      const y = shape.height / 2;
      return lathe(
        [
          [0, -y],
          [shape.bottom, -y],
          [shape.top, y],
          [0, y],
        ],
        CYLINDER_SIDES,
      );
    }
    case "plane": {
      const [x, z] = [shape.sizeX / 2, shape.sizeZ / 2];
      return { vertices: [-x, 0, -z, -x, 0, z, x, 0, z, x, 0, -z], indices: [0, 1, 2, 0, 2, 3] };
    }
  }
}
