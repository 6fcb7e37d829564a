// Checks that each test file of KHR_physics_rigid_bodies does what its repository says of it.
//
//   node tests/levels/khronos.mjs FOLDER      the .gltf and .bin files of tests/ in eoineoineoin/glTF_Physics

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertWarns, G, near, open } from "../gltf/support.mjs";

const folder = process.argv[2];
const distance = (a, b) => Math.hypot(a.x - b[0], a.y - b[1], a.z - b[2]);

/** A point of a body's frame, in the world. */
function pointOf(level, id, [x, y, z]) {
  const { position: p, rotation: q } = level.kernel.get(id).transform;
  const [tx, ty, tz] = [2 * (q.y * z - q.z * y), 2 * (q.z * x - q.x * z), 2 * (q.x * y - q.y * x)];
  return {
    x: p.x + x + q.w * tx + q.y * tz - q.z * ty,
    y: p.y + y + q.w * ty + q.z * tx - q.x * tz,
    z: p.z + z + q.w * tz + q.x * ty - q.y * tx,
  };
}

/** The dynamic body "is expected to remain above the XZ plane, supported by a collision with the static geometry". */
function holds(level, [id]) {
  const events = level.run(1.5);
  assert.ok(events.some(({ type }) => type === "contactStart"));
  // Unsupported, it would be at y = -8. The static box ends at -0.5, and a body whose origin is its base rests there.
  assert.ok(level.at(id).y > -0.5 - 0.002, `y = ${level.at(id).y}`);
  assert.ok(level.warnings.every((warning) => /a dynamic body cannot be a mesh/.test(warning)));
}

/** The west body stays on the floor, and the east one passes through: wholly, or by its lower part. */
const filters = (heights) => (level, bodies) => {
  level.run(1.5);
  near(
    bodies.map((id) => level.at(id).y),
    heights,
    0.1,
  );
};

/** The cube hangs by its corner, and swings. `fixed` are the points of it that stay where they are. */
const swings =
  (...fixed) =>
  (level, [id]) => {
    let furthest = 0;
    level.run(3, () => {
      for (const [x, y, z] of fixed) near(pointOf(level, id, [x, y, z]), [x, y - 1, z], 0.02);
      furthest = Math.max(furthest, distance(level.at(id), [0, -1, 0]));
    });
    assert.ok(furthest > 0.5);
  };

/** The cube slides down a rail at 45°, to this distance along it. */
const slidesTo =
  (along) =>
  (level, [id]) => {
    level.run(3);
    near(level.at(id), [-along * Math.SQRT1_2, along * Math.SQRT1_2, 0], 0.02);
  };

/** The greatest height of each body after its first bounce, which comes 0.9 s in. */
function rebounds(level, bodies) {
  level.run(0.95);
  const peaks = bodies.map(() => 0);
  level.run(1.2, () => {
    for (const [i, id] of bodies.entries()) peaks[i] = Math.max(peaks[i], level.at(id).y);
  });
  return peaks;
}

const coasts =
  (position, spin) =>
  (level, [id]) => {
    level.run(1);
    near(level.at(id), position, 1e-3);
    near(level.body(id).angularVelocity, spin, 1e-3);
  };

const [STILL, ALONG_X, CORNER] = [
  [0, 0, 0],
  [1, 0, 0],
  [0.5, 0.5, 0.5],
];
const FALLEN = 5 - (G * 1.5 ** 2) / 2;

