// One stay in a room, from the welcome to the end of the connection. It draws nothing, so it runs in Node too.

import type { CharacterState, Entity, Vec3 } from "twinstep/character";
import { Clock } from "../../common/client/clock.ts";
import type { Uplink } from "../../common/client/link.ts";
import { TICK_RATE_HZ } from "../shared/level.ts";
import {
  type Action,
  type ClientMessages,
  type Frame,
  type Input,
  type Origin,
  type PlayerFrame,
  RELOAD_TICKS,
  type Welcome,
} from "../shared/protocol.ts";
import { Prediction } from "./prediction.ts";
import { type Moment, Timeline } from "./timeline.ts";

/** How early an input should reach the server, and how late a frame may be, on a steady network. */
const MARGIN_TICKS = 2;
/** After a longer pause, as in a hidden tab, the ticks in between are skipped. */
const MAX_CATCH_UP_TICKS = 8;
/** Neither clock strays further from the latest frame, however bad the network. */
const MAX_SKEW_TICKS = 24;

export type Steering = Omit<Input, "sequence" | "tick" | "action">;
export const STILL: Steering = { move: { x: 0, z: 0 }, lift: false, sprint: false, crouch: false, yaw: 0, pitch: 0 };

/** Decides each step. */
export type Pilot = (state: CharacterState) => Steering;

/** What to draw now. */
export interface Sight extends Moment {
  /** The player's own character, and the tick that it is at. */
  own: PlayerFrame & { tick: number };
}

export class Session {
  readonly id: string;
  readonly origin: Origin;
  readonly level: Entity[];
  readonly link: Uplink<ClientMessages>;
  readonly prediction: Prediction;
  readonly timeline: Timeline;
  pilot: Pilot = () => STILL;
  onFrame: (frame: Frame) => void = () => {};
  /** The tick that an input sent now will be in time for. */
  readonly #ahead: Clock;
  /** The tick that there are frames on both sides of. */
  readonly #behind: Clock;
  #drawnTick: number;
  #action: Action | undefined;
  #actedAt = -Infinity;

  /** `before` is the timeline of the last stay. */
  constructor(link: Session["link"], { id, origin, level, frame }: Welcome, before?: Timeline) {
    const me = frame.players.find((player) => player.id === id);
    if (!me) throw new Error("The welcome lacks this player.");
    this.id = id;
    this.origin = origin;
    this.level = level;
    this.link = link;
    this.prediction = new Prediction(me, level, frame);
    this.timeline = new Timeline(frame, before);
    this.#ahead = new Clock(frame.tick, TICK_RATE_HZ);
    this.#behind = new Clock(frame.tick - MARGIN_TICKS, TICK_RATE_HZ);
    this.#drawnTick = frame.tick;
  }

  receive(frame: Frame): void {
    this.timeline.add(frame);
    if (frame.wall) this.prediction.setWall(frame.wall);
    this.prediction.reconcile(this.timeline.latest);
    const { median, spread } = this.link.roundTrip;
    const margin = MARGIN_TICKS + this.#ahead.toTicks(spread);
    this.#ahead.steer(frame.tick + Math.min(this.#ahead.toTicks(median) + margin, MAX_SKEW_TICKS));
    this.#behind.steer(frame.tick - Math.min(margin, MAX_SKEW_TICKS));
    this.onFrame(frame);
  }

  /** Predicts and sends a step for each tick that is due, and returns the clock. The frame rate has no part in it. */
  update(): number {
    const { prediction, link } = this;
    const now = this.#ahead.now();
    const first = Math.max(prediction.tick + 1, Math.ceil(now) - MAX_CATCH_UP_TICKS);
    for (let tick = first; tick <= Math.ceil(now) && prediction.canStep; tick++) {
      const steering = this.pilot(prediction.predictor.state);
      const { yaw: _yaw, pitch: _pitch, ...intent } = steering;
      const sequence = prediction.step(tick, intent);
      link.send("input", { ...steering, sequence, tick, ...(this.#action && { action: this.#action }) });
      this.#action = undefined;
    }
    return now;
  }

  /** Call it once for each drawn frame. */
  look(elapsedSeconds: number): Sight {
    const now = this.update();
    const { predictor, tick, authority } = this.prediction;
    const alpha = Math.min(Math.max(now - tick + 1, 0), 1);
    predictor.ease(elapsedSeconds);
    const moment = this.timeline.at(this.#behind.now());
    this.#drawnTick = moment.tick;
    const { velocity, crouched = false } = predictor.state;
    const position = predictor.drawPosition(alpha);
    return { ...moment, own: { ...authority, position, velocity, crouched, tick: tick - 1 + alpha } };
  }

  /** Whether it has reloaded, with some to spare, because jitter can bring two inputs closer together. */
  get canAct(): boolean {
    return !this.#action && this.prediction.tick - this.#actedAt >= RELOAD_TICKS + MARGIN_TICKS;
  }

  /** Sends a click with the next step, stamped with the moment that was last drawn. False while reloading. */
  act(kind: Action["kind"], origin: Vec3, direction: Vec3): boolean {
    if (!this.canAct) return false;
    this.#actedAt = this.prediction.tick;
    this.#action = { kind, origin: { ...origin }, direction: { ...direction }, atTick: this.#drawnTick };
    return true;
  }

  dispose(): void {
    this.prediction.dispose();
  }
}
