//! Shapes, and the exact tests on them. The solver and the queries share one copy of each.

use std::fmt;
use std::sync::Arc;

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::partitioning::BvhNode;
use rapier3d::parry::query;
use rapier3d::parry::shape::{Ball, Capsule, Cuboid, Cylinder, Shape, SharedShape, TriMesh};

use super::cast::{MovingShape, RigidMotion, TimeOfImpact};
use super::convert::{narrow, narrow_pose, widen_bounds};
use super::editable::Editable;
use super::free_set::{FreeSet, has_area};
use super::grid::Grid;
use super::hull::ConvexHull;
use super::mesh::SolidMesh;
use super::terrain::Terrain;
use super::tree::PaddedBounds;
use super::view::{ShapeView, shared};
use super::{cast, nearest};
use crate::base::{Arrange, Distance, Pose, Vec3};
use crate::scene::{Element, ScaledShape, Triangles};

/// How deep two shapes may be in each other and still only slide past, in metres.
const FLUSH: f64 = 1e-3;

type VisitElement<'a> = dyn FnMut(&dyn Shape, Vec3, &dyn Fn() -> Element) + 'a;

/// Where a frame starts and ends, and where a shape is in it.
type Way = ([Pose; 2], Pose);

/// A scaled shape as one of Parry's, with its trees built. Cheap to clone.
#[derive(Clone)]
pub struct Geometry {
    pub(crate) shape: SharedShape,
    /// For each triangle of a mesh that was left out, how many were kept before it.
    gaps: Option<Arc<[u32]>>,
}

impl Geometry {
    /// The shape, measured from [`Self::origin_of`] it. `None` where nothing of it is left: no cell, no instance, or no
    /// triangle with an area. A compound has none, since each of its parts has its own.
    pub(crate) fn new(scaled: &ScaledShape) -> Option<Self> {
        Self::reusing(scaled, None)
    }

    /// A shape that the solver holds. Hits on it do not number a mesh's triangles as the host did.
    pub(crate) fn of(shape: &SharedShape) -> Self {
        Self { shape: shape.clone(), gaps: None }
    }

    /// Where a shape's geometry has its origin. That of a convex one is always well inside it.
    pub(crate) fn origin_of(scaled: &ScaledShape) -> Vec3 {
        if scaled.may_be_off_centre() { scaled.moments().centroid() } else { Vec3::ZERO }
    }

    /// The same as [`Self::new`], at the cost of what differs from `previous` in a grid or a free set.
    pub(crate) fn reusing(scaled: &ScaledShape, previous: Option<&Self>) -> Option<Self> {
        let shape = match *scaled {
            ScaledShape::Box { half_extents: half } => shared(Cuboid::new(narrow(half))),
            ScaledShape::Sphere { radius } | ScaledShape::Capsule { radius, half_height: 0.0 } => {
                shared(Ball::new(radius as f32))
            }
            ScaledShape::Disc { radius, half_height } => shared(Cylinder::new(half_height as f32, radius as f32)),
            ScaledShape::Capsule { radius, half_height } => shared(Capsule::new_y(half_height as f32, radius as f32)),
            ScaledShape::Grid { ref cells, .. } if cells.is_empty() => return None,
            ScaledShape::Grid { ref cells, cell_size, mirror } => {
                shared(Editable::Grid(Grid { cells: cells.clone(), cell_size, mirror }))
            }
            ScaledShape::Instances { .. } if scaled.triangle_count() == 0 => return None,
            ScaledShape::Instances { ref unit, ref instances, scale } => {
                let previous = previous.and_then(|old| ShapeView::editable(&*old.shape)?.free_set());
                shared(Editable::FreeSet(FreeSet::new(unit, instances, scale, previous)))
            }
            ScaledShape::Hull { .. } => shared(ConvexHull::new(scaled.triangles(), Self::origin_of(scaled))),
            ScaledShape::Heightfield { ref field, scale } => {
                shared(Editable::Terrain(Terrain { field: field.clone(), scale }))
            }
            ScaledShape::Mesh { .. } => return mesh_of(scaled.triangles()),
            ScaledShape::Compound(_) => return None,
        };
        Some(Self { shape, gaps: None })
    }

    /// A triangle of its mesh, as the host numbered it.
    pub(super) fn mesh_element(&self, kept: u32) -> Element {
        Element::triangle(kept + self.gaps.as_ref().map_or(0, |gaps| gaps.partition_point(|&at| at <= kept) as u32))
    }

    /// Visits the convex shapes that it is made of and whose boxes `distance` accepts, roughly the nearest first. Each
    /// comes with its centre, and a way to name it.
    pub(super) fn search(&self, distance: Distance, visit: &mut VisitElement) {
        match self.view() {
            ShapeView::TriMesh(mesh) => {
                let cost = |node: &BvhNode, _| distance(&widen_bounds(&node.aabb())).map_or(f32::MAX, |d| d as f32);
                let visit = std::cell::RefCell::new(visit);
                mesh.bvh().find_best(f32::MAX, cost, |index, _| {
                    visit.borrow_mut()(&mesh.triangle(index), Vec3::ZERO, &|| self.mesh_element(index));
                    None::<f32>
                });
            }
            ShapeView::FreeSet(set) => {
                set.search(distance, &mut |own, triangle| visit(&triangle, Vec3::ZERO, &|| set.element(own)));
            }
            ShapeView::Terrain(terrain) => {
                terrain.search(distance, &mut |index, found| visit(&found, Vec3::ZERO, &|| Element::triangle(index)));
            }
            ShapeView::Grid(grid) => grid.search(distance, &mut |cell| {
                visit(&grid.cell_shape(), grid.bounds_of([cell; 2]).centre(), &|| grid.element(cell));
            }),
            ShapeView::Ball(_)
            | ShapeView::Cuboid(_)
            | ShapeView::Capsule(_)
            | ShapeView::Cylinder(_)
            | ShapeView::Triangle(_)
            | ShapeView::Hull(_) => {
                visit(&*self.shape, Vec3::ZERO, &Element::default);
            }
        }
    }

