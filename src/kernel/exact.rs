//! The state that a save needs beyond the scene, to continue bit for bit.

use serde::{Deserialize, Serialize};

use super::room::Kernel;
use super::state::{RecentBlow, SharedWorld};
use crate::base::{ErrorCode, PhysicsError, Result};
use crate::scene::Scene;

/// What a kernel has beyond its scene, apart from its history.
#[derive(Serialize, Deserialize)]
struct ExactState {
    world: Option<Vec<u8>>,
    /// The last sequence applied to each character.
    sequences: Vec<(u64, u64)>,
    /// Whether the scene's corrections are still to be reported.
    opening: bool,
    recent_blows: Vec<RecentBlow>,
}

impl Kernel {
    /// Whether this kernel came from a save and continues it bit for bit. If not, it was built cold from a scene.
    pub fn loaded_exactly(&self) -> bool {
        self.loaded_exactly
    }

    /// The state that [`scene`](Self::scene) leaves out. It holds no mesh, and suits only this simulation version.
    pub(crate) fn exact_state(&self) -> Result<Vec<u8>> {
        self.refuse_if_pending()?;
        let sequence = |&key: &u64| Some((key, self.table.current(key)?.motion.sequence?));
        let state = ExactState {
            world: self.world.as_ref().map(|world| world.read(|world| world.save())).transpose()?,
            sequences: self.committed.characters.iter().filter_map(sequence).collect(),
            opening: !self.opening_corrections.is_empty(),
            recent_blows: self.committed.recent_blows.clone(),
        };
        postcard::to_stdvec(&state).map_err(|cause| PhysicsError::new(ErrorCode::Internal, "", cause.to_string()))
    }

    /// The kernel that gave this scene and exact state. The solver trusts what it decodes, so the caller must have
    /// verified the bytes' checksum and simulation version.
    pub(crate) fn from_exact(scene: Scene, bytes: &[u8]) -> Result<Self> {
        let ExactState { world, sequences, opening, recent_blows } = postcard::from_bytes(bytes).map_err(|cause| {
            PhysicsError::new(ErrorCode::CorruptData, "", format!("the exact state is unusable: {cause}"))
        })?;
        let mut kernel = Self::new(scene)?;
        kernel.committed.recent_blows = recent_blows;
        if !opening {
            kernel.opening_corrections.clear();
        }
        let (table, backend) = (&mut kernel.table, kernel.registry.find(&kernel.committed.config.backend.backend_id)?);
        let geometry =
            |key, index: usize| Some(table.current(key)?.def.body.as_ref()?.solids.get(index)?.geometry.clone());
        let world = world.map(|bytes| backend.restore(&bytes, &geometry)).transpose()?;
        for (key, sequence) in sequences {
            if let Some((_, record)) = table.edit_existing(key) {
                record.motion.sequence = Some(sequence);
            }
        }
        table.settle(true);
        (kernel.world, kernel.loaded_exactly) = (world.map(SharedWorld::new), true);
        Ok(kernel)
    }
}
