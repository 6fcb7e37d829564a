// Jolt's JavaScript build, on one thread.

import initJolt from "jolt-physics";
import { SUBSTEPS, TICK_SECONDS } from "../scenes.mjs";

const [STILL, MOVING] = [0, 1];

export async function load() {
  const J = await initJolt();

  function start() {
    const pairs = new J.ObjectLayerPairFilterTable(2);
    pairs.EnableCollision(STILL, MOVING);
    pairs.EnableCollision(MOVING, MOVING);
    const broad = new J.BroadPhaseLayerInterfaceTable(2, 2);
    for (const layer of [STILL, MOVING]) broad.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
    const settings = Object.assign(new J.JoltSettings(), {
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: broad,
      mObjectVsBroadPhaseLayerFilter: new J.ObjectVsBroadPhaseLayerFilterTable(broad, 2, pairs, 2),
    });
    const jolt = new J.JoltInterface(settings);
    const system = jolt.GetPhysicsSystem();
    const add = (shape, position, moves) => {
      const [type, layer] = moves ? [J.EMotionType_Dynamic, MOVING] : [J.EMotionType_Static, STILL];
      const body = new J.BodyCreationSettings(
        shape,
        new J.RVec3(...position),
        J.Quat.prototype.sIdentity(),
        type,
        layer,
      );
      Object.assign(body, { mFriction: 0.5, mLinearDamping: 0, mAngularDamping: 0 });
      if (moves) {
        body.mMotionQuality = J.EMotionQuality_LinearCast;
        body.mOverrideMassProperties = J.EOverrideMassProperties_MassAndInertiaProvided;
        Object.assign(body.mMassPropertiesOverride, { mMass: 1, mInertia: J.Mat44.prototype.sIdentity() });
      }
      const made = system.GetBodyInterface().CreateBody(body);
      system.GetBodyInterface().AddBody(made.GetID(), J.EActivation_Activate);
      return made;
    };
    return { jolt, system, add };
  }

  function world({ floorHalfWidth, bodies }) {
    const { jolt, system, add } = start();
    const shapes = {
      box: new J.BoxShape(new J.Vec3(0.5, 0.5, 0.5)),
      sphere: new J.SphereShape(0.5),
      capsule: new J.CapsuleShape(0.25, 0.25),
    };
    add(new J.BoxShape(new J.Vec3(floorHalfWidth, 0.5, floorHalfWidth)), [0, -0.5, 0], false);
    const made = bodies.map(({ shape, position }) => add(shapes[shape], position, true));
    system.OptimizeBroadPhase();
    const [bodyInterface, vector, out] = [system.GetBodyInterface(), new J.Vec3(), new Float64Array(13 * made.length)];
    const put = (at, value) => {
      out[at] = value.GetX();
      out[at + 1] = value.GetY();
      out[at + 2] = value.GetZ();
      return value;
    };
    return {
      tick(kicks) {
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
        return moved;
      },
    };
  }

  function crowd({ triangles, spawns }, walker) {
    const { jolt, system, add } = start();
    const list = new J.TriangleList();
    list.resize(triangles.length);
    for (const [i, corners] of triangles.entries()) {
      for (const [k, [x, y, z]] of corners.entries()) Object.assign(list.at(i).get_mV(k), { x, y, z });
    }
    add(new J.MeshShapeSettings(list, new J.PhysicsMaterialList()).Create().Get(), [0, 0, 0], false);
    const settings = Object.assign(new J.CharacterVirtualSettings(), {
      mShape: new J.CapsuleShape(0.55, 0.35),
      mMaxSlopeAngle: Math.PI / 4,
    });
    const characters = spawns.map(
      (position) => new J.CharacterVirtual(settings, new J.RVec3(...position), J.Quat.prototype.sIdentity(), system),
    );
    const [fall, jump] = walker ? [20, 7] : [9.81, 5];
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
    return (index, { move, lift }, dt) => {
      const character = characters[index];
      const rising = onFloor(character) ? (lift ? jump : 0) : character.GetLinearVelocity().GetY();
      velocity.Set(5 * move.x, rising - fall * dt, 5 * move.z);
      character.SetLinearVelocity(velocity);
      if (walker) character.ExtendedUpdate(dt, gravity, extended, ...filters);
      else character.Update(dt, gravity, ...filters);
      const position = character.GetPosition();
      out.set([position.GetX(), position.GetY(), position.GetZ()]);
      return onFloor(character);
    };
  }

  return { world, crowd };
}
