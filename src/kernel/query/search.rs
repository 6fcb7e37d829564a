//! Rays, casts, overlaps and nearest points.

use std::cell::{Cell, RefCell};

use super::targets::Target;
use crate::base::{Arrange, ErrorCode, Id, PhysicsError, Pose, Result, Vec3, check};
use crate::collision::{Geometry, Probe, SurfaceHit, Touch};
use crate::kernel::room::Kernel;
use crate::scene::{Filter, HistoryQueries, Hit, QueryShape, Ray, check_path};

impl Kernel {
    /// The nearest collider along a ray, as of the pending tick if there is one.
    pub fn raycast(&self, ray: &Ray, filter: &Filter) -> Result<Option<Hit>> {
        let Ray { origin, direction, max_distance } = ray.checked()?;
        self.cast(&Probe::ray(origin, direction), max_distance, filter)
    }

    /// Where a ray first meets each collider along it, the nearest first.
    pub fn raycast_all(&self, ray: &Ray, filter: &Filter) -> Result<Vec<Hit>> {
        let Ray { origin, direction, max_distance } = ray.checked()?;
        let (probe, found) = (Probe::ray(origin, direction), RefCell::new(Vec::new()));
        self.search(filter, |tree, lookup| {
            tree.along(probe.bounds(0.0), direction, &Cell::new(max_distance), |leaf| {
                let nearest = Nearest::within(max_distance);
                lookup(leaf, &mut |target| {
                    nearest.offer(probe.cast(target.geometry, target.pose, max_distance), target)
                });
                found.borrow_mut().extend(nearest.best.get());
            });
        })?;
        let mut found = found.into_inner();
        found.arrange_by(|a, b| a.0.distance.total_cmp(&b.0.distance).then(a.1.rank().cmp(&b.1.rank())));
        found.into_iter().map(|(hit, target)| self.off_seams(&probe, hit, target, filter)).collect()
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
        self.search(filter, |tree, lookup| {
            tree.overlapping(probe.bounds(at), |leaf| {
                lookup(leaf, &mut |it| ids.extend(it.geometry.overlaps(it.pose, &probe, at).then(|| it.id.clone())));
            });
        })?;
        ids.arrange();
        ids.dedup();
        Ok(ids)
    }

    /// The point of any collider that is nearest to `position`, if one is within `max_distance`, which may be infinite.
    /// Inside a solid it is `position` itself, with the normal of the shortest way out.
    pub fn closest_point(
        &self,
        position: impl Into<Vec3>,
        mut max_distance: f64,
        filter: &Filter,
    ) -> Result<Option<Hit>> {
        let mut position = position.into();
        check::point(&mut position, "position").and(check::range(
            &mut max_distance,
            0.0,
            f64::INFINITY,
            "maxDistance",
        ))?;
        self.check_rewind(filter)?;
        let nearest = Nearest::within(max_distance);
        self.search(filter, |tree, lookup| {
            tree.near(position, &nearest.limit, |leaf| {
                lookup(leaf, &mut |it| {
                    nearest.offer(it.geometry.closest_point(it.pose, position, nearest.limit.get()), it)
                });
            });
        })?;
        Ok(nearest.best.get().map(|(hit, target)| target.hit(&hit)))
    }

    fn resolve_shape(&self, shape: &QueryShape, filter: &Filter) -> Result<(Geometry, Pose)> {
        let (scaled, pose) = shape.resolve()?;
        self.check_rewind(filter)?;
        Ok((Geometry::new(&scaled).expect("a query's shape is never empty"), pose))
    }

    /// For any query but a ray.
    fn check_rewind(&self, filter: &Filter) -> Result<()> {
        if filter.at_tick.is_some() && self.newest().config.history_queries != HistoryQueries::All {
            let detail = "only raycasts rewind, unless the config's historyQueries is \"all\"";
            return Err(PhysicsError::new(ErrorCode::Unsupported, "atTick", detail));
        }
        Ok(())
    }

    fn cast(&self, probe: &Probe, max_distance: f64, filter: &Filter) -> Result<Option<Hit>> {
        let (bounds, nearest) = (probe.bounds(0.0), Nearest::within(max_distance));
        self.search(filter, |tree, lookup| {
            tree.along(bounds, probe.direction, &nearest.limit, |leaf| {
                // Each test gets the same limit, so that its result cannot depend on which leaf came first.
                lookup(leaf, &mut |target| {
                    nearest.offer(probe.cast(target.geometry, target.pose, max_distance), target)
                });
            });
        })?;
        nearest.best.get().map(|(hit, target)| self.off_seams(probe, hit, target, filter)).transpose()
    }

    /// A hit, with the normal of the open face if it is on a seam.
    fn off_seams(&self, probe: &Probe, mut hit: SurfaceHit, target: Target, filter: &Filter) -> Result<Hit> {
        if hit.may_be_on_seam {
            let mut touches = Vec::new();
            self.for_each_touch(probe, hit.distance, filter, |touch, id| touches.push((touch, id == target.id)))?;
            hit.normal = probe.face_normal(&hit, touches);
        }
        Ok(target.hit(&hit))
    }

    /// Visits the convex shapes that `probe` touches once it has gone `distance`, each with its entity.
    fn for_each_touch(
        &self,
        probe: &Probe,
        distance: f64,
        filter: &Filter,
        mut visit: impl FnMut(Touch, &Id),
    ) -> Result<()> {
        self.search(filter, |tree, lookup| {
            tree.overlapping(probe.bounds(distance), |leaf| {
                lookup(leaf, &mut |it| {
                    probe.for_each_touch(distance, it.geometry, it.pose, &mut |touch| visit(touch, it.id))
                });
            });
        })
    }
}

/// The nearest hit so far.
struct Nearest<'a> {
    limit: Cell<f64>,
    best: Cell<Option<(SurfaceHit, Target<'a>)>>,
}

impl<'a> Nearest<'a> {
    fn within(limit: f64) -> Self {
        Self { limit: Cell::new(limit), best: Cell::new(None) }
    }

    fn offer(&self, hit: Option<SurfaceHit>, target: Target<'a>) {
        if let Some(hit) = hit.filter(|hit| hit.distance <= self.limit.get())
            && self.best.get().is_none_or(|(best, other)| hit.distance < best.distance || target.rank() < other.rank())
        {
            self.limit.set(hit.distance);
            self.best.set(Some((hit, target)));
        }
    }
}
