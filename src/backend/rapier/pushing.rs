//! How a character pushes dynamic bodies.
//!
//! A character's kinematic body has infinite mass. Left alone, it would squeeze whatever cannot give way until that shot
//! out sideways or went through the wall. So it lets go of such a body, and passes through it. A character that has a
//! mass also lets go of each heavy body that it moves towards, since the kernel pushes those with its true force.

use rapier3d::prelude::ContactModificationContext;

use super::data::WorldData;

/// A push whose direction points further down than this presses its body into the floor.
const STEEPEST_PUSH: f32 = 0.7;
/// A body is jammed when it takes more than this speed from the character in a substep, in metres a second…
const JAMMED_SPEED: f32 = 2.0;
/// …for this many substeps on end. An ordinary shove takes that much once.
const JAMMED_SUBSTEPS: u32 = 2;
/// A character that nears a body slower than this, in metres a second, only stands beside it.
const LEAST_APPROACH: f32 = 0.01;

pub(crate) fn release_jammed_body(data: &WorldData, pair: &mut ContactModificationContext) {
    let (Some(first), Some(second)) = (pair.rigid_body1, pair.rigid_body2) else { return };
    let (character, pushed, sign) =
        if data.body(first).is_character { (first, second, 1.0) } else { (second, first, -1.0) };
    let (mass, velocity) = (pair.bodies[pushed].mass(), pair.bodies[character].linvel());
    let is_too_heavy = data.body(character).max_pushed_mass.is_some_and(|most| mass >= most);
    let Some(contact) = pair.rigid_mut() else { return };
    let strain = &mut *contact.user_data;
    if contact.solver_contacts.is_empty() {
        *strain = 0;
    } else if contact.normal.y * sign < -STEEPEST_PUSH {
        *strain = JAMMED_SUBSTEPS;
    } else if *strain < JAMMED_SUBSTEPS {
        let impulse: f32 = contact.manifold.points.iter().map(|point| point.data.impulse).sum();
        *strain = if impulse > JAMMED_SPEED * mass { *strain + 1 } else { 0 };
    }
    if *strain == JAMMED_SUBSTEPS || is_too_heavy && velocity.dot(*contact.normal) * sign > LEAST_APPROACH {
        contact.solver_contacts.clear();
    }
}
