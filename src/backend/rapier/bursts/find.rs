//! Finds the bursts among the bodies that were put somewhere in this tick.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::{InteractionGroups, RigidBodyHandle};

use crate::backend::rapier::world::RapierWorld;
use crate::base::Arrange;
use crate::collision::ShapeView;

/// Fewer bodies are left to the solver, which pushes them apart gradually.
const SMALLEST_BURST: usize = 8;
/// A burst has a body that is deep in this many others. A row of bodies that each overlap the next has none.
const DENSE: usize = 4;
/// Two bodies are deep in each other if they would still overlap at this share of their size.
const DEEP: f32 = 0.75;
/// How many times larger or smaller than the first of a burst the others may be. All get places of one size.
const LIKE_SIZE: f32 = 3.0;

impl RapierWorld {
    /// The bursts among `placed`, which are bodies with solids. A body with a joint is in none, since moving it alone
    /// would strain the joint.
    pub(super) fn find_bursts(&self, placed: &[RigidBodyHandle]) -> Vec<Vec<RigidBodyHandle>> {
        let is_loose = |&handle: &RigidBodyHandle| {
            self.physics.bodies[handle].is_dynamic()
                && self.physics.impulse_joints.attached_joints(handle).next().is_none()
        };
        if placed.iter().copied().filter(is_loose).nth(SMALLEST_BURST - 1).is_none() {
            return Vec::new();
        }
        let loose: Vec<_> = placed.iter().copied().filter(is_loose).collect();
        let bounds: Vec<_> = loose.iter().map(|&handle| self.shrunk_bounds(handle)).collect();
        let mut remaining = Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds);
        let near = |tree: &Bvh, index: usize, bounds: Aabb, found: &mut Vec<usize>| {
            found.extend(tree.intersect_aabb(&bounds).map(|leaf| leaf as usize).filter(|&other| other != index));
        };

        let (mut bursts, mut found) = (Vec::new(), Vec::new());
        for (index, &first) in loose.iter().enumerate() {
            if remaining.leaf_node(index as u32).is_none() {
                continue;
            }
            found.clear();
            near(&remaining, index, bounds[index], &mut found);
            found.retain(|&other| {
                self.are_of_like_size(first, loose[other]) && self.can_collide(first, self.main_solid(loose[other]))
            });
            let mut deep = found.iter().filter(|&&other| self.are_deep_in_each_other(first, loose[other]));
            if found.len() < DENSE || deep.nth(DENSE - 1).is_none() {
                continue;
            }
            remaining.remove(index as u32);
            let (mut members, mut next) = (vec![index], 0);
            while let Some(&member) = members.get(next) {
                found.clear();
                // Thin bodies can fill a spot while few of them overlap, so all within a member's reach join too, unless
                // they may have been made to fit there.
                let (centre, reach) = (self.physics.bodies[loose[member]].translation(), self.size_of(loose[member]));
                let is_in_reach = |other: RigidBodyHandle| {
                    self.physics.bodies[other].translation().distance(centre) < reach && !self.can_nest(other)
                };
                near(&remaining, member, Aabb::from_half_extents(centre, Vector::splat(reach)), &mut found);
                for &other in &found {
                    if self.fit_the_same_places(first, loose[other])
                        && (is_in_reach(loose[other]) || self.are_deep_in_each_other(loose[member], loose[other]))
                    {
                        remaining.remove(other as u32);
                        members.push(other);
                    }
                }
                next += 1;
            }
            if members.len() >= SMALLEST_BURST {
                members.arrange();
                bursts.push(members.into_iter().map(|member| loose[member]).collect());
            }
        }
        bursts
    }

    /// Whether a body is a hull or a compound, which can be well within the reach of another without overlapping it.
    fn can_nest(&self, handle: RigidBodyHandle) -> bool {
        let shape = self.physics.colliders[self.main_solid(handle)].shape();
        self.solids_of(handle).nth(1).is_some() || ShapeView::of(shape).hull().is_some()
    }

    fn shrunk_bounds(&self, handle: RigidBodyHandle) -> Aabb {
        let bounds = self.bounds_of(handle);
        Aabb::from_half_extents(bounds.center(), bounds.half_extents() * DEEP)
    }

    /// A bound on the distance of any of a body from its centre.
    pub(super) fn size_of(&self, handle: RigidBodyHandle) -> f32 {
        self.data.body(handle).reach.max(self.data.body(handle).thickness)
    }

    fn are_of_like_size(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        let [a, b] = [a, b].map(|handle| self.size_of(handle));
        a.max(b) <= LIKE_SIZE * a.min(b)
    }

    /// Whether the same things are in the way of both, and both can move along the same axes.
    fn fit_the_same_places(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        self.are_of_like_size(a, b) && self.layers_of(a).eq(self.layers_of(b)) && self.free_axes(a) == self.free_axes(b)
    }

    fn layers_of(&self, handle: RigidBodyHandle) -> impl Iterator<Item = InteractionGroups> {
        self.solids_of(handle).map(|solid| self.physics.colliders[solid].collision_groups())
    }

    /// Moving two shapes apart in proportion is the same as shrinking both.
    fn are_deep_in_each_other(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        let [a, b] = [a, b].map(|handle| self.obstacle(self.main_solid(handle)));
        let between = a.pose.inv_mul(&b.pose);
        self.intersect(&Isometry::from_parts(between.translation / DEEP, between.rotation), a.shape, b.shape)
    }

    /// Whether two convex shapes overlap when the second is at `pose` in the frame of the first.
    pub(super) fn intersect(&self, pose: &Isometry, a: &dyn Shape, b: &dyn Shape) -> bool {
        self.physics.narrow_phase.query_dispatcher().intersection_test(pose, a, b).is_ok_and(|test| test.intersecting)
    }
}
