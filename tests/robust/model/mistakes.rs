//! Ways to spoil a tick's input. Each sits at another depth of the checks, and each must be refused.

use twinstep::{
    CharacterIntent, Collider, Command, ConfigPatch, Entity, Heightfield, Hull, Intent, Joint, JointAxes, JointAxis,
    JointType, Mesh, Motor, Part, Primitive, RigidBody, Shape, Teleport, TickInput, Transform,
};

pub const COUNT: usize = MISTAKES.len() + BAD_ENTITIES.len();

const NAN: f64 = f64::NAN;

fn stranger() -> Entity {
    Entity::new("stranger")
}

/// The input with one mistake, and the field that its refusal must name if nothing else is wrong.
pub fn spoil(input: TickInput, mistake: usize) -> (TickInput, Option<&'static str>) {
    let Some((field, entity)) = mistake.checked_sub(MISTAKES.len()).map(|index| BAD_ENTITIES[index]) else {
        return (MISTAKES[mistake](input), None);
    };
    (input.set(entity()), Some(field))
}

const MISTAKES: &[fn(TickInput) -> TickInput] = &[
    |input| input.config(ConfigPatch::new().gravity([0.0, NAN, 0.0])),
    |input| input.config(ConfigPatch::new().backend("none such")),
    |input| input.config(ConfigPatch::new().max_rigid_bodies(0)).set(stranger().rigid_body(RigidBody::new())),
    |input| input.config(ConfigPatch::new().max_active_forces(0)).command(Command::new(1)),
    |input| input.remove(1 << 53),
    |input| input.set(stranger()).set(stranger()),
    |input| input.set(stranger().position([f64::INFINITY, 0.0, 0.0])),
    |input| input.set(stranger().rotation([0.0; 4])),
    |input| input.set(stranger().rigid_body(RigidBody::new().mass(0.0))),
    |input| input.set(stranger().rigid_body(RigidBody::new()).velocity([0.0; 3])),
    |input| input.set(stranger().collider(Collider::new(Primitive::Box).size([1.0, -1.0, 1.0]))),
    |input| input.set(stranger().collider(Collider::new(Mesh::new(vec![0.0; 9], Some(vec![0, 1, 3]))))),
    |input| input.set(stranger().collider(Collider::new(Mesh::new(vec![NAN; 9], None)))),
    |input| input.set(stranger().joint(Joint::new(JointType::Fixed, "stranger"))),
    |input| input.set(stranger().joint(Joint::new(JointType::Spherical, 1).motor(Motor::new()))),
    |input| input.command(Command::new(1).impulse([1e6, 0.0, 0.0])),
    |input| input.command(Command::new(1).force([NAN; 3])),
    |input| input.command(Command::new(1).teleport(Teleport::new().position([0.0, 2e6, 0.0]))),
    // The last thing checked: everything else in the input has been staged by then.
    |input| input.intent(CharacterIntent::new(1 << 53, Intent::default())),
];

fn shaped(shape: impl Into<Shape>) -> Entity {
    stranger().collider(Collider::new(shape.into()))
}

fn with_part(part: Part) -> Entity {
    shaped(Shape::compound([Part::new(Primitive::Box), part]))
}

fn terrain(heights: &[f64], holes: &[u32]) -> Entity {
    shaped(Heightfield::new(2, 2, 1.0, heights.into(), holes))
}

fn flat_hull() -> Hull {
    Hull::new(vec![0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0])
}

fn ball() -> Collider {
    Collider::new(Primitive::Sphere)
}

fn joint(kind: JointType) -> Joint {
    Joint::new(kind, 1)
}

type BadEntity = (&'static str, fn() -> Entity);

const BAD_ENTITIES: &[BadEntity] = &[
    ("collider.shape.vertices", || shaped(flat_hull())),
    ("collider.shape.vertices", || shaped(Hull::new(Vec::new()))),
    ("collider.shape.vertices[0]", || shaped(Hull::new(vec![NAN; 12]))),
    ("collider.shape.parts", || shaped(Shape::compound([]))),
    ("collider.shape.parts[1].shape", || with_part(Part::new(Shape::compound([Part::new(Primitive::Box)])))),
    ("collider.shape.parts[1].shape.vertices", || with_part(Part::new(flat_hull()))),
    ("collider.shape.parts[1].position.y", || with_part(Part::new(Primitive::Box).position([0.0, NAN, 0.0]))),
    ("collider.shape.parts[1].friction", || with_part(Part::new(Primitive::Box).friction(NAN))),
    ("collider.shape.heights", || terrain(&[0.0; 5], &[])),
    ("collider.shape.heights[2]", || terrain(&[0.0, 0.0, NAN, 0.0], &[])),
    ("collider.shape.holes[1]", || terrain(&[0.0; 4], &[0, 1])),
    ("collider.shape.spacing", || shaped(Heightfield::new(2, 2, NAN, vec![0.0; 4], &[]))),
    ("collider.surfaceVelocity.x", || stranger().collider(ball().surface_velocity([NAN, 0.0, 0.0]))),
    ("collider.traction", || stranger().collider(ball().traction(-1.0))),
    ("collider.impactSpeed", || stranger().collider(ball().impact_speed(NAN))),
    ("transform.scale.y", || stranger().transform(Transform::new().scale([-1.0, 0.0, 1.0]))),
    ("rigidBody.inertia.z", || stranger().rigid_body(RigidBody::new().inertia([1.0, 1.0, 0.0]))),
    ("rigidBody.inertiaRotation", || stranger().rigid_body(RigidBody::new().inertia_rotation([0.0; 4]))),
    ("rigidBody.centerOfMass.x", || stranger().rigid_body(RigidBody::new().center_of_mass([NAN; 3]))),
    ("joint.swingAngle", || stranger().joint(joint(JointType::Cone))),
    ("joint.swingAngle", || stranger().joint(joint(JointType::Cone).swing_angle(NAN))),
    ("joint.motor", || stranger().joint(joint(JointType::Generic).motor(Motor::new()))),
    ("joint.breakForce", || stranger().joint(joint(JointType::Fixed).break_force(NAN))),
    ("joint.axes.turnY.motor.damping", || {
        let axes = JointAxes::new().turn_y(JointAxis::free().motor(Motor::new().damping(NAN)));
        stranger().joint(joint(JointType::Generic).axes(axes))
    }),
];
