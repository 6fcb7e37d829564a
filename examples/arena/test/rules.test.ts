// The game in virtual time: a match, its database and a predicting client, with no sockets and no clock.

import assert from "node:assert/strict";
import test from "node:test";
import { Vector3 } from "three";
import { Prediction } from "../client/prediction.ts";
import { InputQueue } from "../server/inputs.ts";
import { Match } from "../server/match.ts";
import { Overtaken } from "../server/store.ts";
import { aimAlong } from "../shared/aim.ts";
import { EYE_HEIGHT, STANDING, type Triple, WALL_CELLS } from "../shared/level.ts";
import { type Action, type Frame, type Input, MAX_INPUTS_IN_FLIGHT } from "../shared/protocol.ts";
import { openMatch } from "./support.ts";

const STILL = { move: { x: 0, z: 0 }, lift: false, yaw: 0, pitch: 0 };
/** Five ticks are 167 ms. */
const DELAY_TICKS = 5;

/** One player, whose frames arrive a round trip after its inputs left. */
class Solo {
  readonly prediction: Prediction;
  readonly #match: Match;
  readonly #frames: Frame[] = [];
  frame: Frame;

  constructor(match: Match) {
    this.#match = match;
    this.frame = match.advance([{ id: "me", name: "Me", isJoining: true, inputs: [] }]);
    this.prediction = new Prediction(me(this.frame), this.frame.tick, WALL_CELLS);
  }

  get position(): Vector3 {
    return new Vector3().copy(this.prediction.predictor.state.position);
  }

  step(steering: Partial<Input> = {}): Frame {
    const tick = this.frame.tick + 1;
    const { move, lift } = { ...STILL, ...steering };
    const input = { ...STILL, ...steering, tick, sequence: this.prediction.step(tick, { move, lift }) };
    this.frame = this.#match.advance([{ id: "me", name: "Me", isJoining: false, inputs: [input] }]);
    const arrived = this.#frames.push(this.frame) > DELAY_TICKS ? this.#frames.shift() : undefined;
    if (arrived?.wall) this.prediction.setWall(arrived.wall);
    if (arrived) this.prediction.reconcile(me(arrived));
    return this.frame;
  }

  wait(ticks: number): void {
    for (let i = 0; i < ticks; i++) this.step();
  }

  /** Walks to each place in turn, and waits there until its feet are at that height. */
  go(...stops: Triple[]): void {
    for (const [x, y, z] of stops) {
      const deadline = this.frame.tick + 600;
      for (;;) {
        const way = new Vector3(x, y + STANDING, z).sub(this.position);
        if (way.length() < 0.3) break;
        assert.ok(this.frame.tick < deadline, `stuck at ${this.position.toArray()} on the way to ${[x, y, z]}`);
        this.step(Math.hypot(way.x, way.z) > 0.2 ? { move: { x: way.x, z: way.z } } : {});
      }
    }
  }

  act(kind: Action["kind"], target: Vector3): Frame {
    const origin = this.position.add({ x: 0, y: EYE_HEIGHT, z: 0 });
    const direction = target.clone().sub(origin);
    return this.step({ ...aimAlong(direction), action: { kind, origin, direction, atTick: this.frame.tick - 3 } });
  }
}

function me({ players }: Frame) {
  const found = players.find(({ id }) => id === "me");
  assert.ok(found);
  return found;
}

function at(match: Match, id: string): Vector3 {
  const entity = match.kernel.get(id);
  assert.ok(entity);
  return new Vector3().copy(entity.transform.position);
}

test("stairs, the ramp and the lift both ways are predicted bit for bit", (t) => {
  const solo = new Solo(openMatch(t).match);
  solo.go([-7, 0, 5], [-7, 3, -14.5], [7, 3, -14.5], [7, 0, -2], [0, 0, -5]);
  solo.go([0, 0.1, -9.5], [0, 3, -9.5], [0, 0.1, -9.5], [0, 0, -5]);
  solo.wait(DELAY_TICKS);
  assert.equal(solo.prediction.mispredictions, 0);
  assert.deepEqual(me(solo.frame).position, solo.prediction.predictor.state.position);
});

test("the pad throws a player onto the tower, with one correction", (t) => {
  const solo = new Solo(openMatch(t).match);
  solo.go([8, 0, 6], [8, 0, -1], [15.5, 0, -2], [15.5, 5.5, -15]);
  assert.equal(solo.prediction.mispredictions, 1);
});

