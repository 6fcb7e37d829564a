/** Plays a small room on `server`, one import of the package, and predicts its character on `client`, another. */
export default function playRoom(server, client = server) {
  const floor = { id: "floor", transform: { position: [0, -0.5, 0] }, collider: { shape: "box", size: [40, 1, 40] } };
  const hero = { id: "hero", transform: { position: [-4, 1, 0] }, characterMovement: client.KCC_WALKER };
  const crates = Array.from({ length: 12 }, (_, id) => ({
    id,
    transform: { position: [(id % 3) * 0.7, 1 + id * 1.1, (id % 2) * 0.3] },
    rigidBody: {},
    collider: { shape: id % 2 ? "box" : "sphere" },
  }));
  const kernel = new server.Kernel({ entities: [floor, hero, ...crates] });
  const predictor = new client.CharacterPredictor({
    state: { position: hero.transform.position, velocity: [0, 0, 0], onFloor: false },
    params: client.deriveMovementParams(hero),
    snapshot: client.deriveCollisionSnapshot([floor]),
    tickRateHz: 20,
  });

  let mispredictions = 0;
  for (let tick = 1; tick <= 60; tick++) {
    const intent = { move: { x: 1, z: 0.1 }, lift: tick % 25 === 0 };
    const sequence = predictor.predict(intent);
    const { characters } = kernel.prepare(tick, { intents: [{ ...intent, entity: "hero", sequence }] });
    kernel.commit();
    if (predictor.reconcile(sequence, characters[0]).corrected) mispredictions++;
  }
  return { backendKind: server.backendKind, hash: kernel.stateHash(), predicted: predictor.state, mispredictions };
}
