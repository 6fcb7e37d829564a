//! Parry's choice of contact routine, with our own for flat faces and for the shapes of `Editable`, and with less
//! memory for each pair.

use rapier3d::math::{Pose, Vector};
use rapier3d::parry::query::details::{
    NormalConstraints, VoxelsShapeContactManifoldsWorkspace, contact_manifolds_trimesh_shape_shapes,
};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, NonlinearRigidMotion, PersistentQueryDispatcher,
    QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::{Shape, ShapeType};
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData, NarrowPhase};

use super::prefetch::Prefetcher;
use super::stale_normals::drop_stale_normals;
use crate::base::Result;
use crate::collision::{ContactPair, Editable, FacePair, ShapeView, correct_false_depth};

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
        a_normals: Option<&dyn NormalConstraints>,
        b_normals: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        if FacePair::of(a, b).is_some_and(|pair| pair.update(pose, [a_normals, b_normals], prediction, manifold)) {
            return Ok(());
        }
        let stock = self.stock.query_dispatcher();
        stock.contact_manifold_convex_convex(pose, a, b, a_normals, b_normals, prediction, manifold)?;
        correct_false_depth(pose, a, b, manifold);
        Ok(())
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
        drop_stale_normals(pose, a, b, manifolds);
        let editable = |shape, is_first| Some((ShapeView::editable(shape)?, is_first));
        if let Some((solid, is_solid_first)) = editable(a, true).or_else(|| editable(b, false)) {
            // Rapier 0.36 drops the workspace when a shape changes. It also takes a pair without one for a pair with a
            // single manifold, and would panic on any other (geometry/narrow_phase/pair_update.rs). Only Parry's own
            // workspaces can be saved, so an empty one of those marks the pair.
            if workspace.is_none() {
                manifolds.clear();
                *workspace = Some(VoxelsShapeContactManifoldsWorkspace::<2>::new().into());
            }
            let (convex, pose) = if is_solid_first { (b, *pose) } else { (a, pose.inverse()) };
            let pair = ContactPair { dispatcher: self, convex, pose, prediction, is_solid_first };
            match solid {
                Editable::Grid(grid) => pair.update_on_grid(grid, manifolds),
                Editable::FreeSet(set) => pair.update_on_triangles(|near, each| set.visit(near, each), manifolds),
                Editable::Terrain(land) => pair.update_on_triangles(|near, each| land.visit(near, each), manifolds),
            }
        } else if FacePair::is_needless(a, b) {
            self.stock.query_dispatcher().contact_manifolds(pose, a, b, prediction, manifolds, workspace)?;
        } else if a.shape_type() == ShapeType::TriMesh || b.shape_type() == ShapeType::TriMesh {
            // Parry's dispatcher would hand each triangle to itself.
            contact_manifolds_trimesh_shape_shapes(self, pose, a, b, prediction, manifolds, workspace);
        } else {
            if manifolds.is_empty() {
                manifolds.push(ContactManifold::new());
            }
            self.contact_manifold_convex_convex(pose, a, b, None, None, prediction, &mut manifolds[0])?;
        }
        if workspace.is_some() {
            trim(manifolds);
            manifolds.iter_mut().for_each(|manifold| trim(&mut manifold.points));
        }
        Ok(())
    }
}
