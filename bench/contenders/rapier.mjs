// Rapier's own JavaScript builds.

import { indexed, SUBSTEPS, TICK_SECONDS, WALKER } from "../scenes.mjs";

export async function load(name) {
  const { default: R } = await import(name);
  await R.init();
  const shapes = {
    box: (size) => R.ColliderDesc.cuboid(size / 2, size / 2, size / 2),
    sphere: (size) => R.ColliderDesc.ball(size / 2),
    capsule: (size) => R.ColliderDesc.capsule(size / 4, size / 4),
    cylinder: (size) => R.ColliderDesc.cylinder(size / 2, size / 2),
  };

  /** As in Twinstep, a walker is a kinematic body that pushes the props, and only the level blocks it. */
  function addWalkers(world, spawns) {
    const controller = world.createCharacterController(0.01);
    controller.setMaxSlopeClimbAngle(Math.PI / 4);
    controller.enableAutostep(WALKER.stepHeight, 0.1, false);
    controller.enableSnapToGround(WALKER.stepHeight);
    const walkers = spawns.map((position) => {
      const body = world.createRigidBody(R.RigidBodyDesc.kinematicVelocityBased().setTranslation(...position));
      const collider = world.createCollider(R.ColliderDesc.capsule(WALKER.halfHeight, WALKER.radius), body);
      return { body, collider, rising: 0, onFloor: false };
    });
    return (index, { move, lift }) => {
      const walker = walkers[index];
      if (walker.onFloor) walker.rising = lift ? WALKER.jumpSpeed : 0;
      walker.rising -= WALKER.gravity * TICK_SECONDS;
      const stride = WALKER.speed * TICK_SECONDS;
      const wish = { x: move.x * stride, y: walker.rising * TICK_SECONDS, z: move.z * stride };
      controller.computeColliderMovement(walker.collider, wish, R.QueryFilterFlags.ONLY_FIXED);
      const { x, y, z } = controller.computedMovement();
      walker.body.setLinvel({ x: x / TICK_SECONDS, y: y / TICK_SECONDS, z: z / TICK_SECONDS }, true);
      walker.onFloor = controller.computedGrounded();
      return walker.onFloor;
    };
  }

  function world({ floorHalfWidth, triangles, bodies, size, angularDamping, spawns }) {
    const world = new R.World({ x: 0, y: -9.81, z: 0 });
    world.timestep = TICK_SECONDS / SUBSTEPS;
    const mesh = triangles && indexed(triangles);
    world.createCollider(
      mesh
        ? R.ColliderDesc.trimesh(mesh.vertices, mesh.indices)
        : R.ColliderDesc.cuboid(floorHalfWidth, 0.5, floorHalfWidth).setTranslation(0, -0.5, 0),
    );
    const made = bodies.map(({ shape, position, moments: [x, y, z] = [1, 1, 1] }) => {
      const body = world.createRigidBody(
        R.RigidBodyDesc.dynamic()
          .setTranslation(...position)
          .setAngularDamping(angularDamping)
          .setCcdEnabled(true)
          .setAdditionalMassProperties(1, { x: 0, y: 0, z: 0 }, { x, y, z }, { x: 0, y: 0, z: 0, w: 1 }),
      );
      world.createCollider(shapes[shape](size).setDensity(0), body);
      return body;
    });
    const walk = addWalkers(world, spawns);
    const out = new Float64Array(13 * (made.length + spawns.length));
    // In 0.21 a getter fills the object that it is given and allocates none.
    const into = [R.VectorOps.zeros(), R.RotationOps.identity(), R.VectorOps.zeros(), R.VectorOps.zeros()];
    return {
      tick(kicks, intents) {
        const grounded = intents?.reduce((sum, intent, i) => sum + walk(i, intent), 0);
        for (const { entity, impulse } of kicks) made[entity].applyImpulse(impulse, true);
        for (let i = 0; i < SUBSTEPS; i++) world.step();
        let [read, moved] = [0, 0];
        world.forEachActiveRigidBody((body) => {
          const [p, q] = [body.translation(into[0]), body.rotation(into[1])];
          const [v, w] = [body.linvel(into[2]), body.angvel(into[3])];
          out.set([p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z], 13 * read++);
          if (!intents || body.isDynamic()) moved++;
        });
        return intents ? { moved, grounded } : { moved };
      },
      heights: () => made.map((body) => body.translation().y),
      dispose: () => world.free(),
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
