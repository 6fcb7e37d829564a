// Everything but the player's own character is drawn a little in the past, between two frames from the server.

import { MathUtils, Quaternion, Vector3 } from "three";
import { turnBetween } from "../shared/aim.ts";
import { TICK_RATE_HZ } from "../shared/level.ts";
import type { Frame, PlayerFrame, Pose } from "../shared/protocol.ts";

/** The world at a moment, which may lie between two ticks. */
export interface Moment {
  tick: number;
  players: PlayerFrame[];
  bodies: Pose[];
}

export class Timeline {
  /** Oldest first, each with every body. */
  readonly #frames: Frame[];
  latest: Frame;

  constructor(first: Frame) {
    this.#frames = [first];
    this.latest = first;
  }

  add(frame: Frame): void {
    const bodies = this.latest.bodies.map((old) => frame.bodies.find(({ id }) => id === old.id) ?? old);
    this.latest = { ...frame, bodies };
    if (this.#frames.push(this.latest) > 2 * TICK_RATE_HZ) this.#frames.shift();
  }

  /** Blends as the kernel's `atTick` does, so a shot at what is drawn hits. It never guesses beyond the last frame. */
  at(wanted: number): Moment {
    const to = this.#frames.find((frame) => frame.tick > wanted) ?? this.latest;
    const from = this.#frames.findLast((frame) => frame.tick <= wanted) ?? to;
    const tick = MathUtils.clamp(wanted, from.tick, to.tick);
    const t = from === to ? 0 : (tick - from.tick) / (to.tick - from.tick);
    const next = <T extends { id: string }>(list: T[], old: T) =>
      to.teleported.includes(old.id) ? old : (list.find(({ id }) => id === old.id) ?? old);

    const players = from.players.map((a) => {
      const b = next(to.players, a);
      const [yaw, pitch] = [a.yaw + turnBetween(a.yaw, b.yaw) * t, MathUtils.lerp(a.pitch, b.pitch, t)];
      return { ...a, position: new Vector3().copy(a.position).lerp(b.position, t), yaw, pitch };
    });
    const bodies = from.bodies.map((a) => {
      const b = next(to.bodies, a);
      const [start, end] = [a, b].map(({ rotation: { x, y, z, w } }) => new Quaternion(x, y, z, w));
      const rotation = start && end ? start.slerp(end, t) : a.rotation;
      return { id: a.id, position: new Vector3().copy(a.position).lerp(b.position, t), rotation };
    });
    return { tick, players, bodies };
  }
}
