// Writes arena.gltf and arena.bin beside this file. Run it with `node` after a change.
// The physics is in KHR_physics_rigid_bodies, and the part of a node's name before the colon tells the game what it is.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as THREE from "three";
import type { Triple } from "../shared/level.ts";

const PHYSICS = "KHR_physics_rigid_bodies";
const X = new THREE.Vector3(1, 0, 0);
const Y = new THREE.Vector3(0, 1, 0);
const Z = new THREE.Vector3(0, 0, 1);

/** Rises towards -z, and fills half of a unit cube. */
function wedge(): THREE.BufferGeometry {
  const corners = [-1, -1, 1, 1, -1, 1, 1, 1, -1, -1, 1, -1, 1, -1, -1, -1, -1, -1].map((sign) => sign / 2);
  const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(corners, 3));
  return geometry.setIndex([0, 1, 2, 0, 2, 3, 1, 4, 2, 0, 3, 5, 2, 4, 5, 2, 5, 3]);
}

/** Ten metres square, and level with the floor at its edges. */
function hills(): THREE.BufferGeometry {
  const geometry = new THREE.PlaneGeometry(10, 10, 14, 14).rotateX(-Math.PI / 2);
  const points = geometry.getAttribute("position");
  for (let i = 0; i < points.count; i++) {
    const [x, z] = [points.getX(i), points.getZ(i)];
    const dome = Math.cos((x * Math.PI) / 10) * Math.cos((z * Math.PI) / 10);
    points.setY(i, dome * (1.3 + 0.35 * Math.sin(1.1 * x + 1) * Math.cos(1.2 * z)));
  }
  return geometry;
}

/** What is drawn. The first three collide as the implicit shape of the same index, and the rest as their triangles. */
const MESHES = {
  cube: new THREE.BoxGeometry(),
  ball: new THREE.SphereGeometry(0.5, 16, 10),
  barrel: new THREE.CylinderGeometry(0.5, 0.5, 1, 16),
  wedge: wedge(),
  hills: hills(),
};
const SHAPES = [
  { type: "box", box: { size: [1, 1, 1] } },
  { type: "sphere", sphere: { radius: 0.5 } },
  { type: "cylinder", cylinder: { height: 1, radiusBottom: 0.5, radiusTop: 0.5 } },
];
const MATERIALS = [
  { staticFriction: 0.5, dynamicFriction: 0.5, restitution: 0 },
  { staticFriction: 0.5, dynamicFriction: 0.5, restitution: 0.7 },
];

interface Options {
  mesh?: keyof typeof MESHES;
  turn?: [axis: THREE.Vector3, degrees: number];
  mass?: number;
}

const nodes: Record<string, unknown>[] = [];

function solid(name: string, translation: Triple, scale: Triple, { mesh: kind = "cube", turn, mass }: Options = {}) {
  const mesh = Object.keys(MESHES).indexOf(kind);
  const geometry = mesh < SHAPES.length ? { shape: mesh } : { mesh };
  const physics = { collider: { geometry, physicsMaterial: Number(kind === "ball") }, motion: mass && { mass } };
  const rotation =
    turn && new THREE.Quaternion().setFromAxisAngle(turn[0], THREE.MathUtils.degToRad(turn[1])).toArray();
  nodes.push({ name, mesh, translation, rotation, scale, extensions: { [PHYSICS]: physics } });
}

/** A solid given by where it stands, not by its centre. */
function block(name: string, [x, y, z]: Triple, size: Triple, options?: Options) {
  solid(name, [x, y + size[1] / 2, z], size, options);
}

block("floor", [0, -4, 0], [40, 4, 40]);
block("rail:north", [0, 0, -19.75], [40, 0.8, 0.5]);
block("rail:south", [0, 0, 19.75], [40, 0.8, 0.5]);
block("rail:west", [-19.75, 0, 0], [0.5, 0.8, 39]);
block("rail:east", [19.75, 0, 0], [0.5, 0.8, 39]);
block("deck", [0, 0, -14.5], [20, 3, 7]);
block("deck:tower", [15.5, 0, -15.5], [5, 5.5, 5]);
for (let i = 0; i < 12; i++) block(`stair:${i}`, [-7, 0, -5.25 - i * 0.5], [4, (i + 1) * 0.25, 0.5]);
block("ramp", [7, 0, -7], [4, 3, 8], { mesh: "wedge" });
block("ramp:small", [-14, 0, -12], [4, 1.5, 5], { mesh: "wedge" });
block("deck:landing", [-14, 0, -16.25], [4, 1.5, 3.5]);
block("gate:left", [-16.5, 0, 0], [3, 3.4, 0.6]);
block("gate:right", [-11.5, 0, 0], [3, 3.4, 0.6]);
block("gate:lintel", [-14, 2.6, 0], [2, 0.8, 0.6]);
block("gate:pillar-left", [-4, 3, -16], [1.2, 3, 1.2]);
block("gate:pillar-right", [4, 3, -16], [1.2, 3, 1.2]);
block("gate:beam", [0, 6, -16], [10.4, 0.7, 1.6]);
solid("terrain", [-14, 0, 12], [1, 1, 1], { mesh: "hills" });

