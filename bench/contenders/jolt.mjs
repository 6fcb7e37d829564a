// Jolt's JavaScript builds, on one thread.

import { SUBSTEPS, TICK_SECONDS, WALKER } from "../scenes.mjs";

const [STILL, MOVING] = [0, 1];

export async function load(entry) {
  const J = await (await import(entry)).default();

  function start() {
    const pairs = new J.ObjectLayerPairFilterTable(2);
    pairs.EnableCollision(STILL, MOVING);
    pairs.EnableCollision(MOVING, MOVING);
    const broad = new J.BroadPhaseLayerInterfaceTable(2, 2);
    for (const layer of [STILL, MOVING]) broad.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
    const settings = Object.assign(new J.JoltSettings(), {
      mMaxWorkerThreads: 0,
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: broad,
      mObjectVsBroadPhaseLayerFilter: new J.ObjectVsBroadPhaseLayerFilterTable(broad, 2, pairs, 2),
    });
    const jolt = new J.JoltInterface(settings);
    const system = jolt.GetPhysicsSystem();
    const add = (shape, position, moves, angularDamping = 0, moments = [1, 1, 1]) => {
      const [type, layer] = moves ? [J.EMotionType_Dynamic, MOVING] : [J.EMotionType_Static, STILL];
      const body = new J.BodyCreationSettings(
        shape,
        new J.RVec3(...position),
        J.Quat.prototype.sIdentity(),
        type,
        layer,
      );
      Object.assign(body, { mFriction: 0.5, mLinearDamping: 0, mAngularDamping: angularDamping });
      if (moves) {
        body.mMotionQuality = J.EMotionQuality_LinearCast;
        body.mOverrideMassProperties = J.EOverrideMassProperties_MassAndInertiaProvided;
        Object.assign(body.mMassPropertiesOverride, {
          mMass: 1,
          mInertia: J.Mat44.prototype.sScaleVec3(new J.Vec3(...moments)),
        });
      }
      const made = system.GetBodyInterface().CreateBody(body);
      system.GetBodyInterface().AddBody(made.GetID(), J.EActivation_Activate);
      J.destroy(body);
      return made;
    };
    return { jolt, system, add };
  }

  function addLevel({ add }, triangles) {
    const list = new J.TriangleList();
    list.resize(triangles.length);
    for (const [i, corners] of triangles.entries()) {
      for (const [k, [x, y, z]] of corners.entries()) Object.assign(list.at(i).get_mV(k), { x, y, z });
    }
    const settings = new J.MeshShapeSettings(list, new J.PhysicsMaterialList());
    add(settings.Create().Get(), [0, 0, 0], false);
    for (const spent of [settings, list]) J.destroy(spent);
  }

  function world({ floorHalfWidth, triangles, bodies, size, angularDamping, spawns }) {
    const started = start();
    const { jolt, system, add } = started;
    const shapes = {
      box: new J.BoxShape(new J.Vec3(size / 2, size / 2, size / 2)),
      sphere: new J.SphereShape(size / 2),
      capsule: new J.CapsuleShape(size / 4, size / 4),
      cylinder: new J.CylinderShape(size / 2, size / 2, 0.05),
    };
    if (triangles) addLevel(started, triangles);
    else add(new J.BoxShape(new J.Vec3(floorHalfWidth, 0.5, floorHalfWidth)), [0, -0.5, 0], false);
    const made = bodies.map(({ shape, position, moments }) =>
      add(shapes[shape], position, true, angularDamping, moments),
    );
    system.OptimizeBroadPhase();
    const { step, dispose } = addCharacters(started, spawns, true);
    const [bodyInterface, vector, out] = [system.GetBodyInterface(), new J.Vec3(), new Float64Array(13 * made.length)];
    const put = (at, value) => {
      out[at] = value.GetX();
      out[at + 1] = value.GetY();
      out[at + 2] = value.GetZ();
      return value;
    };
    return {
      tick(kicks, intents) {
        const grounded = intents?.reduce((sum, intent, i) => sum + step(i, intent), 0);
        for (const { entity, impulse } of kicks) {
          vector.Set(impulse.x, impulse.y, impulse.z);
          bodyInterface.AddImpulse(made[entity].GetID(), vector);
        }
        jolt.Step(TICK_SECONDS, SUBSTEPS);
        let moved = 0;
        for (const body of made) {
          if (!body.IsActive()) continue;
          const at = 13 * moved++;
          put(at, body.GetPosition());
          out[at + 6] = put(at + 3, body.GetRotation()).GetW();
          put(at + 7, body.GetLinearVelocity());
          put(at + 10, body.GetAngularVelocity());
        }
        return intents ? { moved, grounded } : { moved };
      },
      heights: () => made.map((body) => body.GetPosition().GetY()),
      dispose,
    };
  }

  /** Gives what steps one of them, and what frees them along with their world. */
  function addCharacters({ jolt, system }, spawns, walker) {
    const settings = Object.assign(new J.CharacterVirtualSettings(), {
      mShape: new J.CapsuleShape(WALKER.halfHeight, WALKER.radius),
      mMaxSlopeAngle: Math.PI / 4,
    });
    const characters = spawns.map(
      (position) => new J.CharacterVirtual(settings, new J.RVec3(...position), J.Quat.prototype.sIdentity(), system),
    );
    const [fall, jump] = walker ? [WALKER.gravity, WALKER.jumpSpeed] : [9.81, 5];
    const [gravity, velocity, extended] = [new J.Vec3(0, -fall, 0), new J.Vec3(), new J.ExtendedUpdateSettings()];
    const filters = [
      new J.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), MOVING),
      new J.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), MOVING),
      new J.BodyFilter(),
      new J.ShapeFilter(),
      jolt.GetTempAllocator(),
    ];
    const onFloor = (character) => character.GetGroundState() === J.EGroundState_OnGround;
    const out = new Float64Array(3);
    const dt = TICK_SECONDS;
    const step = (index, { move, lift }) => {
      const character = characters[index];
      const rising = onFloor(character) ? (lift ? jump : 0) : character.GetLinearVelocity().GetY();
      velocity.Set(WALKER.speed * move.x, rising - fall * dt, WALKER.speed * move.z);
      character.SetLinearVelocity(velocity);
      if (walker) character.ExtendedUpdate(dt, gravity, extended, ...filters);
      else character.Update(dt, gravity, ...filters);
      const position = character.GetPosition();
      out.set([position.GetX(), position.GetY(), position.GetZ()]);
      return onFloor(character);
    };
    const dispose = () => {
      for (const owned of [...characters, jolt]) J.destroy(owned);
    };
    return { step, dispose };
  }

  function crowd({ triangles, spawns }, preset) {
    const started = start();
    addLevel(started, triangles);
    return addCharacters(started, spawns, preset !== undefined);
  }

  return { world, crowd };
}
