//! A surface's triangles in the world, with the separating axes of the box's sweep worked out.
//!
//! They take some 400 bytes each, so a large snapshot does without them and works out those near a step. The bits are the
//! same either way.

use std::ops::Range;

use super::surface::Surface;
use crate::base::{Bounds, Pose};
use crate::character::sweep::{BoxSlabs, ConvexPart, Slabs, slabs_of};

/// By the leaves of the surface's tree.
pub(crate) struct PreparedTriangles {
    leaves: Vec<(BoxSlabs, Range<u32>)>,
    slabs: Vec<Slabs>,
}

impl PreparedTriangles {
    pub fn new(surface: &Surface, pose: Pose) -> Self {
        let (mut leaves, mut slabs) = (Vec::with_capacity(surface.count()), Vec::new());
        for &index in &surface.tree.triangles {
            let (corners, first) = (surface.triangle(index).map(|corner| pose.transform_point(corner)), slabs.len());
            slabs.extend_from_slice(&slabs_of(corners));
            leaves.push((BoxSlabs::new(&Bounds::of_points(corners)), first as u32..slabs.len() as u32));
        }
        slabs.shrink_to_fit();
        Self { leaves, slabs }
    }

    #[inline]
    pub fn part(&self, leaf: u32) -> ConvexPart<'_> {
        let (bounds, slabs) = &self.leaves[leaf as usize];
        ConvexPart { bounds: *bounds, slabs: &self.slabs[slabs.start as usize..slabs.end as usize] }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.leaves[..]) + size_of_val(&self.slabs[..])
    }
}
