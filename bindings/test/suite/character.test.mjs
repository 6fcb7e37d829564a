import assert from "node:assert/strict";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";
import { floor, hero, refuses, solid, standing, T } from "../support.mjs";

const WALK = { move: { x: 1, z: 0.5 } };
const walkerParams = () => T.deriveMovementParams(hero());
const ground = T.deriveCollisionSnapshot([floor()]);
const predictor = (more) =>
  new T.CharacterPredictor({ state: standing(), params: walkerParams(), snapshot: ground, tickRateHz: 20, ...more });

test("the presets are Rust's", () => {
  assert.deepEqual(T.KCC_DEFAULTS, T.deriveMovementParams({ id: 0 }));
  const { enableKcc, ...tuning } = T.KCC_WALKER;
  assert.equal(T.ownsKccGovernance({ id: 0, characterMovement: { enableKcc } }), true);
  assert.deepEqual(walkerParams(), { ...T.KCC_DEFAULTS, ...tuning });
});

test("each parameter comes back in its own field", () => {
  for (const [name, usual] of Object.entries(T.KCC_DEFAULTS).filter(([, value]) => !Array.isArray(value))) {
    const change = { [name]: typeof usual === "boolean" ? !usual : usual / 2 || 0.25 };
    assert.deepEqual(T.deriveMovementParams({ id: 0, characterMovement: change }), { ...T.KCC_DEFAULTS, ...change });
  }
  const { layers, collidesWith } = T.deriveMovementParams(solid(0, [0, 0, 0], { layers: ["é"], collidesWith: ["b"] }));
  assert.deepEqual([layers, collidesWith], [["é"], ["b"]]);
});

test("the fixed layout and the tape read every parameter alike", () => {
  const ramp = (id, x, rise) => {
    const vertices = [x, 0, -9, x, 0, 9, x + 2, rise, 0];
    return { id, collider: { shape: { type: "mesh", vertices } } };
  };
  const deck = (x) => solid("deck", [x, -0.4, 0], { size: [4, 1, 9] });
  const level = [floor(), solid("step", [-2, -0.2, 0]), ramp("gentle", 0, 1.5), ramp("steep", 4, 3)];
  const snapshot = T.deriveCollisionSnapshot([...level, deck(-5.01)]).with({ set: [deck(-5)] });
  const path = (params) => {
    let state = { ...standing(), position: [-5, 1.001, 0] };
    return Array.from({ length: 120 }, (_, i) => {
      const intent = i === 7 || i === 8 ? {} : { move: { x: 1, z: 0 }, lift: i === 5, buoyancy: 1 };
      state = T.stepCharacter(T.carryCharacter(state, params, snapshot), intent, params, snapshot, 1 / 30);
      return state;
    });
  };
  const usual = walkerParams();
  for (const [name, value] of Object.entries(usual).filter(([, value]) => !Array.isArray(value))) {
    const params = { ...usual, [name]: typeof value === "boolean" ? !value : value / 2 };
    // With one more key the object no longer fits the layout.
    assert.deepEqual(path(params), path({ ...params, spare: undefined }), name);
    if (typeof value === "number") refuses(() => path({ ...usual, [name]: -1 }), "invalid_argument", `params.${name}`);
    else if (name !== "blockedByCharacters" && name !== "stepWithoutIntent") {
      assert.ok(!isDeepStrictEqual(path(params), path(usual)), `${name} made no difference`);
    }
  }
});

test("a change to the parameters' object is noticed, down to one layer", () => {
  const snapshot = T.deriveCollisionSnapshot([solid("glass", [-4.1, 1, 0], { layers: ["glass"] })]);
  const params = { ...T.KCC_DEFAULTS, acceleration: 1000, layers: ["glass"], collidesWith: ["glass"] };
  const step = () => T.stepCharacter(standing(), { move: { x: 1, z: 0 } }, params, snapshot, 0.05).velocity.x;
  assert.deepEqual([step(), step()], [0, 0]);
  params.collidesWith[0] = "stone";
  assert.equal(step(), 5);
  params.maxSpeed = 3;
  assert.equal(step(), 3);
  const failing = { ...params, collidesWith: ["glass"] };
  refuses(() => T.stepCharacter(standing(), WALK, failing, snapshot, -1), "invalid_argument");
  assert.equal(step(), 3);
});

