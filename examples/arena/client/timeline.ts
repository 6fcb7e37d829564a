// Everything but the player's own character is drawn a little in the past, between two frames from the server.

import { MathUtils, Quaternion, Vector3 } from "three";
import { turnBetween } from "../shared/aim.ts";
import { centreHeight } from "../shared/character.ts";
import { TICK_RATE_HZ } from "../shared/level.ts";
import type { Frame, PlayerFrame, Pose } from "../shared/protocol.ts";

/** The world at a moment, which may lie between two ticks. */
export interface Moment {
  tick: number;
  players: PlayerFrame[];
  bodies: Pose[];
  wall: number[];
}

const KEPT_TICKS = 60 * TICK_RATE_HZ;

/** The last minute of frames. The game draws its end, and a replay the rest. */
export class Timeline {
  /** Oldest first, each with every body and the wall. */
  readonly #frames: Frame[];
  latest: Frame;

  /** `first` is a welcome's frame. What `before` holds of the time up to it is kept, so a replay spans a new join. */
  constructor(first: Frame, before?: Timeline) {
    const earlier = before && before.latest.tick < first.tick ? before.#frames : [];
    this.#frames = [...earlier.filter(({ tick }) => tick >= first.tick - KEPT_TICKS), first];
    this.latest = first;
  }

  get oldestTick(): number {
    return (this.#frames[0] ?? this.latest).tick;
  }

  add(frame: Frame): void {
    const bodies = new Map([...this.latest.bodies, ...frame.bodies].map((body) => [body.id, body]));
    for (const id of frame.removed) bodies.delete(id);
    this.latest = { ...frame, bodies: [...bodies.values()], wall: frame.wall ?? this.latest.wall };
    this.#frames.push(this.latest);
    while (this.oldestTick < frame.tick - KEPT_TICKS) this.#frames.shift();
  }

  /** A timeline that stays as this one is now. */
  copy(): Timeline {
    const copy = new Timeline(this.latest);
    copy.#frames.splice(0, 1, ...this.#frames);
    return copy;
  }

  /** The frames after one moment, up to another. */
  between(after: number, upTo: number): Frame[] {
    return this.#frames.filter(({ tick }) => tick > after && tick <= upTo);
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
      // A crouch moves the centre and not the feet, so the centre of one posture is blended only with its like.
      const end = new Vector3().copy(b.position).setY(b.position.y + centreHeight(a) - centreHeight(b));
      return { ...a, position: new Vector3().copy(a.position).lerp(end, t), yaw, pitch };
    });
    const bodies = from.bodies.map((a) => {
      const b = next(to.bodies, a);
      const [start, end] = [a, b].map(({ rotation: { x, y, z, w } }) => new Quaternion(x, y, z, w));
      const rotation = start && end ? start.slerp(end, t) : a.rotation;
      return { id: a.id, position: new Vector3().copy(a.position).lerp(b.position, t), rotation };
    });
    return { tick, players, bodies, wall: from.wall ?? [] };
  }
}
