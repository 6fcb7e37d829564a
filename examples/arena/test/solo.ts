// One predicting player in a match, with no sockets and no clock.

import assert from "node:assert/strict";
import { Vector3 } from "three";
import { Prediction } from "../client/prediction.ts";
import { STILL } from "../client/session.ts";
import { Timeline } from "../client/timeline.ts";
import type { Match } from "../server/match.ts";
import type { Orders } from "../server/rules.ts";
import { aimAlong } from "../shared/aim.ts";
import { centreHeight, EYE_HEIGHT } from "../shared/character.ts";
import type { Triple } from "../shared/level.ts";
import type { Action, Frame, Input, PlayerFrame, Welcome } from "../shared/protocol.ts";

/** Five ticks are 167 ms. */
export const DELAY_TICKS = 5;

export const orders = (id: string, isJoining: boolean, ...inputs: Input[]): Orders => ({
  id,
  name: id.toUpperCase(),
  isJoining,
  inputs,
});

export function playerIn({ players }: Frame, wanted = "me"): PlayerFrame {
  const found = players.find(({ id }) => id === wanted);
  assert.ok(found, `${wanted} is in the frame`);
  return found;
}

/** The player "me", whose frames arrive a round trip after its inputs left. */
export class Solo {
  readonly match: Match;
  readonly prediction: Prediction;
  readonly timeline: Timeline;
  /** The server's latest. */
  frame: Frame;
  /** What it does in every step, unless the step says otherwise. */
  holds: Partial<Input> = {};
  /** The orders of the other people for a tick. */
  others: (tick: number) => Orders[] = () => [];
  readonly #inFlight: Frame[] = [];

  static async join(match: Match, ...others: string[]): Promise<Solo> {
    return new Solo(match, match.welcome(await match.advance(["me", ...others].map((id) => orders(id, true)))));
  }

  private constructor(match: Match, { level, frame }: Pick<Welcome, "level" | "frame">) {
    this.match = match;
    this.frame = frame;
    this.timeline = new Timeline(frame);
    this.prediction = new Prediction(playerIn(frame), level, frame);
  }

  get position(): Vector3 {
    return new Vector3().copy(this.prediction.predictor.state.position);
  }

  /** Where the server has an entity. */
  at(id: string): Vector3 {
    const entity = this.match.kernel.get(id);
    assert.ok(entity, `${id} is in the room`);
    return new Vector3().copy(entity.transform.position);
  }

  async step(steering: Partial<Input> = {}): Promise<Frame> {
    const tick = this.frame.tick + 1;
    const input = { ...STILL, ...this.holds, ...steering };
    const { move, lift, sprint, crouch } = input;
    const sequence = this.prediction.step(tick, { move, lift, sprint, crouch });
    this.frame = await this.match.advance([orders("me", false, { ...input, tick, sequence }), ...this.others(tick)]);
    const arrived = this.#inFlight.push(this.frame) > DELAY_TICKS ? this.#inFlight.shift() : undefined;
    if (arrived) {
      this.timeline.add(arrived);
      if (arrived.wall) this.prediction.setWall(arrived.wall);
      this.prediction.reconcile(this.timeline.latest);
    }
    return this.frame;
  }

  async wait(ticks: number, steering: Partial<Input> = {}): Promise<void> {
    for (let i = 0; i < ticks; i++) await this.step(steering);
  }

  /** Walks to each place in turn, and waits there until its feet are at that height. */
  async go(...stops: Triple[]): Promise<void> {
    for (const [x, y, z] of stops) {
      const deadline = this.frame.tick + 600;
      for (;;) {
        const way = new Vector3(x, y + centreHeight(this.prediction.predictor.state), z).sub(this.position);
        if (way.length() < 0.3) break;
        assert.ok(this.frame.tick < deadline, `stuck at ${this.position.toArray()} on the way to ${[x, y, z]}`);
        await this.step(Math.hypot(way.x, way.z) > 0.2 ? { move: { x: way.x, z: way.z } } : {});
      }
    }
  }

  /** It goes on looking that way. */
  act(kind: Action["kind"], target: Vector3): Promise<Frame> {
    const origin = this.position.add({ x: 0, y: EYE_HEIGHT, z: 0 });
    const direction = target.clone().sub(origin);
    Object.assign(this.holds, aimAlong(direction));
    return this.step({ action: { kind, origin, direction, atTick: this.frame.tick - 3 } });
  }
}
