//! From entities to a snapshot, and from one tick's snapshot to the next.

use std::sync::Arc;

use super::cost::Cost;
use super::geometry::SolidShape;
use super::plan::Plan;
use super::solid::Solid;
use super::solids::CollisionSnapshot;
use crate::base::limits::{MAX_CELL_INDEX, MAX_ROOM_TRIANGLES};
use crate::base::{Bounds, ErrorCode, Id, PhysicsError, Result, Trie, Vec3, check};
use crate::scene::{Cell, Cells, Entity, EntityPatch, Field, InstanceSetPatch, ScaledShape};

/// The snapshot of these entities, with no motion. Movers, triggers and entities without geometry are left out.
///
/// # Errors
/// When an entity is invalid or listed twice, or the solids have more than
/// [`MAX_SNAPSHOT_TRIANGLES`](crate::limits::MAX_SNAPSHOT_TRIANGLES) triangles.
pub fn derive_collision_snapshot<'a>(entities: impl IntoIterator<Item = &'a Entity>) -> Result<CollisionSnapshot> {
    CollisionSnapshot::default().holding(&mut entities.into_iter())
}

/// [`derive_collision_snapshot`] with another limit on triangles, which the snapshots made from it keep.
///
/// # Errors
/// Also when `max_triangles` is over [`MAX_ROOM_TRIANGLES`](crate::limits::MAX_ROOM_TRIANGLES).
pub fn derive_large_collision_snapshot<'a>(
    entities: impl IntoIterator<Item = &'a Entity>,
    max_triangles: usize,
) -> Result<CollisionSnapshot> {
    CollisionSnapshot::limited(max_triangles)?.holding(&mut entities.into_iter())
}

impl CollisionSnapshot {
    /// An empty snapshot with this limit.
    pub(super) fn limited(max_triangles: usize) -> Result<Self> {
        check::at_most(max_triangles as u64, MAX_ROOM_TRIANGLES as u64, "maxTriangles")?;
        let mut empty = Self::default();
        empty.max_triangles = Some(max_triangles);
        Ok(empty)
    }

    fn holding(mut self, entities: &mut dyn Iterator<Item = &Entity>) -> Result<Self> {
        let mut edit = Edit::default();
        for (i, entity) in entities.enumerate() {
            edit.plan(&mut self, entity.clone(), ("entities", i))?;
        }
        edit.build(self, &Self::default())
    }

    /// The next tick's snapshot, at the cost of what changed.
    ///
    /// `remove` applies first. Each entity of `set` is whole, and replaces the one with its id; one that is no solid
    /// any more leaves. A solid whose pose changes has moved, unless its id is in `remove` too, which makes it a
    /// teleport. The motion of the tick before is gone.
    ///
    /// # Errors
    /// As for [`derive_collision_snapshot`].
    pub fn with(&self, set: &[Entity], remove: &[Id]) -> Result<Self> {
        self.with_patches(set, remove, &[])
    }

    /// [`with`](Self::with), and patches like those of a tick's `set`, so that an edit of a grid costs what it changes.
    ///
    /// # Errors
    /// Also `Unsupported` for a patch to a solid that came from bytes, unless it only adds and removes cells.
    pub fn with_patches(&self, set: &[Entity], remove: &[Id], patches: &[EntityPatch]) -> Result<Self> {
        let (mut next, mut edit) = (self.clone(), Edit::default());
        next.motions = Trie::default();
        for (i, id) in remove.iter().enumerate() {
            id.check("").map_err(|e| e.within_item("remove", i))?;
            next.remove(id.key());
            next.entities.remove(id.key().into());
        }
        for (i, entity) in set.iter().enumerate() {
            edit.plan(&mut next, entity.clone(), ("set", i))?;
        }
        for (i, patch) in patches.iter().enumerate() {
            if let Some(entity) = next.patched(patch).map_err(|e| e.within_item("patch", i))? {
                edit.plan(&mut next, entity, ("patch", i))?;
            }
        }
        edit.build(next, self)
    }

    /// The whole entity after a patch, unless that has nothing left to do.
    fn patched(&mut self, patch: &EntityPatch) -> Result<Option<Entity>> {
        let key = patch.id.key();
        if let Some(entity) = self.entities.get(key.into()) {
            return patch.apply(entity).map(Some);
        }
        if let Some(solid) = self.remove(key) {
            self.insert(with_edited_cells(&solid, patch)?, None);
            return Ok(None);
        }
        // A patch that brings no geometry is about an entity that was never given, such as a dynamic body.
        let has_shape = matches!(&patch.collider, Field::Set(collider) if matches!(collider.shape, Field::Set(_)));
        let is_new = patch.create && (has_shape || matches!(patch.instance_set, Field::Set(_)));
        is_new.then(|| patch.apply(&Entity::new(&patch.id))).transpose()
    }
}

