//! Exact copies of a world, in memory and as bytes.

use rapier3d::prelude::PhysicsWorld;
use serde::{Deserialize, Serialize};

use super::data::WorldData;
use super::world::RapierWorld;
use crate::base::{ErrorCode, PhysicsError, Result};
use crate::collision::Geometry;

/// Declares the parts of Rapier's world that hold state. Its pipelines and its CCD solver hold only scratch memory, and
/// it has no soft bodies and no multibodies.
macro_rules! with_state {
    ($($part:ident),*) => {
        /// Shapes are shared.
        pub(crate) fn copy(RapierWorld { physics, data, tick, .. }: &RapierWorld) -> RapierWorld {
            debug_assert!(tick.is_empty(), "a copy would lose what the tick has left");
            let physics = PhysicsWorld { $($part: Clone::clone(&physics.$part),)* ..PhysicsWorld::default() };
            RapierWorld::new(physics, data.clone())
        }

        fn encode_state(physics: &PhysicsWorld) -> Result<Vec<u8>> {
            encode(&($(&physics.$part,)*))
        }

        fn decode_state(bytes: &[u8]) -> postcard::Result<PhysicsWorld> {
            let ($($part,)*) = postcard::from_bytes(bytes)?;
            Ok(PhysicsWorld { $($part,)* ..PhysicsWorld::default() })
        }
    };
}

with_state!(gravity, integration_parameters, islands, broad_phase, narrow_phase, bodies, colliders, impulse_joints);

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

fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_stdvec(value).map_err(|cause| failure(ErrorCode::Internal, &cause))
}

fn failure(code: ErrorCode, cause: &dyn std::fmt::Display) -> PhysicsError {
    PhysicsError::new(code, "", format!("the solver's state is unusable: {cause}"))
}

pub(crate) fn save(RapierWorld { physics, data, .. }: &RapierWorld) -> Result<Vec<u8>> {
    let whole = encode_state(physics)?;
    let (mut pieces, mut rest) = (Vec::new(), &whole[..]);
    for (_, collider) in physics.colliders.iter().filter(|(_, collider)| collider.shape().as_trimesh().is_some()) {
        let mesh = encode(collider.shared_shape())?;
        let at = (rest.windows(mesh.len()).position(|window| window[0] == mesh[0] && window == mesh))
            .ok_or_else(|| failure(ErrorCode::Internal, &"a mesh is missing from it"))?;
        pieces.push((&rest[..at], collider.user_data as u64));
        rest = &rest[at + mesh.len()..];
    }
    encode(&Stored { data: data.clone(), pieces, rest })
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
