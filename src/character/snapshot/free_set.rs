//! A free instance set: one surface, and a tree of the places where it stands.

use std::sync::{Arc, OnceLock};

use super::surface::{Surface, digest_of};
use crate::base::{Bounds, Pose, Vec3};
use crate::character::sweep::{Convex, Core};
use crate::scene::{InstanceList, InstanceTree, ScaledShape, Transform, place_point};

/// Scales that differ by less than this fraction keep a round shape round.
const ROUND: f64 = 1e-6;

pub(crate) struct FreeSet {
    pub unit: Arc<Surface>,
    /// The entity's.
    pub scale: Vec3,
    /// With bounds in the entity's frame.
    pub instances: InstanceTree<Transform>,
    digest: OnceLock<[u8; 32]>,
}

impl FreeSet {
    /// An edit of `old` costs what it changed.
    pub fn new(unit: Arc<Surface>, list: &InstanceList, scale: Vec3, old: Option<&Self>) -> Arc<Self> {
        let alike = old.filter(|old| Arc::ptr_eq(&old.unit, &unit) && old.scale == scale);
        let before = alike.map(|old| old.instances.clone()).unwrap_or_default();
        let instances = before.with(list, &|instance| (placed(&unit.tree.bounds(), instance, scale), instance.clone()));
        Arc::new(Self { unit, scale, instances, digest: OnceLock::new() })
    }

    /// The triangles of every instance, in the entity's frame.
    pub fn each(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.instances.items().iter().flat_map(|instance| self.unit.each().map(|corners| self.place(corners, instance)))
    }

    pub fn place(&self, corners: [Vec3; 3], instance: &Transform) -> [Vec3; 3] {
        corners.map(|corner| place_point(corner, instance, self.scale))
    }

    /// Holds a box of the unit's frame, in the entity's.
    pub fn place_bounds(&self, bounds: &Bounds, instance: &Transform) -> Bounds {
        placed(bounds, instance, self.scale)
    }

    /// Visits the triangles of one instance that meet a region, both in the entity's frame, and perhaps others.
    pub fn visit(&self, instance: &Transform, region: &Bounds, visit: &mut dyn FnMut(u32, [Vec3; 3])) {
        let near = region.scaled(self.scale.map(f64::recip)).seen_from(pose_of(instance));
        let near = near.scaled(instance.scale.map(f64::recip));
        self.unit.visit(&near, &mut |index, corners| visit(index, self.place(corners, instance)));
    }

    /// An instance of a box or a round `shape` as what it truly is, in the entity's frame. `None` if the scales distort it.
    pub fn primitive(&self, shape: &ScaledShape, instance: &Transform) -> Option<Convex<'static>> {
        let is_alike = |a: f64, b: f64| (a - b).abs() <= ROUND * a.abs();
        let (Convex { core, radius, .. }, whole) = (Convex::of(shape, Pose::default()), self.scale.x);
        let Vec3 { x, y, z } = (instance.scale * whole).abs();
        let core = match core {
            Core::Box(half) if radius == 0.0 || is_alike(x, y) && is_alike(x, z) => {
                Core::Box(half.scaled(Vec3::new(x, y, z)))
            }
            Core::Disc { radius, half_height } if is_alike(x, z) => {
                Core::Disc { radius: radius * x, half_height: half_height * y }
            }
            _ => return None,
        };
        let pose = Pose { position: instance.position.scaled(self.scale), rotation: instance.rotation };
        (is_alike(whole, self.scale.y) && is_alike(whole, self.scale.z)).then_some(Convex {
            core,
            radius: radius * x,
            pose,
        })
    }

    /// The first place of an instance in the host's list.
    pub fn index_of(&self, instance: &Transform) -> Option<u32> {
        self.instances.items().iter().position(|other| other == instance).map(|index| index as u32)
    }

    pub fn memory_bytes(&self) -> usize {
        let each = InstanceTree::<Transform>::INSTANCE_BYTES + size_of::<Transform>();
        self.unit.memory_bytes() + self.instances.instance_count() * each
    }

    /// That of a surface with all of its triangles, which is how the first formats stored it.
    pub fn digest(&self) -> &[u8; 32] {
        self.digest.get_or_init(|| digest_of(self.unit.count() * self.instances.instance_count(), &mut self.each()))
    }
}

fn pose_of(instance: &Transform) -> Pose {
    Pose { position: instance.position, rotation: instance.rotation }
}

fn placed(bounds: &Bounds, instance: &Transform, scale: Vec3) -> Bounds {
    bounds.scaled(instance.scale).placed(pose_of(instance)).scaled(scale)
}
