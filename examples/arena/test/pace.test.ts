// The client's clocks, in virtual time: what is drawn moves evenly at any frame rate, over a jittery network.

import assert from "node:assert/strict";
import test, { type TestContext } from "node:test";
import { VirtualNetwork } from "../../common/test/network.ts";
import { Session, type Sight, STILL } from "../client/session.ts";
import { InputQueue } from "../server/inputs.ts";
import { TICK_RATE_HZ } from "../shared/level.ts";
import type { Input } from "../shared/protocol.ts";
import { openMatch } from "./support.ts";

const LATENCY_MS = 150;
const JITTER_MS = 30;

/** A client and a match, a millisecond at a time. */
async function connect(t: TestContext) {
  const { match } = await openMatch(t);
  const network = new VirtualNetwork(t, LATENCY_MS, JITTER_MS);
  const queue = new InputQueue();
  const me = { id: "me", name: "Me" };
  const welcome = match.welcome(await match.advance([{ ...me, isJoining: true, inputs: [] }]));
  const link: Session["link"] = {
    roundTrip: network.roundTrip,
    send: (_type, input) => network.up.post(() => queue.push(input as Input)),
  };
  const session = new Session(link, { id: me.id, origin: { ...match.origin, process: "" }, ...welcome });

  /** Lets time pass. At 0 frames a second the page hangs, and only the server runs. */
  async function run(milliseconds: number, framesPerSecond: number): Promise<Sight[]> {
    const sights: Sight[] = [];
    const frameMs = Math.round(1000 / framesPerSecond);
    for (const end = network.now + milliseconds; network.now < end; network.now++) {
      const { now } = network;
      network.up.drain();
      if (now >= (match.kernel.tick * 1000) / TICK_RATE_HZ) {
        const inputs = queue.due(match.kernel.tick + 1);
        const frame = await match.advance([{ ...me, isJoining: false, inputs }]);
        queue.committed(inputs.length);
        network.down.post(() => session.receive(frame));
      }
      if (framesPerSecond === 0) continue;
      network.serveClient();
      if (now % 10 === 0) session.update();
      if (now % frameMs === 0) sights.push(session.look(frameMs / 1000));
    }
    return sights;
  }
  const walk = (x: number, z: number) => {
    session.pilot = () => ({ ...STILL, move: { x, z } });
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
  test(`the player and the world move evenly at ${framesPerSecond} frames a second`, async (t) => {
    const { run, walk } = await connect(t);
    await run(2000, framesPerSecond);
    walk(0, -1);
    await run(300, framesPerSecond);
    const sights = await run(2000, framesPerSecond);
    assertEven(
      "the player",
      sights.map(({ own }) => -own.position.z),
      6 / framesPerSecond,
    );
    assertEven(
      "the world",
      sights.map(({ tick }) => tick),
      TICK_RATE_HZ / framesPerSecond,
    );
  });
}

test("after a hang of three seconds, the controls answer at once and nothing is mispredicted", async (t) => {
  const { session, run, walk } = await connect(t);
  await run(2000, 50);
  await run(3000, 0);
  await run(500, 50);
  walk(0, -1);
  await run(200, 50);
  assertEven(
    "the player",
    (await run(1500, 50)).map(({ own }) => -own.position.z),
    6 / 50,
  );
  assert.equal(session.prediction.mispredictions, 0);
});

test("inputs arrive in time for their ticks, so a ride on the lift is not mispredicted", async (t) => {
  const { session, run } = await connect(t);
  session.pilot = ({ position: { x, z } }) => {
    const move = Math.hypot(x, z + 9.5) > 0.3 ? { x: -x, z: -9.5 - z } : { x: 0, z: 0 };
    return { ...STILL, move };
  };
  const heights = (await run(16_000, 50)).map(({ own }) => own.position.y);
  assert.ok(Math.max(...heights) > 3.8);
  assert.equal(session.prediction.mispredictions, 0);
});
