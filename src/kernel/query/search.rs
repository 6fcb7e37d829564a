//! Raycasts, shapecasts and overlaps, now or at an earlier tick. They read trees of their own, never the solver's.

use std::cell::Cell;

use super::arguments::{Filter, Hit, QueryShape, Ray};
use crate::base::limits::{MAX_COORDINATE, MAX_ENTITIES};
use crate::base::{ErrorCode, Id, PhysicsError, Pose, Result, Vec3, check};
use crate::collision::{Geometry, PaddedBounds, SurfaceHit, Tree};
use crate::kernel::faults;
use crate::kernel::room::Kernel;
use crate::kernel::state::{Class, Definition};
use crate::scene::HistoryQueries;

/// Longer than any line through the range of coordinates.
const ACROSS_THE_WORLD: f64 = 16.0 * MAX_COORDINATE;

impl Kernel {
    /// The nearest collider along a ray, as of the pending tick if there is one.
    pub fn raycast(&self, ray: &Ray, filter: &Filter) -> Result<Option<Hit>> {
        let mut origin = ray.origin;
        check::point(&mut origin, "origin")?;
        self.cast(
            PaddedBounds::around(origin, 0.0),
            ray.direction,
            ray.max_distance,
            filter,
            |target, pose, direction, limit| target.raycast(pose, origin, direction, limit),
        )
    }

    /// What [`raycast`](Self::raycast) gives for each ray, under one filter. An error names the ray at fault.
    pub fn raycast_many(&self, rays: &[Ray], filter: &Filter) -> Result<Vec<Option<Hit>>> {
        let cast = |(i, ray)| {
            self.raycast(ray, filter).map_err(|error| match error.path().split('.').next() {
                Some("origin" | "direction" | "maxDistance") => error.within_item("rays", i),
                _ => error,
            })
        };
        rays.iter().enumerate().map(cast).collect()
    }

    /// The first collider that a shape meets as it moves along `direction`. `max_distance` may be infinite.
    pub fn shapecast(
        &self,
        shape: &QueryShape,
        direction: Vec3,
        max_distance: f64,
        filter: &Filter,
    ) -> Result<Option<Hit>> {
        let (moving, from) = self.resolve_shape(shape, filter)?;
        self.cast(moving.bounds(from), direction, max_distance, filter, |target, pose, direction, limit| {
            target.shapecast(pose, (&moving, from), direction, limit)
        })
    }

    /// Every collider that a shape overlaps, in the order of their ids.
    pub fn overlap(&self, shape: &QueryShape, filter: &Filter) -> Result<Vec<Id>> {
        let (probe, at) = self.resolve_shape(shape, filter)?;
        let mut ids = Vec::new();
        self.search(filter, |tree, target| {
            tree.overlapping(probe.bounds(at), |leaf| {
                ids.extend(target(leaf).filter(|t| t.geometry.overlaps(t.pose, &probe, at)).map(|t| t.id.clone()));
            });
        })?;
        ids.sort_unstable();
        Ok(ids)
    }

    fn resolve_shape(&self, shape: &QueryShape, filter: &Filter) -> Result<(Geometry, Pose)> {
        let resolved = shape.resolve()?;
        if filter.at_tick.is_some() && self.newest().config.history_queries != HistoryQueries::All {
            let detail = "only raycasts rewind, unless the config's historyQueries is \"all\"";
            return Err(PhysicsError::new(ErrorCode::Unsupported, "atTick", detail));
        }
        Ok(resolved)
    }

    fn cast(
        &self,
        bounds: PaddedBounds,
        direction: Vec3,
        max_distance: f64,
        filter: &Filter,
        test: impl Fn(&Geometry, Pose, Vec3, f64) -> Option<SurfaceHit>,
    ) -> Result<Option<Hit>> {
        let direction = check::direction(direction, "direction")?;
        check::range(&mut { max_distance }, 0.0, f64::INFINITY, "maxDistance")?;
        let max_distance = max_distance.min(ACROSS_THE_WORLD);
        let (limit, best) = (Cell::new(max_distance), Cell::new(None::<(SurfaceHit, &Id)>));
        self.search(filter, |tree, target| {
            tree.along(bounds, direction, &limit, |leaf| {
                // Each test gets the same limit, so that its result cannot depend on which leaf came first.
                if let Some(target) = target(leaf)
                    && let Some(hit) = test(target.geometry, target.pose, direction, max_distance)
                    && hit.distance <= limit.get()
                    && best.get().is_none_or(|(nearest, id)| hit.distance < nearest.distance || target.id < id)
                {
                    limit.set(hit.distance);
                    best.set(Some((hit, target.id)));
                }
            });
        })?;
        Ok(best.get().map(|(SurfaceHit { distance, point, normal }, id)| Hit {
            entity: id.clone(),
            distance,
            point,
            normal,
        }))
    }

    /// Hands `visit` each tree that the filter's tick needs, with a way to look up the leaves that the filter sees.
    fn search<'a>(
        &'a self,
        filter: &Filter,
        visit: impl FnMut(&Tree, &dyn Fn(u32) -> Option<Target<'a>>),
    ) -> Result<()> {
        faults::contained("the query", || self.visit_trees(filter, visit)).inspect_err(|error| {
            if error.code() == ErrorCode::Internal {
                self.index.reset(&self.table);
            }
        })
    }

    fn visit_trees<'a>(
        &'a self,
        filter: &Filter,
        mut visit: impl FnMut(&Tree, &dyn Fn(u32) -> Option<Target<'a>>),
    ) -> Result<()> {
        check::layers(&filter.layers, "layers")?;
        check::count(filter.exclude.len(), MAX_ENTITIES, "ids", "exclude")?;
        let see = |def: &'a Definition, pose: &dyn Fn() -> Pose| {
            let (collider, geometry) = def.shape()?;
            let seen = (filter.include_triggers || collider.class != Class::Trigger)
                && def.is_on_any(&filter.layers)
                && !filter.exclude.contains(&def.entity.id);
            seen.then(|| Target { id: &def.entity.id, geometry, pose: pose() })
        };
        // To see a collider as it was at tick `base`, take it from the first later frame that changed it. If none did,
        // take it from the table.
        let mut base = u64::MAX;
        if let Some(mut at) = filter.at_tick {
            check::finite(&mut at, "atTick")?;
            let pending = self.pending.as_ref().map(|pending| &*pending.frame);
            for frame in self.history.after(at, self.committed.tick)?.chain(pending) {
                let (tree, fraction) = if base == u64::MAX {
                    base = frame.from_tick;
                    (frame.all(), (at - base as f64) / (frame.to_tick - base) as f64)
                } else {
                    (frame.settled(), 0.0)
                };
                visit(tree, &|leaf| {
                    let entry = Some(&frame.entries[leaf as usize]).filter(|entry| entry.since <= base)?;
                    see(&entry.def, &|| entry.pose(fraction))
                });
            }
        }
        for class in
            [Class::Placed, Class::Dynamic].into_iter().chain(filter.include_triggers.then_some(Class::Trigger))
        {
            faults::checkpoint("query", None);
            let target = |slot| {
                let record = self.table.at(slot).filter(|record| record.since <= base)?;
                see(&record.def, &|| record.pose())
            };
            self.index.read(class, &self.table, |tree| visit(tree, &target));
        }
        Ok(())
    }
}

struct Target<'a> {
    id: &'a Id,
    geometry: &'a Geometry,
    pose: Pose,
}
