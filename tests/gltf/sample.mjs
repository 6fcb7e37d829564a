import { cuboid, KHR, model, terrain, turn } from "../support/gltf.mjs";

/** A level with some of everything, at angles and scales that leave rounding to differ. */
export const sample = () =>
  model((m) => {
    const rotation = turn([0.6, 0, 0.8], 0.1);
    const material = { dynamicFriction: 0.7, restitution: 0.2, restitutionCombine: "maximum" };
    const filter = { collisionSystems: ["prop"], notCollideWithSystems: ["ghost"] };
    const ground = m.node({
      name: "ground",
      rotation,
      khr: { collider: { geometry: { mesh: m.mesh(terrain(4, (x, z) => (x * z) / 30)) } } },
    });
    m.node({ scale: [-1.7, 1, 2.3], translation: [3, -1, -4], children: [ground] });
    const rock = m.node({
      translation: [0.3, 0, 0],
      khr: { collider: { geometry: { mesh: m.mesh(cuboid()), convexHull: true } } },
    });
    const pear = m.volume("capsule", { height: 0.5, radiusBottom: 0.4, radiusTop: 0.2 }, { material, filter });
    const motion = { linearVelocity: [0.1, 0, 0], inertiaDiagonal: [90, 100, 110] };
    const prop = m.node({
      name: "prop",
      translation: [0, 2, 0],
      rotation,
      children: [rock],
      khr: { motion, collider: pear },
    });
    const limits = [
      { linearAxes: [0, 1, 2], max: 1.5 },
      { angularAxes: [0], min: -0.4, max: 0.3 },
    ];
    const drives = [{ type: "angular", mode: "acceleration", axis: 1, velocityTarget: 1, damping: 2 }];
    const joint = { connectedNode: prop, joint: m.add(KHR, "physicsJoints", { limits, drives }) };
    const fan = { isKinematic: true, angularVelocity: [0, 1.3, 0] };
    m.node({
      name: "fan",
      matrix: [0.6, 0, 0.8, 0, 0, 0.3, 0, 0, -1.6, 0, 1.2, 0, 0, 3.2, 0, 1],
      khr: { motion: fan, collider: m.volume("box"), joint },
    });
    m.node({ name: "zone", translation: [0, 1, 0], khr: { trigger: m.volume("sphere") } });
  });
