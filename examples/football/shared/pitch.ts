// The pitch, the ball and the cars. Blue defends the goal at -z, and orange the one at +z.

import { Quaternion } from "three";
import type { Entity, Scene, Vec3Like } from "twinstep";

export const TICK_RATE_HZ = 60;
export const HALF_WIDTH = 20;
export const HALF_LENGTH = 30;
export const GOAL = { width: 14, height: 5, depth: 6 };
export const BALL_RADIUS = 1.2;
export const KICK_OFF = [0, 4, 0];
export const SEATS = [0, 1, 2, 3];
export const CHASSIS = [1.8, 0.6, 3.2] as const;
export const WHEELS = [-0.9, 0.9].flatMap((x) =>
  [-1.05, 1.05].map((z) => ({ position: [x, -0.1, z] as const, radius: 0.4, steers: z > 0, driven: true, grip: 1.6 })),
);

/** 0 is blue, and 1 is orange. */
export type Team = 0 | 1;
export const teamOf = (seat: number): Team => (seat % 2 ? 1 : 0);
/** The direction along z in which a team attacks. */
export const attackOf = (team: Team) => (team ? -1 : 1);
export const carId = (seat: number) => `car:${seat}`;

/** The walls are higher than they are drawn, and there is a lid, so nothing can leave. */
const LID = 16;

export const heading = (radians: number) => new Quaternion().setFromAxisAngle({ x: 0, y: 1, z: 0 }, radians);

function box(id: string, position: Vec3Like, size: Vec3Like, turn = 0): Entity {
  return { id, transform: { position, rotation: heading(turn) }, collider: { shape: "box", size, friction: 0.2 } };
}

function end(team: Team): Entity[] {
  const at = (distance: number) => -attackOf(team) * (HALF_LENGTH + distance);
  const flank = HALF_WIDTH - GOAL.width / 2;
  const line = 2 * BALL_RADIUS;
  return [
    ...[-1, 1].flatMap((side) => [
      box(
        `wall:end:${team}:${side}`,
        [side * (HALF_WIDTH - flank / 2), LID / 2, at(GOAL.depth / 2)],
        [flank, LID, GOAL.depth],
      ),
      // A cut corner sends the ball back into play.
      box(
        `wall:corner:${team}:${side}`,
        [side * (HALF_WIDTH - 2.5), LID / 2, at(-2.5)],
        [10, LID, 2],
        (-side * attackOf(team) * Math.PI) / 4,
      ),
    ]),
    box(`net:${team}`, [0, GOAL.height / 2, at(GOAL.depth + 0.5)], [GOAL.width, GOAL.height, 1]),
    box(`lid:${team}`, [0, (GOAL.height + LID) / 2, at(GOAL.depth / 2)], [GOAL.width, LID - GOAL.height, GOAL.depth]),
    // It starts a ball's width behind the line, so the whole ball must cross.
    {
      id: `goal:${team}`,
      transform: { position: [0, GOAL.height / 2, at((line + GOAL.depth) / 2)] },
      collider: { shape: "box", size: [GOAL.width, GOAL.height, GOAL.depth - line], collision: "trigger" },
    },
  ];
}

export const PITCH = {
  config: { tickRateHz: TICK_RATE_HZ, gravity: [0, -14, 0], inertia: "shape", historyTicks: 0 },
  entities: [
    { id: "grass", transform: { position: [0, -1, 0] }, collider: { shape: "box", size: [44, 2, 76] } },
    box("lid", [0, LID + 1, 0], [44, 2, 76]),
    ...[-1, 1].map((side) =>
      box(`wall:side:${side}`, [side * (HALF_WIDTH + 1), LID / 2, 0], [2, LID, 2 * (HALF_LENGTH + GOAL.depth)]),
    ),
    ...end(0),
    ...end(1),
    {
      id: "ball",
      transform: { position: KICK_OFF },
      rigidBody: { mass: 25, linearDamping: 0.3, angularDamping: 0.5, ccdEnabled: true },
      collider: { shape: { type: "sphere", radius: BALL_RADIUS }, restitution: 0.65, restitutionCombine: "max" },
    },
  ],
} satisfies Scene;

export function startOf(seat: number) {
  const attack = attackOf(teamOf(seat));
  return { position: [seat < 2 ? 0 : 7 * attack, 0.9, -20 * attack], rotation: heading(attack > 0 ? 0 : Math.PI) };
}

export function car(seat: number): Entity {
  return {
    id: carId(seat),
    transform: startOf(seat),
    rigidBody: { mass: 600, centerOfMass: [0, -0.4, 0], angularDamping: 0.5 },
    collider: { shape: "box", size: CHASSIS, friction: 0.2 },
    vehicle: { wheels: WHEELS, maxSpeed: 22, maxEngineForce: 8000, maxBrakeForce: 12_000 },
  };
}
