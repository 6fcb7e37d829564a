// The rules. They run only here, and reach the clients as part of each tick's input.

import { type Command, Kernel, RoomFeed } from "twinstep";
import { car, carId, KICK_OFF, PITCH, SEATS, startOf, TICK_RATE_HZ } from "../shared/pitch.ts";
import { type Controls, PARKED, type Standing, type Welcome } from "../shared/protocol.ts";
import { Bot } from "./bot.ts";
import type { Driver } from "./driver.ts";

/** The bot drives this car whenever no person does. */
const BOT_SEAT = 1;
export const CELEBRATION_TICKS = 2 * TICK_RATE_HZ;
export const RIGHTED_AFTER_TICKS = 1.5 * TICK_RATE_HZ;

export class Match {
  readonly kernel = new Kernel(PITCH);
  readonly #feed = new RoomFeed(this.kernel);
  readonly #bot = new Bot();
  readonly #goals: Standing["goals"] = [0, 0];
  #drivers: (Driver | undefined)[] = SEATS.map(() => undefined);
  /** When each car last had a wheel on the ground. */
  readonly #groundedAt = SEATS.map(() => 0);
  #hasBegun = false;
  #kickOffAt: number | undefined;

  get standing(): Standing {
    const drivers = this.#drivers.map((driver, seat) => driver?.name ?? (seat === BOT_SEAT ? "Bot" : null));
    return { goals: [...this.#goals], drivers };
  }

  /** For one who drove in the last tick. */
  welcome(driver: Driver): Welcome {
    return { seat: this.#drivers.indexOf(driver), state: this.#feed.welcome(), standing: this.standing };
  }

  /** Runs one tick with these people, and returns the bytes for every client. */
  advance(people: Driver[]): Uint8Array {
    const { kernel } = this;
    const tick = kernel.tick + 1;
    const before = SEATS.filter((seat) => kernel.get(carId(seat)));
    this.#seat(people);
    const seats = SEATS.filter((seat) => seat === BOT_SEAT || this.#drivers[seat]);

    const { events, vehicles } = kernel.step({
      remove: before.filter((seat) => !seats.includes(seat)).map(carId),
      set: seats.filter((seat) => !before.includes(seat)).map(car),
      commands: tick === this.#kickOffAt ? this.#kickOff(seats) : seats.flatMap((seat) => this.#right(seat, tick)),
      controls: seats.map((seat) => ({ entity: carId(seat), ...this.#controlsOf(seat, tick) })),
    });

    for (const seat of SEATS) {
      const wheels = vehicles.find(({ entity }) => entity === carId(seat))?.wheels;
      if (!wheels || wheels.some(({ ground }) => ground !== null)) this.#groundedAt[seat] = tick;
    }
    const goal = events.find(({ type, b }) => type === "triggerEnter" && b === "ball");
    if (goal && this.#kickOffAt === undefined) {
      this.#goals[goal.a === "goal:0" ? 1 : 0]++;
      this.#kickOffAt = tick + CELEBRATION_TICKS;
    }
    return this.#feed.take();
  }

  dispose(): void {
    this.#feed.dispose();
    this.kernel.dispose();
  }

  /** Everybody keeps their seat, over a new connection too, and a newcomer gets the first free one. */
  #seat(people: Driver[]): void {
    const kept = this.#drivers.map((driver) => people.find(({ id }) => id === driver?.id));
    const newcomers = people.filter((driver) => !kept.includes(driver));
    this.#drivers = kept.map((driver) => driver ?? newcomers.shift());
  }

  /** The bot waits until a person has driven off, so that a newcomer has time to look round. */
  #controlsOf(seat: number, tick: number): Controls {
    const controls = this.#drivers[seat]?.controlsAt(tick);
    this.#hasBegun ||= !!controls?.throttle;
    return controls ?? (this.#hasBegun ? this.#bot.drive(this.kernel, seat) : PARKED);
  }

  #kickOff(seats: number[]): Command[] {
    this.#kickOffAt = undefined;
    const cars = seats.map((seat) => ({ entity: carId(seat), teleport: startOf(seat), reset: true }));
    return [...cars, { entity: "ball", teleport: { position: KICK_OFF }, reset: true }];
  }

  /** Sets a car that lies on its side or its roof back on its wheels. */
  #right(seat: number, tick: number): Command[] {
    const position =
      tick - (this.#groundedAt[seat] ?? tick) > RIGHTED_AFTER_TICKS && this.kernel.get(carId(seat))?.transform.position;
    if (!position) return [];
    this.#groundedAt[seat] = tick;
    const teleport = { position: { ...position, y: position.y + 1 }, rotation: startOf(seat).rotation };
    return [{ entity: carId(seat), teleport, reset: true }];
  }
}
