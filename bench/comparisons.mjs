// What the benchmark reports. `works.mjs` and `contenders/index.mjs` have the names. A comparison of the addon with
// itself needs no line here: it can be one file in `ratios/`.

import { RATIO_COMPARISONS } from "./ratios.mjs";

/**
 * @typedef {[work: string, contenders: string[]]} Side Where it lists several contenders, the fastest stands for it.
 * @typedef {{ title: string, over: Side, under: Side }} Comparison Its ratio is the time of `over` over that of `under`.
 */

export const [NATIVE, WASM] = [["twinstep"], ["twinstep wasm"]];
export const C = ["twinstep from C"];
export const THREADED = ["twinstep on 2 threads"];
export const BARE = ["bare Rapier", "bare Rapier without CCD"];
const RAPIER_JS = ["Rapier JS 0.19", "Rapier JS deterministic", "Rapier JS SIMD"];

/** The headline table: each engine's fastest build, at the works that it can do. Havok has no character controller. */
export const PEERS = {
  level: ["Havok", "Jolt SIMD", "Rapier JS SIMD"],
  room: ["Jolt SIMD", "Rapier JS SIMD"],
  pile: ["Havok", "Jolt SIMD", "Rapier JS SIMD"],
  spread: ["Havok", "Jolt SIMD", "Rapier JS SIMD"],
  crowd: ["Jolt SIMD"],
  walkers: ["Jolt SIMD"],
  players: ["Jolt SIMD"],
};

/**
 * Two contenders at one work. Above 1, `ours` is faster.
 * @type {(title: string, work: string, ours: string[], theirs: string[]) => Comparison}
 */
const against = (title, work, ours, theirs) => ({ title, over: [work, theirs], under: [work, ours] });

/**
 * One contender at two works.
 * @type {(title: string, small: string, large: string, who: string[]) => Comparison}
 */
const growth = (title, small, large, who) => ({ title, over: [large, who], under: [small, who] });

/** @type {Comparison[]} */
export const COMPARISONS = [
  ...Object.entries(PEERS).flatMap(([work, peers]) => [
    against(`Headline: ${work}, against the fastest peer`, work, NATIVE, peers),
    against(`Headline: ${work} on WebAssembly, against the fastest peer`, work, WASM, peers),
  ]),
  ...["pile", "spread"].flatMap((work) => [
    against(`Tick of ${work} on WebAssembly, against Rapier JS deterministic`, work, WASM, ["Rapier JS deterministic"]),
    { title: `Tick of ${work}, over bare Rapier`, over: [work, NATIVE], under: [work, BARE] },
  ]),
  ...["level", "room"].map((work) => against(`From C: ${work}, against the fastest peer`, work, C, PEERS[work])),
  against("Threads: pile on 2, against 1", "pile", THREADED, NATIVE),
  growth("Tick of spread, over one of asleep", "asleep", "spread", NATIVE),
  against("Fork of the pile, against Rapier JS snapshot and restore", "fork", NATIVE, RAPIER_JS),
  against("1,000 raycasts, against Rapier JS", "rays", NATIVE, RAPIER_JS),
  growth("Rewound raycasts, over present ones", "rays", "rewound rays", NATIVE),
  growth("40 rooms on 1 thread, over 2 threads", "40 rooms, 2 threads", "40 rooms, 1 thread", NATIVE),
  growth("Ten times the bodies", "spread", "spread ×10", NATIVE),
  growth("Ten times the bodies, on bare Rapier", "spread", "spread ×10", BARE),
  growth("Ten times the characters, beside 100 bodies", "1 room", "160 characters", NATIVE),
  growth("Ten times the rooms", "4 rooms", "40 rooms", NATIVE),
  ...RATIO_COMPARISONS,
];

/**
 * Whose memory is measured, at which work.
 * @type {Side[]}
 */
export const MEMORY = [
  ...["level", "room", "pile", "spread"].map((work) => [work, [...NATIVE, ...WASM, ...PEERS[work]]]),
  ["spread", ["bare Rapier"]],
  ["spread ×10", [...NATIVE, "bare Rapier"]],
];

/** The works that `--chart` draws. */
export const CHARTED = ["level", "room", "pile", "spread"];