test("the door swings open for a player, and shuts again", (t) => {
  const { match } = openMatch(t);
  const solo = new Solo(match);
  const angle = () => Math.abs(2 * Math.asin(match.kernel.get("door")?.transform.rotation.y ?? 0));
  solo.go([-14.2, 0, 3], [-14.2, 0, -1]);
  assert.ok(angle() > 0.7, `open by ${angle()}`);
  solo.go([-14.2, 0, -5]);
  solo.wait(120);
  assert.ok(angle() < 0.1, `open by ${angle()}`);
});

test("a crate is pushed, grabbed, carried and thrown, and spoils no prediction", (t) => {
  const { match } = openMatch(t);
  const solo = new Solo(match);
  solo.go([8, 0, 6], [8, 0, -1], [12, 0, -2], [12, 0, -7]);
  solo.wait(20);
  assert.ok(at(match, "crate:12").z < -7.4, "pushed");
  solo.go([12, 0, -5.5]);
  assert.ok(me(solo.act("grab", at(match, "crate:12"))).isHolding);
  solo.go([10.5, 0, -1], [8, 0, 0], [8, 0, 9]);
  solo.wait(10);
  assert.ok(at(match, "crate:12").distanceTo(solo.position) < 2.5, "carried");
  assert.ok(!me(solo.act("fire", new Vector3(-20, 3, 9))).isHolding);
  solo.wait(20);
  assert.ok(at(match, "crate:12").x < 0, "thrown");
  assert.equal(solo.prediction.mispredictions, 0);
});

test("shots make a hole in the wall that a player can walk through", (t) => {
  const solo = new Solo(openMatch(t).match);
  solo.go([13.5, 0, 6]);
  for (const y of [0.45, 1.55]) {
    const { wall } = solo.act("fire", new Vector3(13.5, y, 2.5));
    assert.ok(wall && wall.length < WALL_CELLS.length);
    solo.wait(10);
  }
  solo.go([13.5, 0, 0]);
  solo.wait(DELAY_TICKS);
  assert.equal(solo.prediction.mispredictions, 0);
});

test("whoever jumps off the edge comes back", (t) => {
  const solo = new Solo(openMatch(t).match);
  const start = solo.position;
  while (solo.frame.teleported.length === 0 && solo.frame.tick < 300) solo.step({ move: { x: 0, z: 1 }, lift: true });
  assert.deepEqual(solo.frame.teleported, ["me"]);
  assert.ok(start.distanceTo(me(solo.frame).position) < 0.5);
});

test("bots climb and shoot each other", (t) => {
  const { match } = openMatch(t, 3);
  const climbed = new Set<string>();
  let hits = 0;
  while ((climbed.size < 3 || hits === 0) && match.kernel.tick < 6000) {
    const { players, shots } = match.advance([]);
    for (const { id, position, onFloor } of players) if (onFloor && position.y > 3.5) climbed.add(id);
    hits += shots.filter(({ hit }) => hit?.startsWith("bot:")).length;
  }
  assert.deepEqual([climbed.size, hits > 0], [3, true]);
});

test("a tick whose write fails has not happened", (t) => {
  const { match, store } = openMatch(t);
  const { hash, tick } = match.advance([]);
  const joining = [{ id: "me", name: "Me", isJoining: true, inputs: [] }];
  t.mock.method(store, "write").mock.mockImplementationOnce(() => assert.fail("the disk is full"));
  assert.throws(() => match.advance(joining), /the disk is full/);
  assert.deepEqual([match.kernel.tick, match.kernel.stateHash()], [tick, hash]);
  assert.equal(me(match.advance(joining)).slot, 0);
});

test("of two processes with one room, only one can go on", (t) => {
  const { match, store, settings } = openMatch(t);
  match.advance([]);
  const rival = new Match("test", store, settings);
  rival.advance([]);
  assert.throws(() => match.advance([]), Overtaken);
  assert.equal(rival.advance([]).tick, 3);
});

test("an input waits for its tick, late ones catch up, and a flood gains nothing", () => {
  const queue = new InputQueue();
  const take = (tick: number) => {
    const { length } = queue.due(tick);
    queue.committed(length);
    return length;
  };
  for (const sequence of [1, 2, 3]) queue.push({ ...STILL, sequence, tick: 4 });
  assert.deepEqual([1, 2, 3, 4].map(take), [0, 0, 0, 3]);
  for (let i = 0; i < 2 * MAX_INPUTS_IN_FLIGHT; i++) queue.push({ ...STILL, sequence: 4 + i, tick: 0 });
  assert.deepEqual([5, 6, 7].map(take), [2, 1, 1]);
});
