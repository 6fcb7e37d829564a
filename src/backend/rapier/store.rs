//! Exact copies of a world, in memory and as bytes.

use postcard::experimental::serialized_size;
use rapier3d::prelude::{ColliderType, PhysicsWorld};
use serde::{Deserialize, Serialize};

use super::data::WorldData;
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

        /// The encoded state, and the offset at which its colliders begin.
        fn encode_state(physics: &PhysicsWorld) -> postcard::Result<(Vec<u8>, usize)> {
            let start = postcard::to_stdvec(&($(&physics.$before,)*))?;
            let offset = start.len();
            Ok((postcard::to_extend(&(&physics.$colliders, $(&physics.$after,)*), start)?, offset))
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

/// Rapier's encoded state with every mesh cut out. The scene holds the meshes at a seventh of the size, and their
/// trees can be built again. Cutting bytes is the one way to do it: swapping a collider's shape marks it as changed,
/// and so changes the next step.
#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    data: WorldData,
    /// The bytes before a mesh, and the key of the body whose mesh it is.
    #[serde(borrow)]
    pieces: Vec<(&'a [u8], u64)>,
    rest: &'a [u8],
}

fn failure(code: ErrorCode, cause: &dyn std::fmt::Display) -> PhysicsError {
    PhysicsError::new(code, "", format!("the solver's state is unusable: {cause}"))
}

/// How Rapier 0.36 encodes a slot of its arena, up to the collider's shape (data/arena.rs, geometry/collider.rs).
#[derive(Deserialize)]
#[expect(dead_code, reason = "the fields are read to pass over their bytes")]
enum SlotStart {
    Free { next_free: Option<u32> },
    Occupied { generation: u32, collider_type: ColliderType },
}

/// Cuts the meshes out of `whole` by walking the slots of the colliders, which begin at `offset`.
fn cut_meshes<'a>(whole: &'a [u8], offset: usize, world: &RapierWorld) -> postcard::Result<Stored<'a>> {
    let (mut pieces, mut piece_start) = (Vec::new(), 0);
    let (_slot_count, mut unread) = postcard::take_from_bytes::<usize>(&whole[offset..])?;
    for (_, collider) in world.physics.colliders.iter() {
        while let (SlotStart::Free { .. }, rest) = postcard::take_from_bytes(unread)? {
            unread = rest;
        }
        let shape_start = whole.len() - postcard::take_from_bytes::<SlotStart>(unread)?.1.len();
        if ShapeView::of(collider.shape()).is_rebuilt_on_load() {
            pieces.push((&whole[piece_start..shape_start], collider.user_data as u64));
            piece_start = shape_start + serialized_size(collider.shared_shape())?;
        }
        unread = &whole[shape_start - serialized_size(&ColliderType::Solid)? + serialized_size(collider)?..];
    }
    Ok(Stored { data: world.data.clone(), pieces, rest: &whole[piece_start..] })
}

pub(crate) fn save(world: &RapierWorld) -> Result<Vec<u8>> {
    let encode = |(whole, offset): (Vec<u8>, usize)| postcard::to_stdvec(&cut_meshes(&whole, offset, world)?);
    encode_state(&world.physics).and_then(encode).map_err(|cause| failure(ErrorCode::Internal, &cause))
}

pub(crate) fn restore(bytes: &[u8], mesh_of: &dyn Fn(u64) -> Option<Geometry>) -> Result<RapierWorld> {
    let corrupt = |cause: postcard::Error| failure(ErrorCode::CorruptData, &cause);
    let Stored { data, pieces, rest } = postcard::from_bytes(bytes).map_err(corrupt)?;
    let mut whole = Vec::new();
    for (before, key) in pieces {
        let mesh = mesh_of(key).ok_or_else(|| failure(ErrorCode::CorruptData, &"the scene lacks one of its meshes"))?;
        whole.extend_from_slice(before);
        whole = postcard::to_extend(&mesh.0, whole).map_err(corrupt)?;
    }
    whole.extend_from_slice(rest);
    Ok(RapierWorld::new(decode_state(&whole).map_err(corrupt)?, data))
}