// A wall to crouch behind, and one with a gap to crouch through.
block("cover:low", [3.2, 0, -1.3], [2.6, 1.3, 0.4], { turn: [Y, -25] });
const turn: Options["turn"] = [Y, 30];
const alongWall = (metres: number): Triple =>
  new THREE.Vector3(metres, 0, 0)
    .applyAxisAngle(Y, Math.PI / 6)
    .add({ x: 15, y: 0, z: 15 })
    .toArray();
block("cover:left", alongWall(-1.85), [2.5, 2.6, 0.5], { turn });
block("cover:right", alongWall(1.85), [2.5, 2.6, 0.5], { turn });
block("cover:lintel", [15, 1.3, 15], [1.2, 1.3, 0.5], { turn });

const pyramid = [4, 3, 2, 1].flatMap((count, row) =>
  Array.from({ length: count }, (_, i): Triple => [-5.5 + row / 2 + i, row * 0.9, 1]),
);
const crates: Triple[] = [...pyramid, [-3, 3, -12], [3, 3, -12], [12, 0, -6]];
for (const [i, at] of crates.entries()) block(`crate:${i}`, at, [0.9, 0.9, 0.9], { mass: 20 });
solid("ball:0", [3.5, 4, 2], [1.1, 1.1, 1.1], { mesh: "ball", mass: 2 });
solid("ball:1", [5, 6, 0.5], [1.1, 1.1, 1.1], { mesh: "ball", mass: 2 });
for (const [i, z] of [10.5, 12, 13.5].entries()) {
  solid(`barrel:${i}`, [10.5, 0.45, z], [0.9, 1.2, 0.9], { mesh: "barrel", turn: [Z, 90], mass: 25 });
}

// The see-saw's hinge joins a node on the plank to one that stands still.
const pivot: Triple = [15, 0.62, 8];
solid("gate:fulcrum", [15, 0.25, 8], [0.5, 1.2, 0.5], { mesh: "barrel", turn: [X, 90] });
solid("seesaw", pivot, [6, 0.14, 1.3], { mass: 40 });
const hinge = nodes.length;
Object.assign(nodes[hinge - 1] ?? {}, { children: [hinge] });
nodes.push({ name: "hinge", extensions: { [PHYSICS]: { joint: { connectedNode: hinge + 1, joint: 0 } } } });
nodes.push({ name: "pivot", translation: pivot });
const HINGE = {
  limits: [
    { linearAxes: [0, 1, 2], min: 0, max: 0 },
    { angularAxes: [0, 1], min: 0, max: 0 },
  ],
};

const chunks: Uint8Array[] = [];
const [accessors, bufferViews]: [object[], object[]] = [[], []];

function accessor(values: Float32Array | Uint32Array, fields: object): number {
  const byteOffset = chunks.reduce((sum, { length }) => sum + length, 0);
  chunks.push(new Uint8Array(values.buffer));
  const bufferView = bufferViews.push({ buffer: 0, byteOffset, byteLength: values.byteLength }) - 1;
  return accessors.push({ bufferView, ...fields }) - 1;
}

const meshes = Object.entries(MESHES).map(([name, geometry]) => {
  const [points, corners] = [
    Float32Array.from(geometry.getAttribute("position").array),
    Uint32Array.from(geometry.index?.array ?? []),
  ];
  const { min, max } = new THREE.Box3().setFromArray(points);
  const POSITION = accessor(points, {
    componentType: 5126,
    type: "VEC3",
    count: points.length / 3,
    min: min.toArray(),
    max: max.toArray(),
  });
  const indices = accessor(corners, { componentType: 5125, type: "SCALAR", count: corners.length });
  return { name, primitives: [{ attributes: { POSITION }, indices }] };
});

const bytes = Buffer.concat(chunks);
const file = {
  asset: { version: "2.0", generator: "examples/arena/level/make.ts" },
  extensionsUsed: [PHYSICS, "KHR_implicit_shapes"],
  extensions: {
    [PHYSICS]: { physicsMaterials: MATERIALS, physicsJoints: [HINGE] },
    KHR_implicit_shapes: { shapes: SHAPES },
  },
  scene: 0,
  scenes: [{ nodes: [...nodes.keys()].filter((index) => index !== hinge) }],
  nodes,
  meshes,
  accessors,
  bufferViews,
  buffers: [{ uri: "arena.bin", byteLength: bytes.length }],
};
writeFileSync(join(import.meta.dirname, "arena.bin"), bytes);
writeFileSync(join(import.meta.dirname, "arena.gltf"), `${JSON.stringify(file).replaceAll('{"name"', '\n{"name"')}\n`);
