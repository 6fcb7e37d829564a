import { blake3 } from "@noble/hashes/blake3.js";
import { Kernel } from "twinstep";

const box = (id, position, size, more) => ({ id, transform: { position }, collider: { shape: "box", size, ...more } });

export const MARKUP = '<img src="x" onerror="document.title = 1">';

/** A crate lands on a floor beside a trigger and a hanging lamp. Later ticks edit the room, and draw a correction. */
export const SCENE_FILE = {
  entities: [
    box("floor", [0, -0.5, 0], [12, 1, 12]),
    { ...box("crate", [4, 1, 4], [1, 1, 1]), rigidBody: {} },
    box(MARKUP, [-4, 0.5, 4], [1, 1, 1], { collision: "trigger" }),
    { id: "hook", transform: { position: [4, 3, -4] }, rigidBody: { bodyType: "static" } },
    {
      ...box("lamp", [4, 2, -4], [0.3, 0.3, 0.3]),
      rigidBody: {},
      joint: { type: "rope", bodyB: "hook", maxDistance: 1 },
    },
  ],
  ticks: [
    { repeat: 19 },
    { commands: [{ entity: "crate", impulse: [0, 50, 0] }], abort: true },
    { commands: [{ entity: `gone ${MARKUP}`, impulse: [1, 0, 0] }] },
    { repeat: 39 },
    { set: [box("wall", [-4, 1, -4], [1, 2, 1])], remove: [MARKUP] },
    { repeat: 10 },
  ],
};

/** What the library itself makes of it: the hash after each tick, a save of tick 30, and a recording. */
export const PLAYED = (() => {
  const kernel = new Kernel({ entities: SCENE_FILE.entities });
  const played = { hashes: [kernel.stateHash()] };
  kernel.startRecording();
  for (const { repeat = 1, abort, ...input } of SCENE_FILE.ticks) {
    for (let i = 0; i < repeat; i++) {
      kernel.prepare(kernel.tick + 1, input);
      kernel[abort ? "abort" : "commit"]();
      played.hashes[kernel.tick] = kernel.stateHash();
      if (kernel.tick === 30) played.save = Buffer.from(kernel.save());
    }
  }
  return { ...played, recording: Buffer.from(kernel.stopRecording()) };
})();

/** The recording with another hash for this tick, and checksums to match, as a machine with other bits would write it. */
export function withWrongHash(tick) {
  const bytes = Buffer.from(PLAYED.recording);
  bytes[bytes.indexOf(Buffer.from(PLAYED.hashes[tick], "hex"))] ^= 1;
  // The layout is that of docs/formats.md.
  for (let frame = 16; frame < bytes.length; ) {
    const end = frame + 8 + bytes.readUInt32LE(frame);
    bytes.set(
      blake3(Buffer.concat([bytes.subarray(frame - 16, frame), bytes.subarray(frame + 8, end)])).subarray(0, 16),
      end,
    );
    frame = end + 16;
  }
  return bytes;
}
