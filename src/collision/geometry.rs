//! Shapes, and the exact tests on them. The solver and the queries share one copy of each.

use std::fmt;

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::query;
use rapier3d::parry::shape::{Ball, Capsule, Cuboid, Cylinder, SharedShape, TriMesh, TriMeshFlags};

use super::cast::{MovingShape, RigidMotion, TimeOfImpact};
use super::convert::{narrow, narrow_pose};
use super::editable::Editable;
use super::free_set::{FreeSet, has_area};
use super::grid::Grid;
use super::tree::PaddedBounds;
use super::view::{ShapeView, shared};
use super::{cast, nearest};
use crate::base::{Pose, Vec3};
use crate::scene::{ScaledShape, Triangles};

/// How deep two shapes may be in each other and still only slide past, in metres.
const FLUSH: f64 = 1e-3;

/// A form as a shape with its trees built. Cheap to clone.
#[derive(Clone)]
pub struct Geometry(pub(crate) SharedShape);

impl Geometry {
    /// The shape of a form, or `None` where nothing of it is left: no cell, no instance, or no triangle with an area.
    pub(crate) fn new(scaled: &ScaledShape) -> Option<Self> {
        Self::reusing(scaled, None)
    }

    /// The same as [`Self::new`], at the cost of what differs from `previous` in a grid or a free set.
    pub(crate) fn reusing(scaled: &ScaledShape, previous: Option<&Self>) -> Option<Self> {
        Some(Self(match *scaled {
            ScaledShape::Box { half_extents: half } => shared(Cuboid::new(narrow(half))),
            ScaledShape::Sphere { radius } | ScaledShape::Capsule { radius, half_height: 0.0 } => {
                shared(Ball::new(radius as f32))
            }
            ScaledShape::Disc { radius, half_height } => shared(Cylinder::new(half_height as f32, radius as f32)),
            ScaledShape::Capsule { radius, half_height } => shared(Capsule::new_y(half_height as f32, radius as f32)),
            ScaledShape::Grid { ref cells, .. } if cells.is_empty() => return None,
            ScaledShape::Grid { ref cells, cell_size } => {
                shared(Editable::Grid(Grid { cells: cells.clone(), cell_size }))
            }
            ScaledShape::Instances { ref instances, .. } if instances.items().is_empty() => return None,
            ScaledShape::Instances { ref unit, ref instances, scale } => {
                let previous = previous.and_then(|old| ShapeView::editable(&*old.0)?.free_set());
                shared(Editable::FreeSet(FreeSet::new(unit, instances, scale, previous)))
            }
            ScaledShape::Mesh { .. } => shared(two_sided_mesh(scaled.triangles())?),
        }))
    }

    pub(crate) fn view(&self) -> ShapeView<'_> {
        ShapeView::of(&*self.0)
    }

    /// Half the shape's thinnest extent; 0 for a mesh.
    pub(crate) fn thickness(&self) -> f64 {
        self.view().thickness().into()
    }

    pub(crate) fn bounds(&self, pose: Pose) -> PaddedBounds {
        PaddedBounds::padded(self.0.compute_aabb(&narrow_pose(pose)))
    }

    /// A bound on the distance of any of the shape from its origin.
    pub(crate) fn reach(&self) -> f64 {
        let local = self.0.compute_local_aabb();
        local.mins.abs().max(local.maxs.abs()).length().into()
    }

    /// Whether two shapes meet, each moving and turning evenly from its first pose to its second.
    pub(crate) fn intersects_while_moving(&self, way: [Pose; 2], other: &Self, other_way: [Pose; 2]) -> bool {
        let motion = |shape: &Self, [from, to]: [Pose; 2]| {
            let (start, spin) = (Pose { position: from.position - way[0].position, ..from }, from.turn_to(to));
            let (travel, angular_travel) =
                (narrow(to.position - from.position), (spin.length() * shape.reach()) as f32);
            RigidMotion { from: narrow_pose(start), travel, spin: narrow(spin), angular_travel }
        };
        let (own, others) = (motion(self, way), motion(other, other_way));
        let mut pair: [MovingShape; 2] = [(&*self.0, &own), (&*other.0, &others)];
        pair.sort_by_key(|(shape, _)| ShapeView::of(*shape).convex().is_some());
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
        let mut pair: [MovingShape; 2] = [(&*self.0, &own), (&*other.0, &others)];
        let is_round = |(shape, _): &MovingShape| ShapeView::of(*shape).has_curved_side();
        pair.sort_by_key(|each| (is_round(each), ShapeView::of(each.0).convex().is_some()));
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
        query::intersection_test(&centred(pose), &*self.0, &relative, &*other.0).is_ok_and(|test| test.intersecting)
    }
}

/// The pose moved to the origin. Tests subtract positions in `f64` first, so they are as exact far out as near.
fn centred(pose: Pose) -> Isometry {
    narrow_pose(Pose { position: Vec3::ZERO, ..pose })
}

/// A mesh that holds from both sides and whose inner edges catch nothing.
fn two_sided_mesh(Triangles { points, mut corners }: Triangles) -> Option<TriMesh> {
    let points: Vec<Vector> = points.into_iter().map(|point| narrow(point) + Vector::ZERO).collect();
    corners.retain(|triangle| has_area(triangle.map(|corner| points[corner as usize])));
    TriMesh::with_flags(points, corners, TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED).ok()
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.shape_type().fmt(f)
    }
}
