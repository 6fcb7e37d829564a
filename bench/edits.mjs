// Rooms whose ground is edited in every tick, for the ratios of a large solid over a small one.

import { WARM_UP_TICKS } from "./scenes.mjs";

const TICKS = 600;

/** A character and two crates stand on the ground, away from the edits. `editOf` gives each tick's patch. */
function edited(api, instanceSet, editOf, aborts) {
  const crate = (id) => ({
    id,
    transform: { position: [id + 0.5, 0.25, 0.5] },
    rigidBody: {},
    collider: { shape: "box", size: [0.5, 0.5, 0.5] },
  });
  const hero = { id: "hero", transform: { position: [4.5, 1, 0.5] }, characterMovement: { enableKcc: true } };
  const kernel = new api.Kernel({ entities: [{ id: "ground", instanceSet }, crate(0), crate(2), hero] });
  let input;
  return {
    ticks: WARM_UP_TICKS + TICKS,
    before(tick) {
      input = { set: [{ id: "ground", instanceSet: editOf(tick) }] };
      if (!aborts) return;
      kernel.prepare(kernel.tick + 1, input);
      kernel.abort();
    },
    timed: () => ({ moved: kernel.step(input).moved.ids.length }),
    dispose: () => kernel.dispose(),
  };
}

/**
 * A flat grid of `side` × `side` cells. One tick removes a cell, and the next adds it again.
 * @type {(side: number, options?: { aborts?: boolean }) => import("./works.mjs").Work}
 */
export const grid =
  (side, { aborts } = {}) =>
  ({ api }) => {
    const { instanceSet, editOf } = flatGrid(side);
    return edited(api, instanceSet, editOf, aborts);
  };

/**
 * The same edits to a client's snapshot.
 * @type {(side: number) => import("./works.mjs").Work}
 */
export const patchedGrid =
  (side) =>
  ({ api }) => {
    const { instanceSet, editOf } = flatGrid(side);
    let snapshot = api.deriveCollisionSnapshot([{ id: "ground", instanceSet }]);
    function timed(tick) {
      const next = snapshot.with({ patch: [{ id: "ground", instanceSet: editOf(tick) }] });
      snapshot.dispose();
      snapshot = next;
      return {};
    }
    return { ticks: WARM_UP_TICKS + TICKS, timed, dispose: () => snapshot.dispose() };
  };

function flatGrid(side) {
  const cells = new Int32Array(3 * side * side);
  for (let i = 0; i < side * side; i++) cells.set([i % side, -1, Math.floor(i / side)], 3 * i);
  const cell = (turn) => [(37 * turn) % side, -1, 2 + ((53 * turn) % (side - 2))];
  const editOf = (tick) => ({ [tick % 2 ? "addCells" : "removeCells"]: cell(tick >> 1) });
  return { instanceSet: { layout: "grid", cellSize: [1, 1, 1], cells }, editOf };
}

/**
 * A free set of `count` boxes. One tick removes the one in the middle of the list, and the next adds it at the end.
 * @type {(count: number, options?: { aborts?: boolean, sendsAll?: boolean }) => import("./works.mjs").Work}
 */
export const freeSet =
  (count, { aborts, sendsAll } = {}) =>
  ({ api }) => {
    const side = Math.ceil(Math.sqrt(count));
    const instances = Array.from({ length: count }, (_, i) => ({
      position: [(i % side) + 0.5, -0.5, Math.floor(i / side) + 0.5],
    }));
    let removed;
    const editOf = (tick) => {
      if (tick % 2) instances.push(...removed);
      else removed = instances.splice(count >> 1, 1);
      if (sendsAll) return { instances };
      return tick % 2 ? { addInstances: removed } : { removeInstances: [count >> 1] };
    };
    return edited(api, { layout: "free", instances }, editOf, aborts);
  };
