// Fills a level with stacks of bodies and with players.

import { KCC_PLAYER, Kernel } from "twinstep";
import { fan, LevelError } from "./level.mjs";
import { pick } from "./random.mjs";

const PLAYERS = 16;
const STACKS = 100;
const SHAPES = ["box", "disc", "sphere"];
/** Without a mass no body blocks a bot, so a client that knows only the level predicts every step of it. */
const BOT = { ...KCC_PLAYER, mass: undefined, maxPushForce: undefined };
/** Around the level, in metres. */
const MARGIN = 40;

/**
 * The entities of a room: `solids`, which clients need too, then `players` and `bodies`. A level that is a
 * `scene` has its entities in place of the triangles, which then only mark its floors.
 */
export function populate(triangles, random, scene) {
  const { ground, top } = groundUnder(triangles);
  const level = scene?.entities ?? [
    { id: "level", collider: { shape: { type: "mesh", vertices: triangles.flat(2) } } },
  ];
  const solids = [...level, ground];
  const spots = freeSpots({ ...scene, entities: solids }, [triangles, top], PLAYERS + STACKS, random);

  const players = spots.slice(0, PLAYERS).map(([x, y, z], i) => ({
    id: `bot${i}`,
    transform: { position: [x, y + 1.5, z] },
    characterMovement: BOT,
  }));
  const bodies = spots.slice(PLAYERS).flatMap(([x, y, z], stack) =>
    SHAPES.map((shape, layer) => ({
      id: stack * SHAPES.length + layer,
      transform: { position: [x, y + 0.9 + layer * 0.7, z] },
      rigidBody: { mass: 5, linearDamping: 0.1, angularDamping: 0.5 },
      collider: { shape, size: [0.6, 0.6, 0.6] },
    })),
  );
  return { solids, players, bodies };
}

/** A slab that catches whatever falls off the level, and the triangles of its top. */
function groundUnder(triangles) {
  const corners = triangles.flat();
  const bound = (choose) => corners.reduce((best, corner) => best.map((value, axis) => choose(value, corner[axis])));
  const [[x0, lowest, z0], [x1, , z1]] = [bound(Math.min), bound(Math.max)];
  const y = lowest - 0.1;
  const ground = {
    id: "ground",
    transform: { position: [(x0 + x1) / 2, y - 0.5, (z0 + z1) / 2] },
    collider: { shape: "box", size: [x1 - x0 + 2 * MARGIN, 1, z1 - z0 + 2 * MARGIN] },
  };
  const m = MARGIN / 2;
  return {
    ground,
    top: fan([
      [x0 - m, y, z0 - m],
      [x0 - m, y, z1 + m],
      [x1 + m, y, z1 + m],
      [x1 + m, y, z0 - m],
    ]),
  };
}

/** Points on walkable triangles, apart and with room above them. A later surface is used when the earlier is full. */
function freeSpots(scene, surfaces, count, random) {
  const world = new Kernel(scene);
  const spots = [];
  const isFree = ([x, y, z]) =>
    spots.every((spot) => Math.max(Math.abs(spot[0] - x), Math.abs(spot[2] - z)) > 1) &&
    world.overlap({ shape: "box", size: [1, 2.2, 1], position: [x, y + 1.6, z] }).length === 0;

  for (const surface of surfaces) {
    const floors = surface.filter(isWalkable);
    for (let attempt = 0; floors.length > 0 && spots.length < count && attempt < 50 * count; attempt++) {
      const spot = pointIn(pick(floors, random), random);
      if (isFree(spot)) spots.push(spot);
    }
  }
  world.dispose();
  if (spots.length < count) throw new LevelError(`it has room for only ${spots.length} of ${count} players and stacks`);
  return spots;
}

function isWalkable([a, b, c]) {
  const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
  const [x, y, z] = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  return y > 2 * Math.sqrt(x * x + z * z);
}

function pointIn([a, b, c], random) {
  const [s, t] = [Math.sqrt(random()), random()];
  return a.map((value, axis) => (1 - s) * value + s * (1 - t) * b[axis] + s * t * c[axis]);
}
