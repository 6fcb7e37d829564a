// The client's clocks, in virtual time: what is drawn moves evenly at any frame rate, over a jittery network.

import assert from "node:assert/strict";
import test, { type TestContext } from "node:test";
import { MathUtils } from "three";
import { Session, type Sight } from "../client/session.ts";
import { InputQueue } from "../server/inputs.ts";
import { TICK_RATE_HZ } from "../shared/level.ts";
import type { Input } from "../shared/protocol.ts";
import { openMatch } from "./support.ts";

const LATENCY_MS = 150;
const JITTER_MS = 30;

/** A client and a match, a millisecond at a time. */
function connect(t: TestContext) {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  MathUtils.seededRandom(1);
  const [up, down]: [[number, () => void][], [number, () => void][]] = [[], []];
  const post = (line: typeof up, deliver: () => void) =>
    line.push([now + LATENCY_MS / 2 + JITTER_MS * MathUtils.seededRandom(), deliver]);
  const drain = (line: typeof up) => {
    while (line[0] && line[0][0] <= now) line.shift()?.[1]();
  };

  const { match } = openMatch(t);
  const queue = new InputQueue();
  const me = { id: "me", name: "Me" };
  const frame = match.completed(match.advance([{ ...me, isJoining: true, inputs: [] }]));
  let pong = (_sentAt: number) => {};
  const link: Session["link"] = {
    send: (type, message) =>
      post(up, () => (type === "input" ? queue.push(message as Input) : post(down, () => pong(message as number)))),
    on(_type, receive) {
      pong = receive as typeof pong;
    },
  };
  const session = new Session(link, { id: me.id, origin: { ...match.origin, process: "" }, frame });

  /** Lets time pass. At 0 frames a second the page hangs, and only the server runs. */
  function run(milliseconds: number, framesPerSecond: number): Sight[] {
    const sights: Sight[] = [];
    const frameMs = Math.round(1000 / framesPerSecond);
    for (const end = now + milliseconds; now < end; now++) {
      drain(up);
      if (now >= (match.kernel.tick * 1000) / TICK_RATE_HZ) {
        const inputs = queue.due(match.kernel.tick + 1);
        const frame = match.advance([{ ...me, isJoining: false, inputs }]);
        queue.committed(inputs.length);
        post(down, () => session.receive(frame));
      }
      if (framesPerSecond === 0) continue;
      drain(down);
      if (now % 10 === 0) session.update();
      if (now % frameMs === 0) sights.push(session.look(frameMs / 1000));
    }
    return sights;
  }
  const walk = (x: number, z: number) => {
    session.pilot = () => ({ move: { x, z }, lift: false, yaw: 0, pitch: 0 });
  };
  return { session, run, walk };
}

function assertEven(what: string, values: number[], step: number): void {
  assert.ok(values.length > 20);
  for (const [i, value] of values.slice(1).entries()) {
    const share = (value - (values[i] ?? 0)) / step;
    assert.ok(Math.abs(share - 1) < 0.15, `${what} made ${share} of an even step in frame ${i}`);
  }
}

for (const framesPerSecond of [20, 50, 250]) {
  test(`the player and the world move evenly at ${framesPerSecond} frames a second`, (t) => {
    const { run, walk } = connect(t);
    run(2000, framesPerSecond);
    walk(1, 0);
    run(300, framesPerSecond);
    const sights = run(2000, framesPerSecond);
    assertEven(
      "the player",
      sights.map(({ own }) => own.position.x),
      6 / framesPerSecond,
    );
    assertEven(
      "the world",
      sights.map(({ tick }) => tick),
      TICK_RATE_HZ / framesPerSecond,
    );
  });
}

test("after a hang of three seconds, the controls answer at once and nothing is mispredicted", (t) => {
  const { session, run, walk } = connect(t);
  run(2000, 50);
  run(3000, 0);
  run(500, 50);
  walk(1, 0);
  run(200, 50);
  assertEven(
    "the player",
    run(1500, 50).map(({ own }) => own.position.x),
    6 / 50,
  );
  assert.equal(session.prediction.mispredictions, 0);
});

test("inputs arrive in time for their ticks, so a ride on the lift is not mispredicted", (t) => {
  const { session, run } = connect(t);
  session.pilot = ({ position: { x, z } }) => {
    const move = Math.hypot(x, z + 9.5) > 0.3 ? { x: -x, z: -9.5 - z } : { x: 0, z: 0 };
    return { move, lift: false, yaw: 0, pitch: 0 };
  };
  const heights = run(16_000, 50).map(({ own }) => own.position.y);
  assert.ok(Math.max(...heights) > 3.8);
  assert.equal(session.prediction.mispredictions, 0);
});
