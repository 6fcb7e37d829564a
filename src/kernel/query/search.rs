//! Raycasts, shapecasts and overlaps, now or at an earlier tick. They read trees of their own, never the solver's.

use std::cell::Cell;

use super::arguments::{Filter, Hit, QueryShape, Ray};
use crate::base::limits::{MAX_COORDINATE, MAX_ENTITIES};
use crate::base::{ErrorCode, Id, PhysicsError, Pose, Result, Vec3, check};
use crate::collision::{Geometry, Probe, SurfaceHit, Touch, Tree};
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
        let (direction, max_distance) = check_path(ray.direction, ray.max_distance)?;
        self.cast(&Probe::ray(origin, direction), max_distance, filter)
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
        let (direction, max_distance) = check_path(direction, max_distance)?;
        let (mut probe, mut touches) = (Probe::shape(&moving, from, direction), Vec::new());
        self.for_each_touch(&probe, 0.0, filter, |touch, _| touches.push(touch))?;
        probe.start_on(&touches);
        self.cast(&probe, max_distance, filter)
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

    fn cast(&self, probe: &Probe, max_distance: f64, filter: &Filter) -> Result<Option<Hit>> {
        let bounds = probe.bounds(0.0);
        let (limit, best) = (Cell::new(max_distance), Cell::new(None::<(SurfaceHit, &Id)>));
        self.search(filter, |tree, target| {
            tree.along(bounds, probe.direction, &limit, |leaf| {
                // Each test gets the same limit, so that its result cannot depend on which leaf came first.
                if let Some(target) = target(leaf)
                    && let Some(hit) = probe.cast(target.geometry, target.pose, max_distance)
                    && hit.distance <= limit.get()
                    && best.get().is_none_or(|(nearest, id)| hit.distance < nearest.distance || target.id < id)
                {
                    limit.set(hit.distance);
                    best.set(Some((hit, target.id)));
                }
            });
        })?;
        let Some((mut hit, entity)) = best.get() else { return Ok(None) };
        if hit.may_be_on_seam {
            let mut touches = Vec::new();
            self.for_each_touch(probe, hit.distance, filter, |touch, id| touches.push((touch, id == entity)))?;
            hit.normal = probe.face_normal(&hit, touches);
        }
        Ok(Some(Hit { entity: entity.clone(), distance: hit.distance, point: hit.point, normal: hit.normal }))
    }

    /// Visits the parts of colliders that `probe` touches once it has gone `distance`, each with its entity.
    fn for_each_touch(
        &self,
        probe: &Probe,
        distance: f64,
        filter: &Filter,
        mut visit: impl FnMut(Touch, &Id),
    ) -> Result<()> {
        self.search(filter, |tree, target| {
            tree.overlapping(probe.bounds(distance), |leaf| {
                if let Some(Target { id, geometry, pose }) = target(leaf) {
                    probe.for_each_touch(distance, geometry, pose, &mut |touch| visit(touch, id));
                }
            });
        })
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

/// The direction as a unit vector, and the distance as a finite one.
fn check_path(direction: Vec3, mut max_distance: f64) -> Result<(Vec3, f64)> {
    let direction = check::direction(direction, "direction")?;
    check::range(&mut max_distance, 0.0, f64::INFINITY, "maxDistance")?;
    Ok((direction, max_distance.min(ACROSS_THE_WORLD)))
}

struct Target<'a> {
    id: &'a Id,
    geometry: &'a Geometry,
    pose: Pose,
}
