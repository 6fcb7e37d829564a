// The server of examples/c/room.c, through the Node API.

export function roomHash({ Kernel, KCC_WALKER }) {
  const collider = { shape: "box" };
  const crates = Array.from({ length: 8 }, (_, i) => ({
    id: 10 + i,
    transform: { position: [7, 1 + 1.25 * i, 0.125 * i] },
    rigidBody: { mass: 5 },
    collider,
  }));
  const room = new Kernel({
    config: { inertia: "shape" },
    entities: [
      { id: 1, transform: { position: [0, -0.5, 0], scale: [40, 1, 40] }, collider },
      { id: 2, transform: { position: [3, 0.125, 0], scale: [2, 0.25, 4] }, collider },
      { id: "player", transform: { position: [0, 1, 0] }, characterMovement: KCC_WALKER },
      ...crates,
    ],
  });
  for (let tick = 1; tick <= 120; tick++) {
    const sequence = tick - 3;
    const intent = {
      entity: "player",
      move: { x: sequence <= 60 ? 1 : -1, z: 0 },
      lift: sequence % 45 === 0,
      sequence,
    };
    room.step({ intents: sequence > 0 ? [intent] : [] });
  }
  return room.stateHash();
}
