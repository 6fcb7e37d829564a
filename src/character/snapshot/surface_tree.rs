//! A surface's triangles in world coordinates, ready to be searched.

use std::sync::Arc;

use super::geometry::Surface;
use crate::base::{Bounds, Pose, Vec3};
use crate::character::sweep::{Bvh, ConvexPart};
use crate::scene::{InstanceTree, ScaledShape, Triangles, place_point};

#[derive(Clone)]
pub(crate) enum SurfaceTree {
    Whole(Arc<Bvh>),
    /// A free set has a tree for each instance, so that an edit builds only its own.
    Instances {
        unit: Arc<Triangles>,
        trees: InstanceTree<Arc<Bvh>>,
    },
}

impl SurfaceTree {
    /// Takes over what it can from `old`, which is another surface and its tree at the same pose.
    pub fn new(surface: &Surface, pose: Pose, old: Option<(&Surface, &Self)>) -> Self {
        if let Some((_, tree)) = old.filter(|(old, _)| std::ptr::eq(*old, surface)) {
            return tree.clone();
        }
        let build = |triangles: &Triangles, place: &dyn Fn(Vec3) -> Vec3| {
            Arc::new(Bvh::new(triangles.each().map(|corners| corners.map(|c| pose.transform_point(place(c))))))
        };
        let Some((shape, list, scale)) = surface.source().and_then(ScaledShape::as_instances) else {
            return Self::Whole(build(&surface.triangles(), &|point| point));
        };
        let is_alike = |old: &Surface| {
            old.source().and_then(ScaledShape::as_instances).is_some_and(|old| (old.0, old.2) == (shape, scale))
        };
        let (unit, trees) = match old {
            Some((old, Self::Instances { unit, trees })) if is_alike(old) => (unit.clone(), trees.clone()),
            _ => (Arc::new(shape.triangles()), InstanceTree::default()),
        };
        let trees = trees.with(list, &|instance| {
            let tree = build(&unit, &|point| place_point(point, instance, scale));
            (tree.bounds(), tree)
        });
        Self::Instances { unit, trees }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Whole(tree) => tree.bounds(),
            Self::Instances { trees, .. } => trees.bounds(),
        }
    }

    /// Calls `visit` for every triangle whose bounds meet the region, and perhaps for some that barely miss it.
    #[inline]
    pub fn visit<'a>(&'a self, region: &Bounds, visit: &mut dyn FnMut(ConvexPart<'a>)) {
        match self {
            Self::Whole(tree) => tree.visit(region, visit),
            Self::Instances { trees, .. } => trees.visit(region, &mut |tree| tree.visit(region, visit)),
        }
    }

    pub fn memory_bytes(&self) -> usize {
        match self {
            Self::Whole(tree) => tree.memory_bytes(),
            Self::Instances { unit, trees } => {
                // Every instance has the same triangles, so one stands for all.
                let each = trees.any().map_or(0, |tree| size_of::<Bvh>() + tree.memory_bytes());
                unit.memory_bytes() + trees.instance_count() * (each + InstanceTree::<Arc<Bvh>>::INSTANCE_BYTES)
            }
        }
    }
}
