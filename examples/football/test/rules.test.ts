// The game in virtual time: the rules, the bot, and a predicting client at 150 ms.

import assert from "node:assert/strict";
import test, { type TestContext } from "node:test";
import { Vector3 } from "three";
import type { KernelView } from "twinstep";
import { RoundTrip } from "../../common/client/clock.ts";
import { VirtualNetwork } from "../../common/test/network.ts";
import { Session } from "../client/session.ts";
import { Driver } from "../server/driver.ts";
import { CELEBRATION_TICKS, Match, RIGHTED_AFTER_TICKS } from "../server/match.ts";
import { HALF_LENGTH, TICK_RATE_HZ } from "../shared/pitch.ts";
import { type Controls, type Input, PARKED } from "../shared/protocol.ts";

const FORWARD: Controls = { throttle: 1, steer: 0, brake: 0 };

function bodyOf(world: KernelView, id: string) {
  const entity = world.get(id);
  assert.ok(entity?.rigidBody, `${id} is in the room`);
  return { ...entity.transform, velocity: new Vector3().copy(entity.rigidBody.linearVelocity) };
}

function advance(match: Match, people: Driver[], ticks: number, isDone = () => false): void {
  for (let i = 0; i < ticks && !isDone(); i++) match.advance(people);
}

/** Ada's client and a match, a millisecond at a time. With `rival`, a person who never drives replaces the bot. */
function connect(t: TestContext, { rival = false, jitterMs = 0 }) {
  const network = new VirtualNetwork(t, 150, jitterMs);
  const [match, ada] = [new Match(), new Driver("ada", "Ada")];
  const people = rival ? [ada, new Driver("bo", "Bo")] : [ada];
  match.advance(people);
  const pilot = { controls: PARKED };
  const sent: string[] = [];
  const link: Session["link"] = {
    roundTrip: network.roundTrip,
    send: (type, input) => (type === "input" ? network.up.post(() => ada.push(input as Input)) : void sent.push(type)),
  };
  const session = new Session(link, match.welcome(ada), () => pilot.controls);

  function run(milliseconds: number, isDone = () => false): void {
    for (const end = network.now + milliseconds; network.now < end && !isDone(); network.now++) {
      network.up.drain();
      if (network.now >= (match.kernel.tick * 1000) / TICK_RATE_HZ) {
        const bytes = match.advance(people);
        network.down.post(() => session.receive(bytes));
      }
      network.serveClient();
      session.update();
    }
  }
  return { match, session, pilot, sent, run };
}

test("at 150 ms the car and the ball answer before the server knows, and are never corrected", (t) => {
  const { match, session, pilot, run } = connect(t, { rival: true });
  run(4000);
  const { replays } = session.tally;

  pilot.controls = FORWARD;
  run(50);
  assert.ok(bodyOf(session.room, "car:0").velocity.z > 0.1);
  assert.ok(bodyOf(match.kernel, "car:0").velocity.z < 0.01);

  run(5000, () => bodyOf(session.room, "ball").velocity.z > 5);
  assert.ok(bodyOf(session.room, "ball").velocity.z > 5);
  assert.equal(bodyOf(match.kernel, "ball").velocity.z, 0);

  const [tick, hash] = [session.room.tick, session.room.stateHash()];
  run(1000, () => match.kernel.tick === tick);
  assert.equal(match.kernel.stateHash(), hash);
  assert.equal(session.tally.replays, replays);
});

test("against the bot and under jitter, wrong guesses are replayed and every hash agrees", (t) => {
  const { session, pilot, sent, run } = connect(t, { jitterMs: 40 });
  for (const steer of [0, 1, -1, 0, 1]) {
    pilot.controls = { ...FORWARD, steer };
    run(2000);
  }
  const { ticks, bytes, replays } = session.tally;
  assert.ok(ticks > 580 && replays > 0, `${replays} replays in ${ticks} ticks`);
  assert.ok(bytes / ticks < 60, `${bytes / ticks} bytes a tick`);
  assert.deepEqual([session.isDesynced, sent], [false, []]);
});

