//! Ways to spoil a tick's input. Each sits at another depth of the checks, and each must be refused.

use twinstep::{
    CharacterIntent, Collider, Command, ConfigPatch, Entity, Intent, Joint, JointType, Mesh, Motor, Primitive,
    RigidBody, Teleport, TickInput,
};

const NAN: f64 = f64::NAN;

fn stranger() -> Entity {
    Entity::new("stranger")
}

pub const MISTAKES: &[fn(TickInput) -> TickInput] = &[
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
