//! Exact copies of a world, in memory and as bytes.

use rapier3d::prelude::{Collider, ColliderSet, PhysicsWorld, SharedShape};

use super::data::WorldData;
use super::workarounds::replace_shapes;
use super::world::RapierWorld;
use crate::base::{ErrorCode, PhysicsError, Result};
use crate::collision::{Geometry, ShapeView};

/// Sorts every field of Rapier's world into state and scratch. The patterns have no `..`, so a field that a later
/// Rapier adds does not compile until it is named here.
macro_rules! world_fields {
    (saved { $($before:ident),* ; $colliders:ident ; $($after:ident),* } scratch { $($scratch:ident),* }) => {
        /// Shapes are shared.
        pub(crate) fn copy(RapierWorld { physics, data, tick, .. }: &RapierWorld) -> RapierWorld {
            debug_assert!(tick.is_empty(), "a copy would lose what the tick has left");
            let PhysicsWorld { $($before,)* $colliders, $($after,)* $($scratch: _,)* } = physics;
            let physics = PhysicsWorld {
                $($before: Clone::clone($before),)*
                $colliders: $colliders.clone(),
                $($after: Clone::clone($after),)*
                $($scratch: Default::default(),)*
            };
            RapierWorld::new(physics, data.clone())
        }

        /// Appends the state to `bytes`, with `colliders` in place of its own.
        fn encode_state(physics: &PhysicsWorld, colliders: &ColliderSet, bytes: Vec<u8>) -> postcard::Result<Vec<u8>> {
            postcard::to_extend(&($(&physics.$before,)* colliders, $(&physics.$after,)*), bytes)
        }

        fn decode_state(bytes: &[u8]) -> postcard::Result<PhysicsWorld> {
            let ($($before,)* $colliders, $($after,)*) = postcard::from_bytes(bytes)?;
            Ok(PhysicsWorld { $($before,)* $colliders, $($after,)* $($scratch: Default::default(),)* })
        }
    };
}

world_fields! {
    saved { gravity, integration_parameters, islands, broad_phase, narrow_phase, bodies; colliders; impulse_joints }
    // The pipelines and the CCD solver keep nothing from one step to the next. We make no multibodies or soft bodies.
    scratch { physics_pipeline, collision_pipeline, ccd_solver, multibody_joints, soft_bodies }
}

fn failure(code: ErrorCode, cause: &dyn std::fmt::Display) -> PhysicsError {
    PhysicsError::new(code, "", format!("the solver's state is unusable: {cause}"))
}

/// Our data, the key and the index of each solid whose shape is left out, and Rapier's state with a ball in place of each such
/// shape. The scene holds them at a fraction of the size, and their trees can be built again.
pub(crate) fn save(RapierWorld { physics, data, .. }: &RapierWorld) -> Result<Vec<u8>> {
    let is_left_out = |collider: &Collider| ShapeView::of(collider.shape()).is_rebuilt_on_load();
    let left_out = Vec::from_iter(physics.colliders.iter().filter(|(_, collider)| is_left_out(collider)));
    let place = |handle, collider: &Collider| {
        let siblings = collider.parent().map_or(&[][..], |body| physics.bodies[body].colliders());
        (collider.user_data as u64, siblings.iter().position(|&other| other == handle).unwrap_or(0))
    };
    let keys = Vec::from_iter(left_out.iter().map(|&(handle, collider)| (handle, place(handle, collider))));
    let (mut colliders, ball) = (physics.colliders.clone(), SharedShape::ball(1.0));
    replace_shapes(&mut colliders, keys.iter().map(|&(handle, _)| (handle, ball.clone())).collect());
    let bytes = postcard::to_stdvec(&(data, keys)).and_then(|bytes| encode_state(physics, &colliders, bytes));
    bytes.map_err(|cause| failure(ErrorCode::Internal, &cause))
}

pub(crate) fn restore(bytes: &[u8], geometry_of: &dyn Fn(u64, usize) -> Option<Geometry>) -> Result<RapierWorld> {
    let corrupt = |cause: postcard::Error| failure(ErrorCode::CorruptData, &cause);
    let ((data, keys), state): ((WorldData, Vec<_>), _) = postcard::take_from_bytes(bytes).map_err(corrupt)?;
    let mut physics = decode_state(state).map_err(corrupt)?;
    let shapes = keys.into_iter().map(|(handle, (key, index))| {
        physics.colliders.get(handle).and(Some((handle, geometry_of(key, index)?.shape)))
    });
    let shapes = shapes.collect::<Option<_>>();
    let shapes = shapes.ok_or_else(|| failure(ErrorCode::CorruptData, &"the scene lacks one of its shapes"))?;
    replace_shapes(&mut physics.colliders, shapes);
    Ok(RapierWorld::new(physics, data))
}
