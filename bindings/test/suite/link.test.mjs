// Whole games over a bad link, in virtual time. The server runs on the entry point under test, and its clients by turns
// on the addon and on WebAssembly.

import assert from "node:assert/strict";
import test from "node:test";
import { car, crate, floor, T } from "../support.mjs";

const CLIENTS = await Promise.all(["twinstep", "twinstep/wasm"].map((entry) => import(entry)));
const HZ = 30;
const TICKS = 150;
const PLAYERS = 5;

const random = (seed) => () => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return (seed >>> 8) / 2 ** 24;
};

/** A reliable, ordered stream: each message is late by the latency and some jitter, and now and then all stall. */
function stream(next, latencyTicks) {
  const queue = [];
  let last = 0;
  return {
    send(now, message) {
      const stall = next() < 0.02 ? 6 : 0;
      last = Math.max(last, now + latencyTicks * (1 + 0.4 * next()) + stall);
      queue.push({ at: last, message });
    },
    *receive(now) {
      while (queue.length > 0 && queue[0].at <= now) yield queue.shift().message;
    },
  };
}

/** Even players drive, and odd ones walk. They start on either side of a row of crates. */
function avatar(id) {
  const [x, z] = [(id - 2) * 2.5, id % 2 ? 2.5 : -5];
  if (id % 2 === 0) return car(id, [x, 0.8, z]);
  const characterMovement = { ...T.KCC_PLAYER, mass: 80, lastSequence: 0 };
  return { id, transform: { position: [x, 1, z] }, characterMovement };
}

function inputOf(id, next, sequence) {
  if (id % 2 === 0) return { controls: [{ entity: id, throttle: next() * 0.6, steer: (next() - 0.5) / 2 }] };
  const [move, keys] = [{ x: (next() - 0.5) / 4, z: -0.5 - next() / 2 }, next()];
  const dash = keys > 0.9 ? { addVelocity: [0, 0.1, 0], climb: 0.5 } : {};
  const pressed = { lift: keys < 0.1, sprint: keys > 0.6, crouch: keys > 0.3 && keys < 0.4, ...dash };
  return { intents: [{ entity: id, move, sequence, ...pressed }] };
}

function play(seed, roundTripMs) {
  const next = random(seed);
  const latency = (roundTripMs / 2000) * HZ;
  const crates = Array.from({ length: PLAYERS }, (_, i) => ({
    ...crate(`crate ${i}`, [(i - 2) * 2.5, 0.5, 0]),
    rigidBody: { mass: 15 },
  }));
  const server = new T.Kernel({ config: { tickRateHz: HZ, inertia: "shape" }, entities: [floor(), ...crates] });
  const feed = new T.RoomFeed(server);
  const players = Array.from({ length: PLAYERS }, (_, id) => ({
    id,
    joins: id < 3 ? 0 : 10 + Math.floor(next() * 50),
    leaves: id === 2 ? 70 + Math.floor(next() * 50) : Infinity,
    up: stream(next, latency),
    down: stream(next, latency),
    held: [],
    heard: [],
  }));
  const truth = [];
  let replayed = 0;

  function serve(now) {
    const input = { set: [], remove: [], controls: [], intents: [] };
    for (const player of players) {
      if (now === player.joins) {
        player.down.send(now, { welcome: feed.welcome() });
        player.firstEvent = truth.length;
        input.set.push(avatar(player.id));
      }
      if (now === player.leaves) input.remove.push(player.id);
      player.held.push(...player.up.receive(now));
      while (player.held[0]?.tick <= server.tick + 1) {
        const { controls = [], intents = [] } = player.held.shift().input;
        input.controls.push(...controls);
        input.intents.push(...intents);
      }
    }
    if (next() < 0.02) {
      server.prepare(server.tick + 1, input);
      server.abort();
    }
    truth.push(...server.step(input).events);
    const taken = feed.take();
    for (const player of players) if (now >= player.joins) player.down.send(now, { taken });
  }

  function hear(player, now) {
    for (const { welcome, taken } of player.down.receive(now)) {
      if (welcome) player.client = new CLIENTS[(seed + (player.id >> 1)) % 2].RoomPredictor(welcome);
      else {
        const confirmation = player.client.confirm(taken);
        assert.equal(confirmation.desynced, false, `player ${player.id} at tick ${player.client.desyncedTick}`);
        replayed += confirmation.replayed;
        player.heard.push(...confirmation.events);
      }
    }
  }

  function predict(player, now) {
    // It aims to be a trip and two ticks ahead of the server, and stops in time for the server to catch up.
    while (player.client && player.client.tick < Math.min(now + latency + 2, TICKS) && !player.client.waiting) {
      const tick = player.client.tick + 1;
      const input = inputOf(player.id, random(seed * 7919 + player.id * 104_729 + (tick >> 3) * 15_485_863), tick);
      player.client.predict(input);
      player.up.send(now, { tick, input });
    }
  }

  for (let now = 0; now < TICKS; now++) {
    serve(now);
    for (const player of players.filter(({ leaves }) => now < leaves)) {
      hear(player, now);
      predict(player, now);
    }
  }
  for (const player of players.filter(({ leaves }) => leaves === Infinity)) {
    hear(player, Infinity);
    assert.deepEqual([player.client.confirmedTick, player.client.stateHash()], [TICKS, server.stateHash()]);
    assert.deepEqual(player.heard, truth.slice(player.firstEvent));
  }
  for (const each of [server, feed, ...players.map(({ client }) => client)]) each.dispose();
  return { replayed, truth };
}

for (const [seed, roundTripMs] of [0, 80, 150, 300].entries()) {
  test(`at ${roundTripMs} ms, with jitter, stalls, joins and leaves, every client ends on the server's hash`, () => {
    const { replayed, truth } = play(seed + 1, roundTripMs);
    const pushes = (parity) => truth.some(({ a, b }) => a % 2 === parity && String(b).startsWith("crate"));
    assert.deepEqual(
      { wrong: replayed > 0, cars: pushes(0), characters: pushes(1) },
      { wrong: true, cars: true, characters: true },
    );
  });
}