/// A grid that came from bytes, after a patch. Nothing else can be patched without the entity's own fields.
fn with_edited_cells(solid: &Solid, patch: &EntityPatch) -> Result<Solid> {
    use Field::{Keep, Set};
    let (
        &SolidShape::Grid { ref cells, cell_size, mirror, is_turned },
        EntityPatch {
            transform: Keep,
            rigid_body: Keep,
            collider: Keep,
            velocity: Keep,
            character_movement: Keep,
            instance_set: Set(InstanceSetPatch { cell_size: Keep, cells: Keep, remove_cells, add_cells, .. }),
            ..
        },
    ) = (&solid.geometry, patch)
    else {
        let detail = "a solid that came from bytes takes only addCells and removeCells; give its whole entity in set";
        return Err(PhysicsError::new(ErrorCode::Unsupported, "", detail));
    };
    let within = |error: PhysicsError| error.within("instanceSet.addCells");
    Cells::default().with(add_cells, true).check().map_err(within)?;
    // An index that is out of range is in no grid, and could overflow in the mirror.
    let is_in_range = |cell: &&Cell| cell.iter().all(|index| index.unsigned_abs() <= MAX_CELL_INDEX as u32);
    let mirrored = |list: &[Cell]| Vec::from_iter(list.iter().filter(is_in_range).map(|&cell| mirror.cell(cell)));
    let cells = cells.with(&mirrored(remove_cells), false).with(&mirrored(add_cells), true);
    cells.check_size().map_err(within).and(ScaledShape::grid(cells.clone(), cell_size, Vec3::ONE))?;
    let geometry = SolidShape::Grid { cells, cell_size, mirror, is_turned };
    Ok(Solid::new(solid.id.clone(), solid.pose, (geometry, Vec::new()), solid.traits.clone(), (&Cost::default(), None)))
}

/// Entities on their way into a snapshot. All are counted before any is built.
#[derive(Default)]
struct Edit {
    seen: Trie<Arc<Entity>>,
    planned: Vec<Planned>,
    added: Cost,
}

struct Planned {
    id: Id,
    plan: Plan,
    before: Option<Arc<Solid>>,
    /// The list that it was in, and its index there.
    place: (&'static str, usize),
}

impl Planned {
    /// The sum of `cost` and its own, if that fits.
    fn added_to(&self, cost: Cost, limit: usize) -> Result<Cost> {
        let (sum, (list, index)) = (cost.plus(self.plan.cost()), self.place);
        sum.check(limit).map(|()| sum).map_err(|e| e.caused_by(&self.id).within_item(list, index))
    }
}

impl Edit {
    /// Takes the entity's old solid out of the snapshot.
    fn plan(
        &mut self,
        snapshot: &mut CollisionSnapshot,
        mut entity: Entity,
        place: (&'static str, usize),
    ) -> Result<()> {
        entity.check().map_err(|e| e.within_item(place.0, place.1))?;
        let key = entity.id.key();
        if self.seen.get(key.into()).is_some() {
            return Err(PhysicsError::repeated(&entity.id).within_item(place.0, place.1));
        }
        let before = snapshot.remove(key);
        if let Some(plan) = Plan::of(&entity) {
            let planned = Planned { id: entity.id.clone(), plan, before, place };
            self.added = planned.added_to(self.added, snapshot.triangle_limit())?;
            self.planned.push(planned);
        }
        let entity = Arc::new(entity);
        self.seen.insert(key.into(), Bounds::EMPTY, entity.clone());
        snapshot.entities.insert(key.into(), Bounds::EMPTY, entity);
        Ok(())
    }

    /// What `earlier` has already built is not built again.
    fn build(self, mut snapshot: CollisionSnapshot, earlier: &CollisionSnapshot) -> Result<CollisionSnapshot> {
        let limit = snapshot.triangle_limit();
        let total = self.planned.iter().try_fold(snapshot.cost, |cost, planned| planned.added_to(cost, limit))?;
        for Planned { id, plan, before, .. } in self.planned {
            snapshot.insert(plan.build(&id, &total, earlier.by_id.get(id.key().into()).map(|old| &**old)), before);
        }
        Ok(snapshot)
    }
}
