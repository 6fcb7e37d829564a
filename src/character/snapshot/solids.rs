//! The solids that characters collide with.

use std::fmt;
use std::sync::Arc;

use super::plan::{Plan, add_costs, is_turned, least_triangles, may_block};
use super::solid::Solid;
use crate::base::limits::{MAX_HEIGHTFIELD_SAMPLES, MAX_SNAPSHOT_TRIANGLES};
use crate::base::{Bounds, Digest, ErrorCode, Id, PhysicsError, Result, Trie, check};
use crate::character::params::MovementParams;
use crate::scene::{CharacterShape, Entity, ScaledShape};

/// The solids of one tick, and how each moved since the tick before. Immutable, and cheap to clone.
///
/// Every result depends on the solids and their motion alone, never on how the snapshot was arrived at.
#[derive(Clone, Default)]
pub struct CollisionSnapshot {
    by_id: Trie<Arc<Solid>>,
    /// With bounds that hold each true shape too.
    pub(super) by_place: Trie<Arc<Solid>>,
    /// Under the key that the solid has in `by_place`, with bounds that cover both its places.
    pub(crate) motions: Trie<MovedSolid>,
    /// The triangles, and the samples of heightfields.
    cost: [usize; 2],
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

/// The snapshot of these entities, with no motion. Movers, triggers and entities without geometry are left out.
///
/// # Errors
/// When an entity is invalid or listed twice, or the solids have more than
/// [`MAX_SNAPSHOT_TRIANGLES`](crate::limits::MAX_SNAPSHOT_TRIANGLES) triangles.
pub fn derive_collision_snapshot<'a>(entities: impl IntoIterator<Item = &'a Entity>) -> Result<CollisionSnapshot> {
    let mut snapshot = CollisionSnapshot::default();
    snapshot.set(&mut entities.into_iter(), "entities", &CollisionSnapshot::default())?;
    Ok(snapshot)
}

impl CollisionSnapshot {
    /// The next tick's snapshot, at the cost of what changed.
    ///
    /// `remove` applies first. Each entity of `set` is whole, and replaces the one with its id; one that is no solid
    /// any more leaves. A solid whose pose changes has moved, unless its id is in `remove` too, which makes it a
    /// teleport. The motion of the tick before is gone.
    ///
    /// # Errors
    /// As for [`derive_collision_snapshot`].
    pub fn with(&self, set: &[Entity], remove: &[Id]) -> Result<Self> {
        let mut next = Self { motions: Trie::default(), ..self.clone() };
        for (i, id) in remove.iter().enumerate() {
            id.check("").map_err(|e| e.within_item("remove", i))?;
            next.remove(id.key());
        }
        next.set(&mut set.iter(), "set", self)?;
        Ok(next)
    }

    /// A blake3 hash in hex, equal for equal solids and motion.
    pub fn hash(&self) -> String {
        let mut digest = Digest::new("collision snapshot");
        self.each_solid(&mut |solid, before| {
            digest.put(solid).put(&before.is_some());
            before.into_iter().for_each(|before| _ = digest.put(before));
        });
        digest.hex()
    }

    /// Every edge that characters collide with, for drawing: x, y, z of one end, then of the other.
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

    pub(crate) fn check_triangles(count: usize, path: &str) -> Result<()> {
        if count <= MAX_SNAPSHOT_TRIANGLES {
            return Ok(());
        }
        let detail = format!(
            "the solids that characters meet have {count} triangles or more, over the limit of {MAX_SNAPSHOT_TRIANGLES}"
        );
        Err(PhysicsError::new(ErrorCode::BudgetExceeded, path, detail))
    }

    pub(super) fn check_cost([triangles, samples]: [usize; 2], path: &str) -> Result<()> {
        Self::check_triangles(triangles, path)?;
        check::count(samples, MAX_HEIGHTFIELD_SAMPLES, "samples of heightfields", path)
    }

    /// Whether a checked entity is a turned box or grid that characters meet unturned.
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
        mut visit: impl FnMut(&'a Solid),
    ) {
        self.by_place.visit(region, &mut |solid| {
            if !(skip_moved && self.motions.get(solid.place_key()).is_some()) {
                solid.blocking(region, params).for_each(&mut visit);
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
        self.cost = add_costs(self.cost, cost_of(&solid));
        self.footings += usize::from(solid.has_footing());
        self.solid_bytes += bytes_of(&solid);
        if let Some(before) = before.filter(|before| before.pose != solid.pose) {
            self.motions.insert(key, before.bounds.union(&solid.bounds), MovedSolid { before, after: solid.clone() });
        }
        self.by_id.insert(solid.id.key().into(), solid.bounds, solid.clone());
        self.by_place.insert(key, solid.outer_bounds(), solid);
    }

    fn remove(&mut self, id: u64) -> Option<Arc<Solid>> {
        let solid = self.by_id.get(id.into())?.clone();
        self.by_id.remove(id.into());
        self.by_place.remove(solid.place_key());
        self.cost = [0, 1].map(|i| self.cost[i] - cost_of(&solid)[i]);
        self.footings -= usize::from(solid.has_footing());
        self.solid_bytes -= bytes_of(&solid);
        Some(solid)
    }

    /// Replaces or adds entities. What `earlier` has already built is not built again.
    fn set(&mut self, entities: &mut dyn Iterator<Item = &Entity>, list: &str, earlier: &Self) -> Result<()> {
        let (mut seen, mut planned, mut added) = (Trie::default(), Vec::new(), [0; 2]);
        for (i, entity) in entities.enumerate() {
            let mut entity = entity.clone();
            entity.check().map_err(|e| e.within_item(list, i))?;
            let id = entity.id.key();
            if seen.get(id.into()).is_some() {
                return Err(PhysicsError::repeated(&entity.id).within_item(list, i));
            }
            seen.insert(id.into(), Bounds::EMPTY, ());
            let before = self.remove(id);
            let Some(plan) = Plan::of(&entity) else { continue };
            added = add_costs(added, plan.cost());
            Self::check_cost(added, list).map_err(|e| e.caused_by(&entity.id))?;
            planned.push((entity.id, plan, before));
        }
        let mut total = self.cost;
        for (id, plan, _) in &planned {
            total = add_costs(total, plan.cost());
            Self::check_cost(total, list).map_err(|e| e.caused_by(id))?;
        }
        for (id, plan, before) in planned {
            self.insert(plan.build(&id, earlier.by_id.get(id.key().into()).map(|old| &**old)), before);
        }
        Ok(())
    }
}

fn bytes_of(solid: &Solid) -> u64 {
    (solid.memory_bytes() + 2 * Trie::<Arc<Solid>>::ENTRY_BYTES) as u64
}

fn cost_of(solid: &Solid) -> [usize; 2] {
    solid.leaves().iter().map(|leaf| leaf.geometry.cost()).fold([0; 2], add_costs)
}

impl fmt::Debug for CollisionSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CollisionSnapshot({})", self.hash())
    }
}
