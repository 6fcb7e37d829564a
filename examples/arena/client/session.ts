// One stay in a room, from the welcome to the end of the connection. It draws nothing, so it runs in Node too.

import type { CharacterState, Vec3 } from "twinstep/character";
import { type Action, type Frame, type Input, type Origin, RELOAD_TICKS, type Welcome } from "../shared/protocol.ts";
import { Clock, RoundTrip, toTicks } from "./clock.ts";
import type { Link } from "./link.ts";
import { Prediction } from "./prediction.ts";
import { type Moment, Timeline } from "./timeline.ts";

/** How early an input should reach the server, and how late a frame may be, on a steady network. */
const MARGIN_TICKS = 2;
/** After a longer pause, as in a hidden tab, the ticks in between are skipped. */
const MAX_CATCH_UP_TICKS = 8;
/** Neither clock strays further from the latest frame, however bad the network. */
const MAX_SKEW_TICKS = 24;
const PING_EVERY_MS = 250;

/** Decides each step. */
export type Pilot = (state: CharacterState) => Pick<Input, "move" | "lift" | "yaw" | "pitch">;

/** What to draw now. */
export interface Sight extends Moment {
  /** The player's own character, and the tick that it is at. */
  own: { position: Vec3; tick: number };
}

export class Session {
  readonly id: string;
  readonly origin: Origin;
  readonly link: Pick<Link, "send" | "on">;
  readonly prediction: Prediction;
  readonly timeline: Timeline;
  readonly roundTrip = new RoundTrip();
  pilot: Pilot = () => ({ move: { x: 0, z: 0 }, lift: false, yaw: 0, pitch: 0 });
  onFrame: (frame: Frame) => void = () => {};
  /** The tick that an input sent now will be in time for. */
  readonly #ahead: Clock;
  /** The tick that there are frames on both sides of. */
  readonly #behind: Clock;
  #drawnTick: number;
  #action: Action | undefined;
  #actedAt = -Infinity;
  #pingedAt = -Infinity;

  constructor(link: Session["link"], { id, origin, frame }: Welcome) {
    const me = frame.players.find((player) => player.id === id);
    if (!me) throw new Error("The welcome lacks this player.");
    this.id = id;
    this.origin = origin;
    this.link = link;
    this.prediction = new Prediction(me, frame.tick, frame.wall ?? []);
    this.timeline = new Timeline(frame);
    this.#ahead = new Clock(frame.tick);
    this.#behind = new Clock(frame.tick - MARGIN_TICKS);
    this.#drawnTick = frame.tick;
    link.on("pong", (sentAt) => this.roundTrip.add(performance.now() - sentAt));
  }

  receive(frame: Frame): void {
    this.timeline.add(frame);
    if (frame.wall) this.prediction.setWall(frame.wall);
    const me = frame.players.find(({ id }) => id === this.id);
    if (me) this.prediction.reconcile(me);
    const margin = MARGIN_TICKS + toTicks(this.roundTrip.spread);
    this.#ahead.steer(frame.tick + Math.min(toTicks(this.roundTrip.median) + margin, MAX_SKEW_TICKS));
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
      const sequence = prediction.step(tick, { move: steering.move, lift: steering.lift });
      link.send("input", { ...steering, sequence, tick, ...(this.#action && { action: this.#action }) });
      this.#action = undefined;
    }
    if (performance.now() - this.#pingedAt > PING_EVERY_MS) {
      this.#pingedAt = performance.now();
      link.send("ping", this.#pingedAt);
    }
    return now;
  }

  /** Call it once for each drawn frame. */
  look(elapsedSeconds: number): Sight {
    const now = this.update();
    const { predictor, tick } = this.prediction;
    const alpha = Math.min(Math.max(now - tick + 1, 0), 1);
    predictor.ease(elapsedSeconds);
    const moment = this.timeline.at(this.#behind.now());
    this.#drawnTick = moment.tick;
    return { ...moment, own: { position: predictor.drawPosition(alpha), tick: tick - 1 + alpha } };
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
}
