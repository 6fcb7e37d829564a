// A character should cost no more in a large world than in a small level.

import { level } from "../contenders/twinstep.mjs";
import { crowdScene } from "../scenes.mjs";

export const title = "Large world: 100 players on a square kilometre with 2,000 trees, over the same in the level";

const heightAt = (x, z) => 6 * Math.sin(x / 40) * Math.cos(z / 55) + 0.3 * Math.sin(x / 3 + z / 5);
/** Scatters a count evenly over the land, by the fractions of two irrational numbers. */
const scattered = (i, above) => {
  const [x, z] = [0.7548776662, 0.569840291].map((step) => ((i * step) % 1) * 900 - 450);
  return [x, heightAt(x, z) + above, z];
};

function land() {
  const heights = Float32Array.from({ length: 1001 ** 2 }, (_, i) =>
    heightAt((i % 1001) - 500, Math.floor(i / 1001) - 500),
  );
  const instances = Array.from({ length: 2000 }, (_, i) => ({ position: scattered(i, 2) }));
  return [
    { id: "land", collider: { shape: { type: "heightfield", rows: 1001, columns: 1001, spacing: 1, heights } } },
    {
      id: "trees",
      collider: { shape: { type: "capsule", radius: 0.4, halfHeight: 3 } },
      instanceSet: { layout: "free", instances },
    },
  ];
}

/** @type {(isLarge: boolean) => import("../works.mjs").Work} */
const world =
  (isLarge) =>
  ({ api }, levelPath) => {
    const { triangles, spawns, intents } = crowdScene(levelPath);
    // Without a mass they do not meet each other, which they would do far more often in the level.
    const characterMovement = { ...api.KCC_PLAYER, mass: null };
    const players = spawns.map((spawn, id) => ({
      id,
      transform: { position: isLarge ? scattered(id + 2000, 1.2) : spawn },
      characterMovement,
    }));
    const entities = [...(isLarge ? land() : [level(triangles)]), ...players];
    const kernel = new api.Kernel({ config: { maxSnapshotTriangles: triangles.length }, entities });
    const inputs = intents.map((each) => ({ intents: each.map((intent, entity) => ({ ...intent, entity })) }));
    return {
      ticks: inputs.length,
      timed: (tick) => ({ grounded: kernel.step(inputs[tick]).characters.filter(({ onFloor }) => onFloor).length }),
      dispose: () => kernel.dispose(),
    };
  };

export const over = world(true);
export const under = world(false);
