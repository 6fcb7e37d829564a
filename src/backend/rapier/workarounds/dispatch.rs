//! Parry's choice of contact routine, with our own for flat faces, for triangles and for grids, and with less memory for
//! each pair.

use rapier3d::math::{Pose, Vector};
use rapier3d::parry::query::details::{NormalConstraints, VoxelsShapeContactManifoldsWorkspace};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, NonlinearRigidMotion, PersistentQueryDispatcher,
    QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData, NarrowPhase};

use super::prefetch::Prefetcher;
use super::stale_normals::drop_stale_normals;
use crate::base::Result;
use crate::collision::{ContactPair, FacePair, ShapeView, correct_false_depth};

/// How many unused points or manifolds a pair may keep room for.
const SPARE: usize = 2;

pub(crate) struct Dispatcher {
    /// An empty narrow phase, from which Parry's dispatcher is borrowed. To name that dispatcher here would compile its
    /// routines a second time in this crate, which WebAssembly optimises for size and not for speed.
    stock: NarrowPhase,
    prefetcher: Option<Prefetcher>,
}

impl Dispatcher {
    pub fn new(prefetcher: Option<Prefetcher>) -> Self {
        Self { stock: NarrowPhase::new(), prefetcher }
    }

    /// `views` are those of the two shapes. Each costs a virtual call, so a pair makes them once.
    fn update_convex(
        &self,
        pose: &Pose,
        [a, b]: [&dyn Shape; 2],
        views: &[ShapeView; 2],
        prediction: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        if FacePair::of([a, b], views).is_some_and(|pair| pair.update(pose, prediction, manifold)) {
            return Ok(());
        }
        self.stock.query_dispatcher().contact_manifold_convex_convex(pose, a, b, None, None, prediction, manifold)?;
        correct_false_depth(pose, [a, b], views, manifold);
        Ok(())
    }
}

#[inline]
fn trim<T>(list: &mut Vec<T>) {
    if list.capacity() > list.len() + SPARE {
        list.shrink_to_fit();
    }
}

macro_rules! leave_to_parry {
    ($($method:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        fn $method(&self, $($argument: $type),*) -> Result<$answer, Unsupported> {
            self.stock.query_dispatcher().$method($($argument),*)
        }
    )*};
}

impl QueryDispatcher for Dispatcher {
    leave_to_parry! {
        intersection_test(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeIntersection;
        distance(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeDistance;
        contact(pose: &Pose, a: &dyn Shape, b: &dyn Shape, prediction: f32) -> Option<Contact>;
        closest_points(pose: &Pose, a: &dyn Shape, b: &dyn Shape, most: f32) -> ClosestPoints;
        cast_shapes(pose: &Pose, travel: Vector, a: &dyn Shape, b: &dyn Shape, options: ShapeCastOptions)
            -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            a_motion: &NonlinearRigidMotion, a: &dyn Shape, b_motion: &NonlinearRigidMotion, b: &dyn Shape,
            start: f32, end: f32, stops_inside: bool
        ) -> Option<ShapeCastHit>;
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifold_convex_convex(
        &self,
        pose: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        _: Option<&dyn NormalConstraints>,
        _: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        // Only Parry's routines for meshes constrain normals, and ours stand in for those.
        self.update_convex(pose, [a, b], &[ShapeView::of(a), ShapeView::of(b)], prediction, manifold)
    }

    fn contact_manifolds(
        &self,
        pose: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        if let Some(prefetcher) = &self.prefetcher {
            prefetcher.pass(manifolds);
        }
        if manifolds.capacity() == 0 {
            // Most pairs have one, where a first push makes room for four.
            manifolds.reserve_exact(1);
        }
        let views = [ShapeView::of(a), ShapeView::of(b)];
        let Some(solid) = views.iter().position(|view| view.convex().is_none()) else {
            drop_stale_normals(pose, views, manifolds);
            if manifolds.is_empty() {
                manifolds.push(ContactManifold::new());
            }
            return self.update_convex(pose, [a, b], &views, prediction, &mut manifolds[0]);
        };
        let (convex, placed) = if solid == 0 { (b, *pose) } else { (a, pose.inverse()) };
        let pair = ContactPair { dispatcher: self, convex, pose: placed, prediction, is_solid_first: solid == 0 };
        match views[solid] {
            ShapeView::TriMesh(mesh) => pair.update_on_triangles(|near, each| mesh.visit(near, each), manifolds),
            ShapeView::FreeSet(set) => pair.update_on_triangles(|near, each| set.visit(near, each), manifolds),
            ShapeView::Terrain(land) => pair.update_on_triangles(|near, each| land.visit(near, each), manifolds),
            ShapeView::Grid(grid) => {
                // A grid's manifolds come and go, which Rapier 0.36 allows only in a pair with a workspace, and it drops
                // that when a shape changes (geometry/narrow_phase/pair_update.rs). Only Parry's own workspaces can be
                // saved, so an empty one of those marks the pair.
                if workspace.is_none() {
                    manifolds.clear();
                    *workspace = Some(VoxelsShapeContactManifoldsWorkspace::<2>::new().into());
                }
                drop_stale_normals(pose, views, manifolds);
                pair.update_on_grid(grid, manifolds);
                trim(manifolds);
                manifolds.iter_mut().for_each(|manifold| trim(&mut manifold.points));
            }
            ShapeView::Ball(_) | ShapeView::Cuboid(_) | ShapeView::Capsule(_) | ShapeView::Cylinder(_) => {}
            ShapeView::Triangle(_) | ShapeView::Hull(_) => {}
        }
        Ok(())
    }
}
