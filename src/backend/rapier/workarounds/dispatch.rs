//! Parry's choice of contact routine, but for a ball on a grid, and with less memory for each pair.
//!
//! The routine for a ball on a grid makes a manifold for each cell and keeps no workspace, and Rapier takes a pair without
//! one for a pair with a single manifold. Its solver then keeps references to manifolds that are gone, and panics. The
//! routine for any convex shape on a grid is sound.

use rapier3d::math::{Pose, Vector};
use rapier3d::parry::query::details::{NormalConstraints, contact_manifolds_voxels_shape_shapes};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, NonlinearRigidMotion, PersistentQueryDispatcher,
    QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::{Shape, ShapeType};
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData, NarrowPhase};

use super::prefetch::Prefetcher;
use crate::base::Result;

/// How many unused points or manifolds a pair may keep room for.
const SPARE: usize = 2;

pub(crate) struct Dispatcher {
    /// Empty, and here for its dispatcher. Naming Parry's would compile every routine again, in WebAssembly for size.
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
    leave_to_parry! {
        contact_manifold_convex_convex(
            pose: &Pose, a: &dyn Shape, b: &dyn Shape, a_normals: Option<&dyn NormalConstraints>,
            b_normals: Option<&dyn NormalConstraints>, prediction: f32, manifold: &mut ContactManifold
        ) -> ();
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
        let parry = self.stock.query_dispatcher();
        match (a.shape_type(), b.shape_type()) {
            (ShapeType::Voxels, ShapeType::Ball) | (ShapeType::Ball, ShapeType::Voxels) => {
                contact_manifolds_voxels_shape_shapes(parry, pose, a, b, prediction, manifolds, workspace);
            }
            _ => parry.contact_manifolds(pose, a, b, prediction, manifolds, workspace)?,
        }
        if workspace.is_some() {
            trim(manifolds);
            manifolds.iter_mut().for_each(|manifold| trim(&mut manifold.points));
        }
        Ok(())
    }
}
