// Havok's WebAssembly build. It has no character controller, and no switch for continuous collision.
// Its default friction, restitution and linear damping are the same as Twinstep's.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { indexed, SUBSTEPS, TICK_SECONDS } from "../scenes.mjs";

const require = createRequire(import.meta.url);

const [ORIGIN, UNTURNED] = [
  [0, 0, 0],
  [0, 0, 0, 1],
];
/** A pose in the body buffer is a 4 × 4 matrix, whose last column is the position. */
const [POSE_FLOATS, POSITION] = [15, 12];

/** @type {(entry: string) => Promise<import("./index.mjs").Contender>} */
export async function load(entry) {
  const H = await require(entry)({ wasmBinary: readFileSync(require.resolve(`${entry}/lib/umd/HavokPhysics.wasm`)) });

  /** @type {(reply: [unknown, any]) => any} */
  function checked([result, value]) {
    if (result !== H.Result.RESULT_OK) throw new Error(`Havok refused a call, with result ${result.value}`);
    return value;
  }

  const SHAPES = {
    box: (size) => H.HP_Shape_CreateBox(ORIGIN, UNTURNED, [size, size, size]),
    sphere: (size) => H.HP_Shape_CreateSphere(ORIGIN, size / 2),
    capsule: (size) => H.HP_Shape_CreateCapsule([0, -size / 4, 0], [0, size / 4, 0], size / 4),
    cylinder: (size) => H.HP_Shape_CreateCylinder([0, -size / 2, 0], [0, size / 2, 0], size / 2),
  };

  /** @type {(triangles: import("../scenes.mjs").Triangle[]) => [unknown, any]} */
  function mesh(triangles) {
    const { vertices, indices } = indexed(triangles);
    const [verticesAt, indicesAt] = [vertices, indices].map(({ byteLength }) => H._malloc(byteLength));
    H.HEAPF32.set(vertices, verticesAt / 4);
    H.HEAPU32.set(indices, indicesAt / 4);
    const reply = H.HP_Shape_CreateMesh(verticesAt, vertices.length / 3, indicesAt, indices.length / 3);
    for (const address of [verticesAt, indicesAt]) H._free(address);
    return reply;
  }

  /** @type {import("./index.mjs").Contender["world"]} */
  function world({ floorHalfWidth, triangles, bodies, size, angularDamping }) {
    const world = checked(H.HP_World_Create());
    H.HP_World_SetGravity(world, [0, -9.81, 0]);
    const add = (shape, position, moves, moments = [1, 1, 1]) => {
      const body = checked(H.HP_Body_Create());
      H.HP_Body_SetShape(body, shape);
      H.HP_Body_SetMotionType(body, moves ? H.MotionType.DYNAMIC : H.MotionType.STATIC);
      H.HP_Body_SetPosition(body, position);
      if (moves) {
        H.HP_Body_SetMassProperties(body, [ORIGIN, 1, moments, UNTURNED]);
        H.HP_Body_SetAngularDamping(body, angularDamping);
      }
      H.HP_World_AddBody(world, body, false);
      return body;
    };
    const floorSize = [2 * floorHalfWidth, 1, 2 * floorHalfWidth];
    const groundShape = checked(triangles ? mesh(triangles) : H.HP_Shape_CreateBox([0, -0.5, 0], UNTURNED, floorSize));
    const ground = add(groundShape, ORIGIN, false);
    const shapes = Object.fromEntries(Object.entries(SHAPES).map(([name, make]) => [name, checked(make(size))]));
    const made = bodies.map(({ shape, position, moments }) => add(shapes[shape], position, true, moments));

    const buffer = checked(H.HP_World_GetBodyBuffer(world));
    const poseAt = made.map((body) => (buffer + checked(H.HP_Body_GetWorldTransformOffset(body))) / 4);
    const [poses, velocities] = [new Float32Array(POSE_FLOATS * made.length), new Float64Array(6 * made.length)];
    /** Copies a pose out, and says whether it changed. That costs less than asking Havok whether the body is awake. */
    const readPose = (index) => {
      const [heap, from, to] = [H.HEAPF32, poseAt[index], POSE_FLOATS * index];
      let changed = false;
      for (let i = 0; i < POSE_FLOATS; i++) {
        // The last row of the matrix is padding.
        if (i % 4 === 3) continue;
        changed ||= poses[to + i] !== heap[from + i];
        poses[to + i] = heap[from + i];
      }
      return changed;
    };
    return {
      tick(kicks) {
        for (const { entity, impulse } of kicks) {
          const [heap, at] = [H.HEAPF32, poseAt[entity] + POSITION];
          H.HP_Body_ApplyImpulse(
            made[entity],
            [heap[at], heap[at + 1], heap[at + 2]],
            [impulse.x, impulse.y, impulse.z],
          );
        }
        for (let i = 0; i < SUBSTEPS; i++) H.HP_World_Step(world, TICK_SECONDS / SUBSTEPS);
        let moved = 0;
        for (let index = 0; index < made.length; index++) {
          if (!readPose(index)) continue;
          velocities.set(H.HP_Body_GetLinearVelocity(made[index])[1], 6 * index);
          velocities.set(H.HP_Body_GetAngularVelocity(made[index])[1], 6 * index + 3);
          moved++;
        }
        return { moved };
      },
      heights: () => made.map((_, index) => poses[POSE_FLOATS * index + POSITION + 1]),
      dispose() {
        for (const body of [ground, ...made]) {
          H.HP_World_RemoveBody(world, body);
          H.HP_Body_Release(body);
        }
        for (const shape of [groundShape, ...Object.values(shapes)]) H.HP_Shape_Release(shape);
        H.HP_World_Release(world);
      },
    };
  }

  return { world };
}
