//! Rays, casts and overlaps against a snapshot's true shapes, for a client that has no kernel.

use std::cell::Cell;

use super::geometry::{SolidShape, TrueShape, cell_centre};
use super::solid::Solid;
use super::solids::CollisionSnapshot;
use crate::base::{Bounds, Distance, ErrorCode, Id, PhysicsError, Pose, Result, Vec3};
use crate::character::sweep::{Convex, Core, TOUCHING};
use crate::scene::{Element, Filter, GRAZING_DEPTH, Hit, QueryShape, RESTING_DEPTH, Ray, check_path};

/// A ray starts this far along, so that it can leave a surface, and hits that are this near each other tie. In metres.
const HAIR: f64 = 10.0 * TOUCHING;

impl CollisionSnapshot {
    /// The nearest solid along a ray. Like the other queries, it meets true shapes, whatever characters sweep.
    ///
    /// # Errors
    /// When a number is out of range, or the filter has `at_tick`: a snapshot is of one tick.
    pub fn raycast(&self, ray: &Ray, filter: &Filter) -> Result<Option<Hit>> {
        let Ray { origin, direction, max_distance } = ray.checked()?;
        let point = Convex::new(Core::Box(Vec3::ZERO), origin + direction * HAIR);
        let hit = self.cast(point, None, (direction, max_distance), checked(filter)?);
        let restored = |hit: Hit| {
            let distance = if hit.distance > 0.0 { hit.distance + HAIR } else { 0.0 };
            Hit { distance, point: (origin + direction * distance).canonical(), ..hit }
        };
        Ok(hit.map(restored).filter(|hit| hit.distance <= max_distance + TOUCHING))
    }

    /// The first solid that a shape meets as it moves along `direction`. `max_distance` may be infinite.
    ///
    /// # Errors
    /// As for [`raycast`](Self::raycast).
    pub fn shapecast(
        &self,
        shape: &QueryShape,
        direction: Vec3,
        max_distance: f64,
        filter: &Filter,
    ) -> Result<Option<Hit>> {
        let ((scaled, pose), path) = (shape.resolve()?, check_path(direction, max_distance)?);
        let depth = if self.overlap(shape, filter)?.is_empty() { GRAZING_DEPTH } else { RESTING_DEPTH };
        Ok(self.cast(Convex::of(&scaled, pose), Some(depth), path, filter))
    }

    /// Every solid that a shape overlaps, in the order of their ids.
    ///
    /// # Errors
    /// As for [`raycast`](Self::raycast).
    pub fn overlap(&self, shape: &QueryShape, filter: &Filter) -> Result<Vec<Id>> {
        let ((scaled, pose), filter, mut ids) = (shape.resolve()?, checked(filter)?, Vec::new());
        let probe = Convex::of(&scaled, pose);
        let touches = |leaf: &Solid| {
            let local = Convex { pose: leaf.query_frame().inverse_transform_pose(pose), ..probe };
            let (region, found) = (local.bounds().grown(Vec3::ONE * HAIR), Cell::new(false));
            let near = |bounds: &Bounds| (!found.get() && bounds.meets(&region)).then_some(0.0);
            leaf.search(&near, &mut |target, _| found.set(found.get() || target.touches(&local)));
            found.get()
        };
        self.by_place.visit(&probe.bounds().grown(Vec3::ONE * HAIR), &mut |solid| {
            if solid.seen_by(filter).any(touches) {
                ids.insert(ids.partition_point(|id| *id < solid.id), solid.id.clone());
            }
        });
        Ok(ids)
    }

    /// A shape, unlike a ray, comes with the `depth` by which it may graze what it passes.
    fn cast(
        &self,
        moving: Convex,
        depth: Option<f64>,
        (direction, max_distance): (Vec3, f64),
        filter: &Filter,
    ) -> Option<Hit> {
        let (limit, mut hits) = (Cell::new(max_distance), Vec::new());
        let ahead = |moving: Convex, direction: Vec3| {
            let (start, limit) = (moving.bounds().grown(Vec3::ONE * HAIR), &limit);
            move |bounds: &Bounds| {
                bounds.grown((start.max - start.min) * 0.5).entry(start.centre(), direction, limit.get())
            }
        };
        self.by_place.search(&ahead(moving, direction), &mut |solid| {
            for leaf in solid.seen_by(filter) {
                let frame = leaf.query_frame();
                let local = Convex { pose: frame.inverse_transform_pose(moving.pose), ..moving };
                let way = frame.rotation.inverse().rotate(direction);
                leaf.search(&ahead(local, way), &mut |target, element| {
                    let Some(met) = target.cast(&local, way, limit.get()) else { return };
                    let deeper = depth.map_or(Some(met), |depth| target.cast(&local.shrunk(depth), way, f64::MAX));
                    let Some(deeper) = deeper else { return };
                    let (met, distance) = (if met.normal.is_some() { met } else { deeper }, met.distance);
                    let normal = match (target.core, depth) {
                        (Core::Points(&[a, b, c]), None) => {
                            (b - a).cross(c - a).direction().map(|n| n * -n.dot(way).signum())
                        }
                        _ => met.normal,
                    };
                    let normal = normal.map_or(-direction, |normal| frame.rotation.rotate(normal));
                    limit.set(limit.get().min(distance + HAIR));
                    hits.push(element().hit(
                        (&leaf.id, leaf.traits.part),
                        distance,
                        frame.transform_point(met.point),
                        normal,
                    ));
                });
            }
        });
        let nearest = hits.iter().fold(max_distance + TOUCHING, |least, hit| least.min(hit.distance));
        hits.retain(|hit| hit.distance <= nearest.min(max_distance) + HAIR);
        // On a seam, the edge of the next tile faces the cast more than the surface does.
        let normal = hits.iter().map(|hit| hit.normal).max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))?;
        let first =
            hits.into_iter().min_by_key(|hit| (hit.entity.key(), hit.part, hit.instance, hit.triangle, hit.cell))?;
        Some(Hit { normal, ..first })
    }
}