    pub(crate) fn view(&self) -> ShapeView<'_> {
        ShapeView::of(&*self.shape)
    }

    /// Half the shape's thinnest extent; 0 for a mesh.
    pub(crate) fn thickness(&self) -> f64 {
        self.view().thickness().into()
    }

    pub(crate) fn bounds(&self, pose: Pose) -> PaddedBounds {
        PaddedBounds::padded(self.shape.compute_aabb(&narrow_pose(pose)))
    }

    /// A bound on the distance of any of the shape from its origin.
    pub(crate) fn reach(&self) -> f64 {
        let local = self.shape.compute_local_aabb();
        local.mins.abs().max(local.maxs.abs()).length().into()
    }

    /// Whether two shapes meet. Each is at an offset in a frame that moves and turns evenly from one pose to another.
    pub(crate) fn intersects_while_moving(&self, way: Way, other: &Self, other_way: Way) -> bool {
        let motion = |shape: &Self, ([from, to], offset): Way| {
            let (start, spin) = (Pose { position: from.position - way.0[0].position, ..from }, from.turn_to(to));
            let angular_travel = (spin.length() * (offset.position.length() + shape.reach())) as f32;
            let straight = RigidMotion::straight(narrow_pose(start), narrow(to.position - from.position));
            RigidMotion { spin: narrow(spin), angular_travel, ..straight }.of_part(&narrow_pose(offset))
        };
        let (own, others) = (motion(self, way), motion(other, other_way));
        let mut pair: [MovingShape; 2] = [(&*self.shape, &own), (&*other.shape, &others)];
        pair.arrange_by_key(|(shape, _)| ShapeView::of(*shape).convex().is_some());
        let [target, moving] = pair;
        let time_of = |toi: &TimeOfImpact| toi.time;
        let depth = FLUSH.min(self.thickness().max(other.thickness()) / 2.0) as f32;
        ShapeView::of(moving.0).convex().is_some()
            && cast::earliest(target, moving, time_of, |part| cast::advance(part, moving, -depth)).is_some()
    }

    pub(crate) fn overlaps(&self, pose: Pose, other: &Self, other_pose: Pose) -> bool {
        let relative = narrow_pose(Pose { position: other_pose.position - pose.position, ..other_pose });
        let (own, others) =
            (RigidMotion::straight(centred(pose), Vector::ZERO), RigidMotion::straight(relative, Vector::ZERO));
        let mut pair: [MovingShape; 2] = [(&*self.shape, &own), (&*other.shape, &others)];
        let is_round = |(shape, _): &MovingShape| ShapeView::of(*shape).has_curved_side();
        let is_convex = |(shape, _): &MovingShape| ShapeView::of(*shape).convex().is_some();
        pair.arrange_by_key(|each| (is_round(each), is_convex(each), ShapeView::editable(each.0).is_none()));
        let [target, round] = pair;
        // Parry is exact for a ball, and between flat shapes.
        if !ShapeView::of(target.0).is_ball() && is_round(&round) {
            let touches =
                |part: MovingShape| nearest::overlap((part.0, part.1.from), (round.0, round.1.from)).then_some(());
            return cast::earliest(target, round, |()| 0.0, touches).is_some();
        }
        if ShapeView::editable(target.0).is_some() {
            let touches = |part: MovingShape| {
                let test = query::intersection_test(&part.1.from, part.0, &round.1.from, round.0);
                test.is_ok_and(|test| test.intersecting).then_some(())
            };
            return cast::earliest(target, round, |()| 0.0, touches).is_some();
        }
        query::intersection_test(&centred(pose), &*self.shape, &relative, &*other.shape)
            .is_ok_and(|test| test.intersecting)
    }
}

/// The pose moved to the origin. Tests subtract positions in `f64` first, so they are as exact far out as near.
fn centred(pose: Pose) -> Isometry {
    narrow_pose(Pose { position: Vec3::ZERO, ..pose })
}

/// A mesh of those triangles that have an area.
fn mesh_of(Triangles { points, mut corners }: Triangles) -> Option<Geometry> {
    let points: Vec<Vector> = points.into_iter().map(|point| narrow(point) + Vector::ZERO).collect();
    let (mut kept, mut gaps) = (0, Vec::new());
    corners.retain(|triangle| {
        let stays = has_area(triangle.map(|corner| points[corner as usize]));
        gaps.extend((!stays).then_some(kept));
        kept += u32::from(stays);
        stays
    });
    let mesh = TriMesh::new(points, corners).ok()?;
    Some(Geometry { shape: shared(SolidMesh::new(mesh)), gaps: (!gaps.is_empty()).then(|| gaps.into()) })
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.shape_type().fmt(f)
    }
}