const EXPECTED = {
  ColliderTypeMatrix: Array(36).fill(holds),
  CollisionFilter: [filters([1, FALLEN]), filters([1, FALLEN]), filters([1.5, -0.5]), filters([1.5, -0.5])],
  Joint: [
    (level, [id]) => {
      level.run(3);
      near(pointOf(level, id, CORNER), [0.5, -0.5, 0.5], 0.01);
      near(level.at(id), [0, -1, 0], 0.01);
    },
    swings(CORNER),
    swings(CORNER, [-0.5, 0.5, 0.5]),
    // The frames of this one are turned so that their y is the world's z.
    swings(CORNER, [0.5, 0.5, -0.5]),
    swings(CORNER, [0.5, 0.5, -0.5]),
    slidesTo(-2),
    slidesTo(1),
    (level, [id]) => {
      const lengths = [];
      level.run(3, () => lengths.push(distance(pointOf(level, id, CORNER), [0, -0.5, 0])));
      near(Math.max(...lengths), 1, 0.02);
    },
    // A pendulum whose centre of mass starts level with its axis, 0.25 m from it.
    (level, [id]) => {
      const heights = [];
      level.run(3, () => heights.push(pointOf(level, id, [0, 0, 0.25]).y));
      near(level.at(id), ALONG_X, 0.01);
      near([Math.min(...heights), Math.max(...heights)], [-0.25, 0], 0.01);
    },
    (level, [id]) => {
      level.run(2);
      near(level.body(id).angularVelocity, [(Math.PI / 2) * (1 - Math.exp(-2)), 0, 0], 0.02);
      near(level.at(id), ALONG_X, 0.01);
    },
    (level, [id]) => {
      level.run(10);
      near(level.at(id), [0, 2 - G / 100, 0], 0.01);
    },
  ],
  Materials: [
    // Each falls 4 m, and rises again by that times the square of its restitution.
    (level, bodies) => near(rebounds(level, bodies), [1 + 4 * 0.5 ** 2, 5], 0.15),
    (level, bodies) => near(rebounds(level, bodies), [1, 1 + 4 * 0.5 ** 2], 0.1),
    // Frictions of 0 and of 1, to which 10 is cut, are averaged with the slope's default of 0.5.
    (level, bodies) => {
      level.run(1);
      near(
        bodies.map((id) => level.body(id).linearVelocity.y),
        [0.25, 0.75].map((friction) => (-G * (1 - friction)) / 2),
        0.1,
      );
      assertWarns(level, /its friction of 10 is cut to 1/);
    },
  ],
  MotionProperties: [
    coasts(STILL, STILL),
    coasts(ALONG_X, STILL),
    coasts(STILL, ALONG_X),
    coasts(ALONG_X, STILL),
    coasts(STILL, ALONG_X),
    coasts([0, 0.5, 0], STILL),
    // Bodies of 1 kg and of 100 kg at 5 m/s each carry one of 1 kg along.
    (level, bodies) => {
      level.run(1);
      const momentum = (pair) =>
        pair.reduce((sum, id) => sum + level.body(id).mass * level.body(id).linearVelocity.x, 0);
      const [light, heavy, nearer, further] = bodies;
      near([momentum([light, nearer]), momentum([heavy, further])], [5, 500], 0.01);
      near(
        [nearer, further].map((id) => level.body(id).linearVelocity.x),
        [5 / 2, 500 / 101],
        0.3,
      );
    },
    // It lands on one corner of the static box, and cannot tip.
    (level, [id]) => {
      level.run(3);
      near(pointOf(level, id, CORNER), [-0.25, 1.5, -0.25], 0.02);
    },
  ],
};

const names = [];
for (const [group, checks] of Object.entries(EXPECTED)) {
  for (const [number, check] of checks.entries()) {
    const name = `RigidBodies_${group}_${String(number).padStart(2, "0")}.gltf`;
    names.push(name);
    test(name, async () => {
      const level = await open(join(folder, name));
      const bodies = level.scene.entities.filter(({ rigidBody }) => rigidBody && rigidBody.bodyType !== "static");
      check(
        level,
        bodies.map(({ id }) => id),
      );
    });
  }
}

test("every file has its check", () => {
  assert.deepEqual(
    readdirSync(folder)
      .filter((name) => name.endsWith(".gltf"))
      .sort(),
    names.sort(),
  );
});
