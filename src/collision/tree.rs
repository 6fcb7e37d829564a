//! A bounding-volume tree for the kernel's queries. It is apart from the solver's, so queries cannot disturb a tick.

use std::cell::Cell;

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhWorkspace};

use super::convert::{narrow, widen_bounds};
use crate::base::Vec3;

/// A box that surely holds something: padded past any rounding, so that no result depends on a tree's layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PaddedBounds(Aabb);

impl PaddedBounds {
    pub(crate) fn padded(tight: Aabb) -> Self {
        Self(tight.loosened(1e-3 + 1e-6 * tight.mins.abs().max(tight.maxs.abs()).max_element()))
    }

    /// Holds everything within `reach` of `centre`.
    pub fn around(centre: Vec3, reach: f64) -> Self {
        Self::padded(Aabb::from_half_extents(narrow(centre), Vector::splat(reach as f32)))
    }

    pub fn between(low: Vec3, high: Vec3) -> Self {
        Self::padded(Aabb::new(narrow(low), narrow(high)))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0.intersects(&other.0)
    }

    pub fn merged(self, other: Self) -> Self {
        Self(self.0.merged(&other.0))
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self::padded(self.0.translated(narrow(by)))
    }
}

/// Numbered boxes.
#[derive(Clone, Default)]
pub(crate) struct Tree {
    bvh: Bvh,
    workspace: BvhWorkspace,
    /// Single edits since the last refit, which is what frees their nodes.
    edits: usize,
}

impl Tree {
    pub fn new(leaves: impl Iterator<Item = (usize, PaddedBounds)>) -> Self {
        let leaves: Vec<_> = leaves.map(|(leaf, bounds)| (leaf, bounds.0)).collect();
        let mut tree = Self::default();
        // Parry's bulk build takes one or two leaves to be numbered 0 and 1.
        if leaves.len() > 2 {
            tree.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        } else {
            leaves.into_iter().for_each(|(leaf, bounds)| tree.bvh.insert(bounds, leaf as u32));
        }
        tree
    }

    /// Moves, adds or, with `None`, removes these leaves.
    pub fn update(&mut self, leaves: impl ExactSizeIterator<Item = (u32, Option<PaddedBounds>)>) {
        if self.bvh.is_empty() {
            *self = Self::new(leaves.filter_map(|(leaf, bounds)| Some((leaf as usize, bounds?))));
            return;
        }
        let size = self.bvh.leaf_count() as usize;
        let in_bulk = leaves.len() * 16 > size;
        self.edits += leaves.len();
        for (leaf, bounds) in leaves {
            if in_bulk && bounds.is_some_and(|b| self.bvh.update_partially_if_present(b.0, leaf, 0.0).is_some()) {
                continue;
            }
            self.bvh.remove(leaf);
            if let Some(bounds) = bounds {
                self.bvh.insert(bounds.0, leaf);
            }
        }
        if in_bulk || self.edits > size {
            self.bvh.optimize_incremental(&mut self.workspace);
            self.bvh.refit(&mut self.workspace);
            self.edits = 0;
        }
    }

    /// Visits the leaves whose boxes meet `bounds`.
    pub fn overlapping(&self, bounds: PaddedBounds, visit: impl FnMut(u32)) {
        self.bvh.intersect_aabb(&bounds.0).for_each(visit);
    }

    /// Visits the leaves that may be within `limit` of `point`, roughly nearest first. The visitor may lower the limit.
    pub fn near(&self, point: Vec3, limit: &Cell<f64>, visit: impl Fn(u32)) {
        let gap = |node: &BvhNode, _| {
            let distance = widen_bounds(&node.aabb()).distance(point);
            if distance <= limit.get() { distance as f32 } else { f32::MAX }
        };
        self.bvh.find_best(f32::MAX, gap, |leaf, _| {
            visit(leaf);
            None::<f32>
        });
    }

    /// Visits the leaves that `bounds` may meet as it moves `limit` along `direction`, roughly nearest first. The
    /// visitor may lower the limit.
    pub fn along(&self, bounds: PaddedBounds, direction: Vec3, limit: &Cell<f64>, visit: impl Fn(u32)) {
        let inverse = narrow(direction.map(|c| 1.0 / c.abs().max(1e-30).copysign(c)));
        let entry = |node: &BvhNode, _| {
            let (low, high) = ((node.mins() - bounds.0.maxs) * inverse, (node.maxs() - bounds.0.mins) * inverse);
            let (near, far) = (low.min(high).max_element().max(0.0), low.max(high).min_element());
            if near * 0.9999 <= far.min(limit.get() as f32) { near } else { f32::MAX }
        };
        self.bvh.find_best(f32::MAX, entry, |leaf, _| {
            visit(leaf);
            None::<f32>
        });
    }
}
