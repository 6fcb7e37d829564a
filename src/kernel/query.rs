//! Raycasts, shapecasts and overlaps, now or at an earlier tick. They read trees of their own, never the solver's.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::record::{Class, Definition};
use super::{Kernel, faults};
use crate::backend::{Geometry, PaddedBounds, Pose, SurfaceHit, Tree};
use crate::scene::limits::{MAX_COORDINATE, MAX_ENTITIES};
use crate::scene::{
    ErrorCode, HistoryQueries, Id, PhysicsError, Quat, Result, ScaledShape, Shape, Vec3, check, null_as_default, setter,
};

/// Longer than any line through the range of coordinates.
const ACROSS_THE_WORLD: f64 = 16.0 * MAX_COORDINATE;

/// A half line to cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it points; any length but zero.
    pub direction: Vec3,
    /// How far it reaches, in metres. It may be infinite.
    pub max_distance: f64,
}

impl Ray {
    /// A ray without an end.
    pub fn new(origin: impl Into<Vec3>, direction: impl Into<Vec3>) -> Self {
        Self { origin: origin.into(), direction: direction.into(), max_distance: f64::INFINITY }
    }

    setter!(#[doc = "How far it reaches, in metres."] max_distance: f64 => std::convert::identity);
}

/// A box, sphere or capsule to cast or to overlap with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryShape {
    /// The geometry, as in a collider.
    pub shape: Shape,
    /// The full extents of a named shape.
    pub size: Vec3,
    /// Where its centre is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
}

impl QueryShape {
    /// An unturned shape, of size 1 if it is a named one.
    pub fn new(shape: impl Into<Shape>, position: impl Into<Vec3>) -> Self {
        Self { shape: shape.into(), size: Vec3::ONE, position: position.into(), rotation: Quat::IDENTITY }
    }

    setter!(#[doc = "The full extents of a named shape."] size: Vec3 => std::convert::identity);
    setter!(#[doc = "How it is turned."] rotation: Quat => std::convert::identity);

    fn resolve(&self) -> Result<(Geometry, Pose)> {
        let Self { mut shape, mut size, mut position, mut rotation } = self.clone();
        let unsupported =
            || PhysicsError::new(ErrorCode::Unsupported, "shape", "a query's shape is a box, a sphere or a capsule");
        if matches!(shape, Shape::Mesh(_)) {
            return Err(unsupported());
        }
        shape.check().map_err(|e| e.within("shape"))?;
        check::extents(&mut size, "size")?;
        check::point(&mut position, "position")?;
        check::rotation(&mut rotation, "rotation")?;
        let path = if matches!(shape, Shape::Named(_)) { "size" } else { "shape" };
        let scaled = ScaledShape::of(&shape, size, Vec3::ONE).map_err(|e| PhysicsError::invalid(path, e.detail()))?;
        let geometry =
            Geometry::new(&scaled).filter(|_| !matches!(scaled, ScaledShape::Disc { .. })).ok_or_else(unsupported)?;
        Ok((geometry, Pose { position, rotation }))
    }
}

/// What a query can see, and when.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "a filter")]
#[non_exhaustive]
pub struct Filter {
    /// Only colliders on one of these layers. An empty list means all.
    #[serde(deserialize_with = "null_as_default")]
    pub layers: Vec<String>,
    /// Entities to pass through.
    #[serde(deserialize_with = "null_as_default")]
    pub exclude: Vec<Id>,
    /// Whether triggers count.
    #[serde(deserialize_with = "null_as_default")]
    pub include_triggers: bool,
    /// Rewinds to this committed tick, or between two when it is fractional.
    pub at_tick: Option<f64>,
}

impl Filter {
    /// Sees every solid as it is now.
    pub fn new() -> Self {
        Self::default()
    }

    setter!(#[doc = "Only colliders on one of these layers."] layers: Vec<String> => std::convert::identity);
    setter!(#[doc = "Entities to pass through."] exclude: Vec<Id> => std::convert::identity);
    setter!(#[doc = "Whether triggers count."] include_triggers: bool => std::convert::identity);
    setter!(#[doc = "Rewinds to this committed tick, or between two."] at_tick: f64 => Some);
}

/// The first thing that a cast met. Of several at one distance, it is the one with the lowest id.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// What was hit.
    pub entity: Id,
    /// How far the ray or shape had gone; 0 if it started inside.
    pub distance: f64,
    /// Where they met.
    pub point: Vec3,
    /// The surface's outward direction there.
    pub normal: Vec3,
}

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
        let layers = self.newest().layers.filter(&filter.layers);
        let see = |def: &'a Definition, pose: &dyn Fn() -> Pose| {
            let (collider, geometry) = def.shape()?;
            let seen = (filter.include_triggers || collider.class != Class::Trigger)
                && layers.is_none_or(|layers| layers & collider.groups.on != 0)
                && !filter.exclude.contains(&def.entity.id);
            seen.then(|| Target { id: &def.entity.id, geometry, pose: pose() })
        };
        // A collider shows as it was at `base`: from the first later frame that changed it, or else from the table.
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
            visit(&self.index.tree(class, &self.table), &|slot| {
                let record = self.table.at(slot).filter(|record| record.since <= base)?;
                see(&record.def, &|| record.pose())
            });
        }
        Ok(())
    }
}

struct Target<'a> {
    id: &'a Id,
    geometry: &'a Geometry,
    pose: Pose,
}
