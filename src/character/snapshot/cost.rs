//! What solids count towards the limits of a snapshot.

use crate::base::limits::{MAX_HEIGHTFIELD_SAMPLES, MAX_ROOM_TRIANGLES, MAX_SNAPSHOT_TRIANGLES};
use crate::base::{ErrorCode, PhysicsError, Result, check};

#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// Those that are stored: a free set has its shape's once.
    pub triangles: usize,
    /// Those of every instance of the free sets, which a hash or an outline must make.
    pub instanced: usize,
    /// Of heightfields.
    pub samples: usize,
}

impl Cost {
    pub fn plus(self, other: Self) -> Self {
        self.combined(other, usize::saturating_add)
    }

    pub fn minus(self, other: Self) -> Self {
        self.combined(other, usize::saturating_sub)
    }

    fn combined(self, other: Self, by: fn(usize, usize) -> usize) -> Self {
        Self {
            triangles: by(self.triangles, other.triangles),
            instanced: by(self.instanced, other.instanced),
            samples: by(self.samples, other.samples),
        }
    }

    /// Whether a snapshot of this cost can afford to [prepare](super::prepared) its triangles.
    pub fn is_small(&self) -> bool {
        self.triangles <= MAX_SNAPSHOT_TRIANGLES
    }

    pub fn check(&self, max_triangles: usize) -> Result<()> {
        check_triangles(self.triangles, max_triangles)?;
        check::count(self.instanced, MAX_ROOM_TRIANGLES, "triangles of instances", "")?;
        check::count(self.samples, MAX_HEIGHTFIELD_SAMPLES, "samples of heightfields", "")
    }
}

pub(crate) fn check_triangles(count: usize, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let detail = format!(
        "the solids that characters meet have {count} triangles or more, over the limit of {limit}, which a room raises \
         by config.maxSnapshotTriangles and a snapshot by maxTriangles"
    );
    Err(PhysicsError::new(ErrorCode::BudgetExceeded, "", detail))
}
