//! The free places nearest to a burst: points of a lattice that can be reached without passing through a wall.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rapier3d::math::{IVector, Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::shape::Cuboid;
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};
use rustc_hash::FxHashSet;

use crate::backend::rapier::world::RapierWorld;
use crate::collision::rounding_at;

/// The gap between neighbours, in metres. From a little nearer, Rapier works out their contacts.
const GAP: f32 = 0.025;
/// How many places to the side count as far as one above or below. Bodies that are side by side land without falling on
/// each other, so about 250 go into one layer.
const FLATNESS: f32 = 9.0;
/// How many points are tried for each body, before the rest of a burst is left where it is.
const TRIES: usize = 16;
/// How many more are tried however small the burst, to get past what lies about it.
const SPARE_TRIES: usize = 1024;
/// How many times larger than the bodies of a burst a dynamic body must be to stop it. It spreads past smaller ones,
/// so that it can get out of a pile.
const WALL_SIZE: f32 = 4.0;

/// The solids of a tick that has not been stepped yet.
pub(super) struct Surroundings<'a> {
    /// The bodies that Rapier's tree lacks or has in an old place, in the order of their handles.
    pub placed: &'a [RigidBodyHandle],
    /// Those of them that are where they will stay, by their index in `placed`.
    pub settled: Bvh,
}

impl RapierWorld {
    /// Up to one place for each of `burst`, nearest first, and a box about all that was searched.
    pub(super) fn free_places(&self, burst: &[RigidBodyHandle], surroundings: &Surroundings) -> (Vec<Vector>, Aabb) {
        let half = burst.iter().fold(Vector::ZERO, |most, &body| {
            let turned = self.bounds_at(body, &Isometry::from_rotation(*self.physics.bodies[body].rotation()));
            most.max(turned.maxs).max(-turned.mins)
        });
        let (up, free) = (-self.physics.gravity.normalize_or_zero(), self.free_axes(burst[0]));
        let origin = self.middle_of(burst, up);
        let pitch = 2.0 * half + Vector::splat(GAP + rounding_at(origin));
        let climb = FLATNESS * pitch.max_element();
        let cost = |point: IVector| {
            let offset = point.as_vec3() * pitch;
            (offset + up * point.as_vec3().dot(up) * climb).length_squared().to_bits()
        };
        let steps =
            IVector::AXES.into_iter().filter(|axis| axis.as_vec3().dot(free) > 0.0).flat_map(|axis| [axis, -axis]);

        let (mut places, mut reached, mut solids) = (Vec::new(), FxHashSet::default(), Vec::new());
        let mut searched = Aabb::from_half_extents(origin, half);
        let mut frontier = BinaryHeap::from([Reverse((0, [0; 3], [0; 3]))]);
        while let Some(Reverse((_, point, previous))) = frontier.pop() {
            if places.len() == burst.len() || reached.len() > TRIES * burst.len() + SPARE_TRIES {
                break;
            }
            if reached.contains(&point) {
                continue;
            }
            let [from, to] = [previous, point].map(|point| origin + IVector::from(point).as_vec3() * pitch);
            let mut bounds = Aabb::from_half_extents(to, half);
            bounds.take_point(from);
            searched.merge(&bounds);
            self.solids_in(bounds, burst[0], surroundings, &mut solids);
            if solids
                .iter()
                .any(|&solid| self.is_wall_to(burst[0], origin, solid) && self.bars_the_way(solid, from, to, up))
            {
                continue;
            }
            reached.insert(point);
            if !solids.iter().any(|&solid| self.takes_up(solid, to, half)) {
                places.push(to);
            }
            let next = steps.clone().map(|step| IVector::from(point) + step);
            let unreached = next.filter(|next| !reached.contains(&next.to_array()));
            frontier.extend(unreached.map(|next| Reverse((cost(next), next.to_array(), point))));
        }
        (places, searched)
    }

    /// The centre of one of the burst, near its middle and rather high, so that a burst that is half in the floor is set
    /// out above it.
    fn middle_of(&self, burst: &[RigidBodyHandle], up: Vector) -> Vector {
        let centres = burst.iter().map(|&body| self.physics.bodies[body].translation());
        let bounds = Aabb::from_points(centres.clone());
        let wanted = bounds.center() + up * bounds.half_extents() / 2.0;
        let nearest = centres.min_by_key(|centre| centre.distance_squared(wanted).to_bits()).unwrap_or(wanted);
        nearest + up * self.free_axes(burst[0]) * rounding_at(nearest)
    }

    /// The solids in `bounds` that `body` collides with.
    fn solids_in(
        &self,
        bounds: Aabb,
        body: RigidBodyHandle,
        Surroundings { placed, settled }: &Surroundings,
        found: &mut Vec<ColliderHandle>,
    ) {
        found.clear();
        self.for_each_solid_in(bounds, |other, solid| {
            let is_placed =
                placed.binary_search_by_key(&other.into_raw_parts(), |handle| handle.into_raw_parts()).is_ok();
            found.extend((!is_placed).then_some(solid));
        });
        found.extend(settled.intersect_aabb(&bounds).flat_map(|leaf| self.solids_of(placed[leaf as usize])));
        found.retain(|&solid| self.keeps_solid(self.owner(solid)) && self.can_collide(body, solid));
    }

    /// Whether a body has a solid that outlasts this tick's removals. The list of dead solids must be sorted.
    pub(crate) fn keeps_solid(&self, handle: RigidBodyHandle) -> bool {
        self.physics.bodies.get(handle).and_then(|body| body.colliders().first()).is_some_and(|solid| {
            self.data.handles.get(&self.data.body(handle).key) == Some(&handle)
                && self
                    .tick
                    .dead_solids
                    .binary_search_by_key(&solid.into_raw_parts(), |dead| dead.into_raw_parts())
                    .is_err()
        })
    }

    /// Whether a burst of bodies like `body` must keep to its side of `solid`. It may leave a dynamic body that it
    /// begins in by any side.
    fn is_wall_to(&self, body: RigidBodyHandle, origin: Vector, solid: ColliderHandle) -> bool {
        let other = self.owner(solid);
        match self.physics.bodies[other].is_dynamic() {
            true => self.size_of(other) > WALL_SIZE * self.size_of(body) && !self.obstacle(solid).contains(origin),
            false => !self.data.body(other).is_character,
        }
    }

    /// Whether `solid` is between two points. From inside it, the only way is up.
    fn bars_the_way(&self, solid: ColliderHandle, from: Vector, to: Vector, up: Vector) -> bool {
        if from == to {
            return false;
        }
        let wall = self.obstacle(solid);
        if wall.contains(from) {
            return (to - from).normalize().dot(up) < 0.5;
        }
        wall.first_approach(from, to - from, 1e-3 * from.distance(to) + rounding_at(to)).is_some()
    }

    /// Whether any of `solid` is in the box about `centre`.
    fn takes_up(&self, solid: ColliderHandle, centre: Vector, half: Vector) -> bool {
        let (place, pose, mut is_taken) = (Cuboid::new(half), Isometry::from_translation(centre), false);
        self.obstacle(solid).for_each_part_near(centre, half, |part| {
            is_taken = is_taken || self.intersect(&pose.inv_mul(&part.pose), &place, part.shape);
        });
        is_taken
    }
}
