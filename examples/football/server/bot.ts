// The bot gets behind the ball, and drives it at the goal.

import { MathUtils, Quaternion, Vector3 } from "three";
import type { KernelView } from "twinstep";
import { attackOf, carId, HALF_LENGTH, HALF_WIDTH, TICK_RATE_HZ, teamOf } from "../shared/pitch.ts";
import { type Controls, PARKED } from "../shared/protocol.ts";

/** Clients guess that everybody else keeps their controls, so each change costs them a replay. */
const THINKS_EVERY_TICKS = 6;
const STUCK_AFTER_TICKS = 0.7 * TICK_RATE_HZ;
const BACKS_FOR_TICKS = TICK_RATE_HZ;
const RUN_UP = 11;
const CORNER = new Vector3(HALF_WIDTH - 3, 0, HALF_LENGTH - 3);
const OPEN_GRASS = [CORNER.clone().negate(), CORNER] as const;

export class Bot {
  #isCharging = false;
  #controls = PARKED;
  #movedAt: number | undefined;
  #backsUntil = 0;

  drive(world: KernelView, seat: number): Controls {
    const { tick } = world;
    if (tick % THINKS_EVERY_TICKS !== 0) return this.#controls;
    const [car, ball] = [world.get(carId(seat)), world.get("ball")];
    if (!car?.rigidBody || !ball) return PARKED;

    const here = new Vector3().copy(car.transform.position).setY(0);
    const target = new Vector3().copy(ball.transform.position).setY(0);
    const toGoal = new Vector3(0, 0, attackOf(teamOf(seat)) * (HALF_LENGTH + 3)).sub(target).normalize();
    // It charges once it is roughly behind the ball, and goes back for a run-up when it has passed it.
    const offLine = target.clone().sub(here).angleTo(toGoal);
    const runUp = target
      .clone()
      .addScaledVector(toGoal, -RUN_UP)
      .clamp(...OPEN_GRASS);
    this.#isCharging = offLine < (this.#isCharging ? 1.2 : 0.5) || here.distanceTo(runUp) < 4;
    if (this.#isCharging) target.addScaledVector(toGoal, -Math.max(0.4 * here.distanceTo(target), 1));
    else target.copy(runUp);

    const { x, y, z, w } = car.transform.rotation;
    const way = target.sub(here).applyQuaternion(new Quaternion(x, y, z, w).invert());
    const turn = Math.atan2(-way.x, way.z);
    const steer = MathUtils.clamp(Math.round(8 * turn) / 4, -1, 1);
    const speed = new Vector3().copy(car.rigidBody.linearVelocity).length();

    if (this.#movedAt === undefined || speed > 1 || tick < this.#backsUntil) this.#movedAt = tick;
    if (tick - this.#movedAt > STUCK_AFTER_TICKS) this.#backsUntil = tick + BACKS_FOR_TICKS;
    const isTooFast = speed > (Math.abs(turn) > 0.5 ? 8 : 15);
    this.#controls =
      tick < this.#backsUntil
        ? { throttle: -1, steer: turn > 0 ? -1 : 1, brake: 0 }
        : { throttle: Number(!isTooFast), steer, brake: Number(isTooFast && Math.abs(turn) > 0.5) };
    return this.#controls;
  }
}