fn checked(filter: &Filter) -> Result<&Filter> {
    if filter.at_tick.is_some() {
        return Err(PhysicsError::new(
            ErrorCode::Unsupported,
            "atTick",
            "a snapshot is of one tick, and cannot rewind",
        ));
    }
    filter.check().map(|()| filter)
}

impl Solid {
    fn seen_by<'a>(&'a self, filter: &'a Filter) -> impl Iterator<Item = &'a Self> {
        let leaves = if filter.exclude.contains(&self.id) { &[] } else { self.leaves() };
        leaves.iter().filter(|leaf| filter.sees_layers(&leaf.traits.layers))
    }

    /// The frame of a leaf's true shape. The first format kept no more of a box or a round shape than its bounds.
    fn query_frame(&self) -> Pose {
        match (&self.traits.true_shape, &self.geometry) {
            (TrueShape::AsSwept, SolidShape::Box { .. }) => Pose { position: self.pose.position, ..Pose::default() },
            _ => self.pose,
        }
    }

    /// Visits the convex shapes of a leaf whose boxes `distance` accepts, in its query frame.
    /// Which element a shape is takes a search in a free set, so it is worked out only on request.
    fn search(&self, distance: Distance, visit: &mut dyn FnMut(Convex, &dyn Fn() -> Element)) {
        let mut whole =
            |shape: Convex| distance(&shape.bounds()).into_iter().for_each(|_| visit(shape, &Element::default));
        let element = |instance, index| Element { instance, triangle: self.host_index(index), cell: None };
        match (&self.traits.true_shape, &self.geometry) {
            (true_shape, SolidShape::FreeSet(set)) => set.instances.search(distance, &mut |instance| {
                if let TrueShape::Primitive(shape) = true_shape
                    && let Some(convex) = set.primitive(shape, instance)
                {
                    return visit(convex, &|| element(set.index_of(instance), 0));
                }
                set.unit.search(&|bounds| distance(&set.place_bounds(bounds, instance)), &mut |index, corners| {
                    visit(triangle(&set.place(corners, instance)), &|| element(set.index_of(instance), index));
                });
            }),
            (TrueShape::Primitive(shape), _) => whole(Convex::of(shape, Pose::default())),
            (TrueShape::Hull, SolidShape::Surface(surface)) => {
                whole(Convex::new(Core::Points(&surface.triangles().points), Vec3::ZERO));
            }
            (_, SolidShape::Box { half_extents }) => whole(Convex::new(Core::Box(*half_extents), Vec3::ZERO)),
            (numbering, SolidShape::Surface(surface)) => surface.search(distance, &mut |index, corners| {
                let each =
                    if let TrueShape::Instances { triangles_each, .. } = *numbering { triangles_each } else { 0 };
                visit(triangle(&corners), &|| element(index.checked_div(each), index));
            }),
            (_, SolidShape::Terrain { field, scale }) => field.search(*scale, distance, &mut |index, corners| {
                visit(triangle(&corners), &|| Element::triangle(index));
            }),
            (_, &SolidShape::Grid { ref cells, cell_size, mirror, .. }) => {
                cells.search(&|bounds| distance(&bounds.scaled(cell_size)), &mut |cell| {
                    let shape = Convex::new(Core::Box(cell_size * 0.5), cell_centre(cell, cell_size));
                    visit(shape, &|| Element::cell(mirror.cell(cell)));
                });
            }
            (_, SolidShape::Compound) => {}
        }
    }
}

fn triangle(corners: &[Vec3; 3]) -> Convex<'_> {
    Convex::new(Core::Points(corners), Vec3::ZERO)
}
