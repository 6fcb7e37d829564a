import assert from "node:assert/strict";
import test from "node:test";
import { floor, refuses, standing, T } from "../support.mjs";

const player = (id, position) => ({ id, transform: { position }, characterMovement: T.KCC_PLAYER });
const params = T.deriveMovementParams(player("hero", [0, 0, 0]));
const ground = T.deriveCollisionSnapshot([floor()]);
const step = (state, intent, tuning = params) => T.stepCharacter(state, intent, tuning, ground, 0.05);

test("the preset's fields come back as parameters, and a walker has none of them", () => {
  const { enableKcc, ...tuning } = T.KCC_PLAYER;
  assert.deepEqual(params, { ...T.KCC_DEFAULTS, ...tuning });
  assert.equal(Object.keys(T.deriveMovementParams({ id: 0, characterMovement: T.KCC_WALKER })).length, 17);
});

test("the fixed layout and the tape read the new fields alike", () => {
  const intent = { move: { x: 0.5, z: 0 }, sprint: true, crouch: true, climb: 1 };
  const packed = step(standing(), { ...intent, addVelocity: { x: 0, y: 2, z: 3 } });
  assert.deepEqual([packed.velocity, packed.crouched, packed.airSeconds], [{ x: 1.25, y: 3, z: 3 }, true, 0.12]);
  assert.deepEqual(step(standing(), { ...intent, addVelocity: [0, 2, 3] }, { ...params, mass: null }), packed);
  refuses(() => step(standing(), {}, { ...params, sprintSpeed: Number.NaN }), "invalid_argument", "params.sprintSpeed");
  refuses(() => step(standing(), {}, { ...params, shape: "egg" }), "invalid_argument", "params.shape");
  refuses(() => step(standing(), {}, { ...params, sprintSped: 9 }), "invalid_argument", "params.sprintSped");
});

test("a state's new fields are read only under the parameters that need them", () => {
  const own = { ...standing(), crouched: "a host's own", airSeconds: -1, ground: 7 };
  assert.deepEqual(step(own, {}, T.KCC_DEFAULTS), step(standing(), {}, T.KCC_DEFAULTS));
  refuses(() => step(own, {}), "invalid_argument", "state.crouched");
  refuses(() => step({ ...own, crouched: false }, {}), "invalid_argument", "state.airSeconds");
  assert.deepEqual(step({ ...standing(), ground: 7 }, {}).ground, { entity: "floor", normal: { x: 0, y: 1, z: 0 } });
});

test("a predictor that is told of a crate stands on it as the server does", () => {
  const crate = {
    id: "crate",
    transform: { position: [0, 0.5, 0] },
    rigidBody: { gravityScale: 0, lockTranslations: true, lockRotations: true },
    collider: { shape: "box" },
  };
  const kernel = new T.Kernel({ entities: [floor(), crate, player("hero", [0, 3, 0])] });
  const state = { position: [0, 3, 0], velocity: [0, 0, 0], onFloor: false };
  const predictor = new T.CharacterPredictor({ state, params, snapshot: ground, tickRateHz: 20 });
  predictor.setNearby(new Set([crate, floor()]));
  for (let i = 0; i < 20; i++) {
    const [report] = kernel.step({ intents: [{ entity: "hero", sequence: predictor.predict({}) }] }).characters;
    assert.equal(predictor.reconcile(report.sequence, report).corrected, false);
    assert.deepEqual(predictor.state.ground, report.ground);
  }
  assert.equal(predictor.state.ground.entity, "crate");
  refuses(() => predictor.setNearby([{}]), "invalid_argument", "entities[0].id");
});

test("a snapshot takes a limit and patches", () => {
  const grid = (cells) => ({ id: "grid", instanceSet: { layout: "grid", cellSize: [1, 1, 1], cells } });
  const patched = T.deriveCollisionSnapshot([grid([0, 0, 0])]).with({
    patch: [{ id: "grid", instanceSet: { addCells: [1, 0, 0] } }],
  });
  assert.equal(patched.hash, T.deriveCollisionSnapshot([grid([0, 0, 0, 1, 0, 0])]).hash);
  const ball = { id: 1, collider: { shape: "sphere", characterShape: "exact" } };
  refuses(() => T.deriveCollisionSnapshot([ball], { maxTriangles: 100 }), "budget_exceeded", "entities[0]");
  refuses(() => T.deriveCollisionSnapshot([], { maxTriangles: 1e7 }), "invalid_argument", "maxTriangles");
});
