//! The solids that characters collide with.

use std::fmt;
use std::sync::Arc;

use super::cost::Cost;
use super::plan::{is_turned, least_triangles, may_block};
use super::solid::Solid;
use crate::base::limits::MAX_SNAPSHOT_TRIANGLES;
use crate::base::{Bounds, Digest, Id, Trie};
use crate::character::params::MovementParams;
use crate::scene::{CharacterShape, Entity, ScaledShape};

/// The solids of one tick, and how each moved since the tick before. Immutable, and cheap to clone.
///
/// Every result depends on the solids and their motion alone, never on how the snapshot was arrived at.
#[derive(Clone, Default)]
pub struct CollisionSnapshot {
    pub(super) by_id: Trie<Arc<Solid>>,
    /// With bounds that hold each true shape too.
    pub(super) by_place: Trie<Arc<Solid>>,
    /// Under the key that the solid has in `by_place`, with bounds that cover both its places.
    pub(crate) motions: Trie<MovedSolid>,
    /// The entities that it was made from, solid or not, for patches to merge into. Its bytes do not hold them.
    pub(super) entities: Trie<Arc<Entity>>,
    pub(super) cost: Cost,
    /// Where the host has chosen the limit.
    pub(super) max_triangles: Option<usize>,
    /// How many solids are belts or have a traction.
    footings: usize,
    /// What the solids hold, without their motion.
    solid_bytes: u64,
}

/// A solid whose pose changed.
#[derive(Clone)]
pub(crate) struct MovedSolid {
    pub before: Arc<Solid>,
    pub after: Arc<Solid>,
}

impl CollisionSnapshot {
    /// A blake3 hash in hex, equal for equal solids and motion.
    pub fn hash(&self) -> String {
        let mut digest = Digest::new("collision snapshot");
        self.each_solid(&mut |solid, before| {
            digest.put(solid).put(&before.is_some());
            before.into_iter().for_each(|before| _ = digest.put(before));
        });
        digest.hex()
    }

    /// Every edge that a box character collides with, for drawing: x, y, z of one end, then of the other.
    pub fn debug_lines(&self) -> Vec<f32> {
        let mut lines = Vec::new();
        self.each_solid(&mut |solid, _| solid.leaves().iter().for_each(|leaf| leaf.outline(&mut lines)));
        lines
    }

    /// About how much memory the snapshot keeps alive, counting what it shares with other snapshots.
    pub fn memory_bytes(&self) -> usize {
        let mut bytes = size_of::<Self>() as u64 + self.solid_bytes;
        self.motions.visit(&Bounds::ALL, &mut |motion| {
            bytes += (motion.before.memory_bytes() + Trie::<MovedSolid>::ENTRY_BYTES) as u64;
        });
        bytes.try_into().unwrap_or(usize::MAX)
    }

    pub(crate) fn has_motion(&self) -> bool {
        !self.motions.is_empty()
    }

    /// How the solid with this id moved, if it did.
    pub(crate) fn motion_of(&self, id: &Id) -> Option<&MovedSolid> {
        self.motions.get(self.by_id.get(id.key().into())?.place_key())
    }

    pub(crate) fn triangle_limit(&self) -> usize {
        self.max_triangles.unwrap_or(MAX_SNAPSHOT_TRIANGLES)
    }

    pub(crate) fn has_footings(&self) -> bool {
        self.footings > 0
    }

    /// Whether a checked entity belongs in a snapshot.
    pub(crate) fn is_solid(entity: &Entity) -> bool {
        may_block(entity) && entity.scaled_shape().is_some()
    }

    /// How many triangles a checked entity of this shape adds to a snapshot, however it is turned.
    pub(crate) fn least_triangles(entity: &Entity, shape: &ScaledShape) -> usize {
        if may_block(entity) { least_triangles(entity, None, shape) } else { 0 }
    }

    /// Whether a checked entity is a turned box or grid that box characters meet unturned.
    pub(crate) fn ignores_rotation(entity: &Entity) -> bool {
        let unturned = is_turned(entity.transform.rotation)
            && may_block(entity)
            && entity.settings(None).character_shape == CharacterShape::Bounds;
        unturned && entity.scaled_shape().is_some_and(|scaled| scaled.is_swept_unrotated())
    }

    /// Calls `visit` for every solid or part of one that blocks this character and whose bounds meet the region.
    #[inline]
    pub(crate) fn visit<'a>(
        &'a self,
        region: &Bounds,
        params: &MovementParams,
        skip_moved: bool,
        visit: &mut dyn FnMut(&'a Solid),
    ) {
        self.by_place.visit(region, &mut |solid| {
            if !(skip_moved && self.motions.get(solid.place_key()).is_some()) {
                solid.blocking(region, params).for_each(&mut *visit);
            }
        });
    }

    /// Every solid in the order of its id, with what it was before it moved.
    pub(crate) fn each_solid(&self, visit: &mut dyn FnMut(&Solid, Option<&Solid>)) {
        self.by_id.visit(&Bounds::ALL, &mut |solid| {
            let motion = self.has_motion().then(|| self.motions.get(solid.place_key())).flatten();
            visit(solid, motion.map(|motion| &*motion.before));
        });
    }

    /// Adds a solid whose id is not in use.
    pub(crate) fn insert(&mut self, solid: Solid, before: Option<Arc<Solid>>) {
        let (key, solid) = (solid.place_key(), Arc::new(solid));
        self.cost = self.cost.plus(solid.cost());
        self.footings += usize::from(solid.has_footing());
        self.solid_bytes += bytes_of(&solid);
        if let Some(before) = before.filter(|before| before.pose != solid.pose) {
            let both = before.outer_bounds.union(&solid.outer_bounds);
            self.motions.insert(key, both, MovedSolid { before, after: solid.clone() });
        }
        self.by_id.insert(solid.id.key().into(), solid.bounds, solid.clone());
        self.by_place.insert(key, solid.outer_bounds, solid);
    }

    pub(super) fn remove(&mut self, id: u64) -> Option<Arc<Solid>> {
        let solid = self.by_id.get(id.into())?.clone();
        self.by_id.remove(id.into());
        self.by_place.remove(solid.place_key());
        self.cost = self.cost.minus(solid.cost());
        self.footings -= usize::from(solid.has_footing());
        self.solid_bytes -= bytes_of(&solid);
        Some(solid)
    }
}

fn bytes_of(solid: &Solid) -> u64 {
    (solid.memory_bytes() + size_of::<Entity>() + 3 * Trie::<Arc<Solid>>::ENTRY_BYTES) as u64
}

impl fmt::Debug for CollisionSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CollisionSnapshot({})", self.hash())
    }
}