test("a step's errors name the argument and the field", () => {
  const step = (changes) => () => {
    const all = { state: standing(), intent: WALK, params: walkerParams(), snapshot: ground, dt: 0.05, ...changes };
    T.stepCharacter(all.state, all.intent, all.params, all.snapshot, all.dt);
  };
  const cases = {
    state: { state: null },
    "state.onFloor": { state: { ...standing(), onFloor: 1 } },
    "state.position.y": { state: { ...standing(), position: { x: 0, y: "1", z: 0 } } },
    "state.velocity.x": { state: { ...standing(), velocity: { x: NaN, y: 0, z: 0 } } },
    intent: { intent: [] },
    "intent.jump": { intent: { jump: true } },
    "intent.move.z": { intent: { move: { x: 1 } } },
    "params.speed": { params: { ...walkerParams(), speed: 1 } },
    "params.radius": { params: { ...walkerParams(), radius: -1 } },
    "params.layers[0]": { params: { ...walkerParams(), layers: [1] } },
    snapshot: { snapshot: predictor() },
    dt: { dt: "0.05" },
  };
  for (const [path, changes] of Object.entries(cases)) refuses(step(changes), "invalid_argument", path);
});

test("a snapshot survives bytes, and outlives the kernel that made it", () => {
  const kernel = new T.Kernel({ entities: [floor(), hero()] });
  const fromKernel = kernel.collisionSnapshot();
  const [authority] = kernel.step({ intents: [{ entity: "hero", ...WALK }] }).characters;
  kernel.dispose();
  const padded = Buffer.concat([Buffer.alloc(3), fromKernel.toBytes()]).subarray(3);
  for (const snapshot of [fromKernel, T.CollisionSnapshot.fromBytes(padded)]) {
    assert.equal(snapshot.hash, ground.hash);
    assert.deepEqual(T.stepCharacter(standing(), WALK, walkerParams(), snapshot, 0.05).position, authority.position);
  }
  assert.equal(ground.with({ remove: ["floor"] }).hash, T.deriveCollisionSnapshot([]).hash);
  refuses(() => T.CollisionSnapshot.fromBytes(padded.subarray(0, -1)), "corrupt_data");
});

test("any iterable gives a snapshot, even one that asks a kernel", () => {
  const kernel = new T.Kernel({ entities: [floor()] });
  function* asking() {
    yield kernel.get("floor");
  }
  for (const entities of [asking(), new Set([floor()]), new Map([[1, floor()]]).values()]) {
    assert.equal(T.deriveCollisionSnapshot(entities).hash, ground.hash);
  }
});

test("a predictor's parameters can be replaced or changed in place", () => {
  const client = predictor();
  client.params = { ...walkerParams(), acceleration: 1000 };
  client.predict({ move: { x: 1, z: 0 } });
  assert.equal(client.state.velocity.x, 5);
  client.params.maxSpeed = 2;
  assert.equal(client.predict({ move: { x: 1, z: 0 } }), 2);
  assert.equal(client.state.velocity.x, 2);
  const assigning = (params) => () => Object.assign(client, { params });
  refuses(assigning({ ...walkerParams(), radius: 0 }), "invalid_argument", "params.radius");
  refuses(assigning({ radius: 0.3 }), "invalid_argument", "params.maxSpeed");
  assert.equal(client.params.maxSpeed, 2);
});

test("a correction is replayed, and eased out of the drawn position", () => {
  const snapshot = T.deriveCollisionSnapshot([floor()]);
  const client = predictor({ snapshot });
  snapshot.dispose();
  client.setEasing(1, 10);
  client.predict({});
  const outcome = client.reconcile(0, { ...standing(), position: [-4, 0.901, 0] });
  assert.deepEqual([outcome.corrected, outcome.error.x, client.state.position.x], [true, -1, -4]);
  assert.equal(client.drawPosition(1).x, -5);
  client.ease(1);
  assert.ok(Math.abs(client.drawPosition(1).x + 4.5) < 1e-12);
  refuses(() => client.reconcile(1.5, standing()), "invalid_argument", "sequence");
});
