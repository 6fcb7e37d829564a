// Rapier's own JavaScript builds.

import { SUBSTEPS, TICK_SECONDS } from "../scenes.mjs";

export async function load(name) {
  const { default: R } = await import(name);
  await R.init();
  const shapes = {
    box: () => R.ColliderDesc.cuboid(0.5, 0.5, 0.5),
    sphere: () => R.ColliderDesc.ball(0.5),
    capsule: () => R.ColliderDesc.capsule(0.25, 0.25),
  };

  function world({ floorHalfWidth, bodies }) {
    const world = new R.World({ x: 0, y: -9.81, z: 0 });
    world.timestep = TICK_SECONDS / SUBSTEPS;
    world.createCollider(R.ColliderDesc.cuboid(floorHalfWidth, 0.5, floorHalfWidth).setTranslation(0, -0.5, 0));
    const made = bodies.map(({ shape, position }) => {
      const body = world.createRigidBody(
        R.RigidBodyDesc.dynamic()
          .setTranslation(...position)
          .setCcdEnabled(true)
          .setAdditionalMassProperties(1, { x: 0, y: 0, z: 0 }, { x: 1, y: 1, z: 1 }, { x: 0, y: 0, z: 0, w: 1 }),
      );
      world.createCollider(shapes[shape]().setDensity(0), body);
      return body;
    });
    const out = new Float64Array(13 * made.length);
    return {
      tick(kicks) {
        for (const { entity, impulse } of kicks) made[entity].applyImpulse(impulse, true);
        for (let i = 0; i < SUBSTEPS; i++) world.step();
        let moved = 0;
        world.forEachActiveRigidBody((body) => {
          const [p, q, v, w] = [body.translation(), body.rotation(), body.linvel(), body.angvel()];
          out.set([p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z], 13 * moved++);
        });
        return moved;
      },
      copy() {
        const copy = R.World.restoreSnapshot(world.takeSnapshot());
        return () => copy.free();
      },
      rays(rays) {
        const cast = rays.map(({ origin, direction }) => new R.Ray(origin, direction));
        return () => cast.reduce((hits, ray) => hits + (world.castRayAndGetNormal(ray, 100, true) !== null), 0);
      },
    };
  }

  return { world };
}
