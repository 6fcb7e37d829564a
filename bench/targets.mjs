// The comparisons that the benchmark reports. Each ratio is the time of `over` divided by the time of `under`; where a
// side lists several contenders, the fastest stands for it.

const RAPIER_JS = ["Rapier JS 0.19", "Rapier JS deterministic", "Rapier JS SIMD"];
const [US, WASM, BARE] = [["twinstep"], ["twinstep wasm"], ["bare Rapier", "bare Rapier without CCD"]];

const faster = (title, work, ours, theirs, atLeast) => ({ title, over: [work, theirs], under: [work, ours], atLeast });
const growth = (title, small, large, who) => ({ title, over: [large, who], under: [small, who] });

export const TARGETS = [
  ...["pile", "spread"].flatMap((work) => [
    faster(`Tick of ${work}, against the fastest JavaScript peer`, work, US, [...RAPIER_JS, "Jolt"], 2.3),
    { title: `Tick of ${work}, over bare Rapier`, over: [work, US], under: [work, BARE], atMost: 1.1 },
    faster(`Tick of ${work} on WebAssembly, against Rapier JS deterministic`, work, WASM, [RAPIER_JS[1]], 1.5),
  ]),
  { title: "Tick of spread, over one of asleep", over: ["spread", US], under: ["asleep", US], atLeast: 200 },
  faster("Character step, against Jolt's Update", "crowd", US, ["Jolt"], 8),
  faster("Walker step, against Jolt's ExtendedUpdate", "walkers", US, ["Jolt"], 5),
  faster("Character step on WebAssembly, against Jolt's Update", "crowd", WASM, ["Jolt"], 5),
  faster("Fork of the pile, against Rapier JS snapshot and restore", "fork", US, RAPIER_JS, 15),
  growth("Tick of pile with a fork alive, over one without", "pile", "pile, forked", US),
  faster("1,000 raycasts, against Rapier JS", "rays", US, RAPIER_JS, 3),
  { title: "Rewound raycasts, over present ones", over: ["rewound rays", US], under: ["rays", US], atMost: 3 },
  {
    title: "200 rooms on 2 threads, against 1",
    over: ["200 rooms, 1 thread", US],
    under: ["200 rooms, 2 threads", US],
    atLeast: 1.7,
  },
  growth("Ten times the bodies", "spread", "spread ×10", US),
  growth("Ten times the bodies, on bare Rapier", "spread", "spread ×10", BARE),
  growth("Ten times the characters, beside 100 bodies", "1 room", "160 characters", US),
  growth("Ten times the rooms", "10 rooms", "100 rooms", US),
];
