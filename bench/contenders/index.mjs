// The contenders, by name.

/**
 * @typedef {{ levelPath?: string, barePath?: string, cPath?: string }} Paths
 *
 * @typedef {Record<string, number>} Did Counts of what was done, which show that contenders did the same. A contender
 *   in another process adds `ms`, its own time, and gives each of its answers as a promise.
 *
 * @typedef {object} World A contender's copy of a scene with bodies.
 * @property {(kicks: import("../scenes.mjs").Kick[], intents?: import("../scenes.mjs").Intent[]) => Did} tick
 * @property {() => number[]} heights Where the middle of each of the scene's bodies is, along y.
 * @property {() => void} dispose
 * @property {() => Promise<number>} [memory] The MiB that it takes, where that is in another process.
 * @property {() => () => void} [copy] Copies the world, and returns what frees the copy.
 * @property {(rays: object[], ticksBack?: number) => () => number} [rays] Returns what casts them and counts the hits.
 *
 * @typedef {object} Crowd A contender's characters in a level without bodies.
 * @property {(index: number, intent: import("../scenes.mjs").Intent) => boolean} step Whether it ends on the floor.
 * @property {() => void} dispose
 *
 * @typedef {object} Contender
 * @property {typeof import("twinstep")} [api] Twinstep's package, for a work that makes its own kernel.
 * @property {(scene: import("../scenes.mjs").Scene) => World} world
 * @property {(scene: object, preset?: string) => Crowd} [crowd]
 * @property {(scene: object, count: number, characters: number) => object} [rooms]
 */

/** Each one's file in this folder, and the package or mode that the file is given. */
const CONTENDERS = {
  twinstep: ["twinstep", "twinstep"],
  "twinstep wasm": ["twinstep", "twinstep/wasm"],
  "twinstep on 2 threads": ["threaded", "twinstep"],
  "twinstep from C": ["c", "twinstep"],
  Havok: ["havok", "@babylonjs/havok"],
  // Only Jolt's multithreaded builds are compiled with SIMD.
  "Jolt SIMD": ["jolt", "jolt-physics/wasm-compat-multithread"],
  "Rapier JS 0.19": ["rapier", "@dimforge/rapier3d-compat"],
  "Rapier JS deterministic": ["rapier", "@dimforge/rapier3d-deterministic-compat"],
  "Rapier JS SIMD": ["rapier", "@dimforge/rapier3d-simd-compat"],
  "bare Rapier": ["bare", "ccd"],
  "bare Rapier without CCD": ["bare", "no-ccd"],
};

/** @type {(name: string, paths: Paths) => Promise<Contender>} */
export async function loadContender(name, paths) {
  const [file, entry] = CONTENDERS[name];
  // The query gives each build its own copy of the file, so that V8 optimises that copy for one build alone.
  return (await import(`./${file}.mjs?${entry}`)).load(entry, paths);
}
