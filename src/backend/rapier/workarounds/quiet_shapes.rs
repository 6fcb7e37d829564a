//! Gives a collider another shape without Rapier's noticing.
//!
//! `set_shape` marks a collider as changed, and the next step then wakes every body within its box (`handle_user_changes`
//! in geometry/narrow_phase/pair_management.rs, Rapier 0.36). Only a step can take that mark off again, so the collider
//! goes through a step of an empty world, and then takes the place of the original.

use rapier3d::prelude::{Collider, ColliderBuilder, ColliderHandle, ColliderSet, PhysicsWorld, SharedShape};

use crate::backend::rapier::step::step_world;
use crate::base::Arrange;

/// Replaces the shapes, and leaves the set's record of changes as it was. The caller must see to the broad phase, and
/// to the contacts that no longer hold.
pub(crate) fn replace_shapes(colliders: &mut ColliderSet, shapes: Vec<(ColliderHandle, SharedShape)>) {
    if shapes.is_empty() {
        return;
    }
    let pending = colliders.take_modified();
    let mut sorted = Vec::from_iter(pending.iter().map(|handle| handle.into_raw_parts()));
    sorted.arrange();
    for (handle, shape) in shapes {
        let collider = &mut colliders[handle];
        collider.set_shape(shape);
        // One that has changed in another way must keep its marks.
        if sorted.binary_search(&handle.into_raw_parts()).is_err() {
            *collider = unmarked(collider);
        }
    }
    colliders.take_modified();
    // A collider is listed when it is borrowed without a mark, so an unmarked one stands in for a moment.
    let mut stand_in = None;
    for &handle in pending.iter() {
        let Some(collider) = colliders.get_mut(handle) else { continue };
        let stand_in = stand_in.get_or_insert_with(|| unmarked(&ColliderBuilder::ball(1.0).build())).clone();
        let original = std::mem::replace(collider, stand_in);
        colliders[handle] = original;
    }
}

fn unmarked(collider: &Collider) -> Collider {
    let mut empty = PhysicsWorld::new();
    let handle = empty.colliders.insert(collider.clone());
    // Inserting has cut it loose from its body.
    empty.colliders[handle] = collider.clone();
    step_world(&mut empty, &Default::default(), &(), &());
    empty.colliders[handle].clone()
}
