// Checks that a contender simulated a scene. One whose bodies freeze, or drop through the ground, would look fast.

/** A level may have open edges, so a few bodies may leave it. */
const MOST_LOST = 0.1;
/** The impulses keep most bodies awake, though each engine has its own rule for sleep. */
const LEAST_MOVING = 0.5;

/**
 * Throws, or gives `did` with the count of bodies that ended below all of the ground.
 * @param {import("./scenes.mjs").Scene} scene
 * @param {import("./contenders/index.mjs").Did} did The mean counts of a tick.
 * @param {number[]} heights Each body's height after the last tick.
 * @returns {import("./contenders/index.mjs").Did}
 */
export function checkScene({ triangles, bodies, kicks }, did, heights) {
  const bottom = triangles ? triangles.flat().reduce((lowest, [, y]) => Math.min(lowest, y), Infinity) : 0;
  // Written so that a height that is not a number counts as lost.
  const lost = bodies.length - heights.filter((y) => y > bottom).length;
  if (lost > MOST_LOST * bodies.length) throw new Error(`${lost} of ${bodies.length} bodies ended below the ground`);
  const isKicked = kicks[0].length > 0;
  if (isKicked ? !(did.moved >= LEAST_MOVING * bodies.length) : did.moved !== 0) {
    throw new Error(
      `${did.moved} of ${bodies.length} bodies moved in a tick, ${isKicked ? "with" : "without"} impulses`,
    );
  }
  return { ...did, lost };
}