test("a client whose room differs notices, and asks once for a welcome", () => {
  const [real, other, ada] = [new Match(), new Match(), new Driver("ada", "Ada")];
  real.advance([ada]);
  other.advance([ada, new Driver("bo", "Bo"), new Driver("cy", "Cy")]);
  const sent: string[] = [];
  const session = new Session(
    { roundTrip: new RoundTrip(), send: (type) => void sent.push(type) },
    other.welcome(ada),
    () => PARKED,
  );
  for (let i = 0; i < 3; i++) session.receive(real.advance([ada]));
  assert.deepEqual([session.isDesynced, sent], [true, ["desynced"]]);
});

test("a goal counts once, and is followed by a kick-off", () => {
  const [match, people] = [new Match(), [new Driver("ada", "Ada"), new Driver("bo", "Bo")]];
  match.advance(people);
  match.kernel.step({
    commands: [{ entity: "ball", teleport: { position: [0, 2, HALF_LENGTH - 2] }, launch: [0, 0, 20] }],
  });
  advance(match, people, 60, () => match.standing.goals[0] > 0);
  advance(match, people, CELEBRATION_TICKS);
  assert.deepEqual(match.standing.goals, [1, 0]);
  assert.equal(bodyOf(match.kernel, "ball").position.z, 0);
});

for (const [x, z] of [
  [6, 0],
  [-17, 10],
  [12, -26],
] as const) {
  test(`the bot waits for a person to drive, and then scores with a ball that lies at ${x}, ${z}`, () => {
    const match = new Match();
    match.kernel.step({ commands: [{ entity: "ball", teleport: { position: [x, 1.3, z] } }] });
    const ada = new Driver("ada", "Ada");
    advance(match, [ada], TICK_RATE_HZ);
    assert.ok(bodyOf(match.kernel, "car:1").velocity.length() < 0.1);
    ada.push({ ...FORWARD, tick: 0 });
    match.advance([ada]);
    advance(match, [], 600 * TICK_RATE_HZ, () => match.standing.goals[1] > 0);
    assert.equal(match.standing.goals[1], 1);
  });
}

test("a car on its roof is set on its wheels", () => {
  const [match, people] = [new Match(), [new Driver("ada", "Ada"), new Driver("bo", "Bo")]];
  advance(match, people, 30);
  match.kernel.step({ commands: [{ entity: "car:0", teleport: { position: [10, 0.4, 0], rotation: [0, 0, 1, 0] } }] });
  advance(match, people, RIGHTED_AFTER_TICKS - 10);
  assert.ok(Math.abs(bodyOf(match.kernel, "car:0").rotation.z) > 0.9);
  advance(match, people, 60);
  assert.ok(Math.abs(bodyOf(match.kernel, "car:0").rotation.z) < 0.1);
});

test("people take the seats in turn, the bot gives way, and a new connection keeps its seat", () => {
  const match = new Match();
  const [ada, bo, cy] = [new Driver("ada", "Ada"), new Driver("bo", "Bo"), new Driver("cy", "Cy")];
  const drivers = (...people: Driver[]) => {
    match.advance(people);
    assert.deepEqual(
      match.standing.drivers.map(Boolean),
      [0, 1, 2, 3].map((seat) => !!match.kernel.get(`car:${seat}`)),
    );
    return match.standing.drivers;
  };
  assert.deepEqual(drivers(ada), ["Ada", "Bot", null, null]);
  assert.deepEqual(drivers(ada, bo, cy), ["Ada", "Bo", "Cy", null]);
  assert.deepEqual(drivers(new Driver("cy", "Cy again")), [null, "Bot", "Cy again", null]);
});

test("an input waits for its tick, a late one counts from now, and silence parks the car", () => {
  const driver = new Driver("ada", "Ada");
  driver.push({ ...FORWARD, tick: 3 });
  assert.deepEqual(
    [2, 3, 4].map((tick) => driver.controlsAt(tick)),
    [PARKED, FORWARD, FORWARD],
  );
  driver.push({ ...FORWARD, steer: 1, tick: 4 });
  assert.equal(driver.controlsAt(9).steer, 1);
  assert.deepEqual(driver.controlsAt(10 + TICK_RATE_HZ), PARKED);
});
