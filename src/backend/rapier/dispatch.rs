//! Parry's choice of contact routine, but for a ball on a grid.
//!
//! That routine makes a manifold for each cell and keeps no workspace, and Rapier takes a pair without one for a pair
//! with a single manifold. Its solver then keeps references to manifolds that are gone, and panics. The routine for any
//! convex shape on a grid is sound.

use rapier3d::math::{Pose, Vector};
use rapier3d::parry::query::details::{NormalConstraints, contact_manifolds_voxels_shape_shapes};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher as Parry, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance, ShapeIntersection,
    Unsupported,
};
use rapier3d::parry::shape::{Shape, ShapeType};
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData};

pub(super) struct Dispatcher;

macro_rules! leave_to_parry {
    ($($method:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        fn $method(&self, $($argument: $type),*) -> Result<$answer, Unsupported> {
            Parry.$method($($argument),*)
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
        match (a.shape_type(), b.shape_type()) {
            (ShapeType::Voxels, ShapeType::Ball) | (ShapeType::Ball, ShapeType::Voxels) => {
                contact_manifolds_voxels_shape_shapes(&Parry, pose, a, b, prediction, manifolds, workspace);
                Ok(())
            }
            _ => Parry.contact_manifolds(pose, a, b, prediction, manifolds, workspace),
        }
    }
}
