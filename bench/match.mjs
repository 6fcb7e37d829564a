// A match for the room's predictor: 8 cars, a ball and 20 props in a walled pitch, at 60 Hz and 150 ms.

import { WARM_UP_TICKS } from "./scenes.mjs";

const CARS = 8;
const PROPS = 20;
/** A round trip of 150 ms. */
const TICKS_AHEAD = 9;
const TICKS = WARM_UP_TICKS + 300;

const box = (id, position, size) => ({ id, transform: { position }, collider: { shape: "box", size } });
const wheels = [-0.8, 0.8].flatMap((x) =>
  [-1.2, 1.2].map((z) => ({ position: [x, -0.2, z], radius: 0.35, steers: z > 0, driven: true })),
);

const scene = {
  config: { tickRateHz: 60, inertia: "shape" },
  entities: [
    box("floor", [0, -0.5, 0], [60, 1, 60]),
    ...[-30, 30].flatMap((at) => [box(`x ${at}`, [at, 5, 0], [1, 10, 60]), box(`z ${at}`, [0, 5, at], [60, 10, 1])]),
    ...Array.from({ length: CARS }, (_, id) => ({
      ...box(id, [id * 5 - 17.5, 0.8, -10], [1.7, 0.5, 3.6]),
      rigidBody: { mass: 1000 },
      vehicle: { wheels, maxSpeed: 15 },
    })),
    ...Array.from({ length: PROPS }, (_, i) => ({
      ...box(`prop ${i}`, [(i % 10) * 4 - 18, 0.5, Math.floor(i / 10) * 6], [1, 1, 1]),
      rigidBody: { mass: 20 },
    })),
    {
      id: "ball",
      transform: { position: [2.5, 1, -3] },
      rigidBody: { mass: 30 },
      collider: { shape: { type: "sphere", radius: 1 }, restitution: 0.6 },
    },
  ],
};

/** The worst case for a feed and for a guess: every driver's throttle and steering are new on every tick. */
const controlsAt = (tick) =>
  Array.from({ length: CARS }, (_, entity) => ({
    entity,
    throttle: 0.6 + 0.39 * Math.sin(tick / 23 + entity),
    steer: 0.99 * Math.sin(tick / 41 + entity * 2),
  }));

/**
 * A client that hears of each tick late, and has always guessed wrong. The confirmation is timed: one confirmed tick,
 * and the replay of those after it.
 * @type {import("./works.mjs").Work}
 */
export function replaying({ api }) {
  const server = new api.Kernel(scene);
  const feed = new api.RoomFeed(server);
  const client = new api.RoomPredictor(feed.welcome());
  const predict = () => client.predict({ controls: controlsAt(client.tick).slice(0, 1) });
  while (client.tick < TICKS_AHEAD) predict();
  let taken;
  return {
    ticks: TICKS,
    before(tick) {
      predict();
      server.step({ controls: controlsAt(tick) });
      taken = feed.take();
    },
    timed() {
      const { replayed, desynced } = client.confirm(taken);
      if (desynced || replayed !== TICKS_AHEAD) throw new Error(`it replayed ${replayed} ticks, desynced: ${desynced}`);
      return { ticks: 1 + replayed, "bytes a tick": taken.length };
    },
    dispose() {
      for (const each of [server, feed, client]) each.dispose();
    },
  };
}

/**
 * As many plain ticks, from the same moment of the same match. The solver's state is copied before the clock starts.
 * @type {import("./works.mjs").Work}
 */
export function stepping({ api }) {
  const server = new api.Kernel(scene);
  let room;
  let inputs;
  return {
    ticks: TICKS,
    before(tick) {
      room?.dispose();
      room = server.fork();
      server.step({ controls: controlsAt(tick) });
      inputs = Array.from({ length: 1 + TICKS_AHEAD }, (_, i) => ({ controls: controlsAt(tick + i) }));
    },
    timed() {
      for (const input of inputs) room.step(input);
      return { ticks: inputs.length };
    },
    dispose() {
      for (const each of [server, room]) each.dispose();
    },
  };
}
