//! A free set as a solid. It keeps its shape's triangles once, and places them only where somebody looks.

use std::sync::{Arc, OnceLock};

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use rapier3d::parry::shape::Triangle;

use rustc_hash::FxHashMap;

use super::convert::{narrow, widen, widen_bounds};
use crate::base::{Bounds, Distance, Vec3};
use crate::scene::{Element, InstanceList, InstanceTree, ScaledShape, Transform, Triangles, place_point, wound};

/// How much a box is widened against rounding to `f32`, as a share of its largest coordinates.
const ROUNDING: f64 = 1e-6;

/// At least one instance.
#[derive(Clone)]
pub(crate) struct FreeSet {
    unit: Arc<Unit>,
    scale: Vec3,
    instances: InstanceTree<Instance>,
    /// The index of the first instance at each position. It is made for the first query that hits.
    first_at: OnceLock<FxHashMap<[u64; 3], u32>>,
}

/// The shape that the instances are copies of.
struct Unit {
    source: ScaledShape,
    triangles: Triangles,
    tree: Bvh,
}

#[derive(Clone)]
struct Instance {
    transform: Transform,
    /// For each axis of the unit, how far one metre along it reaches on the entity's axes.
    spread: [Vec3; 3],
}

/// One triangle of one instance.
#[derive(Clone, Copy)]
pub(crate) struct SetTriangle<'a> {
    instance: &'a Instance,
    index: u32,
}

/// Whether a triangle has a normal. One that has none is thinner than rounding, so leaving it out opens no hole.
pub(super) fn has_area([a, b, c]: [Vector; 3]) -> bool {
    let longest_squared = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    let least = f32::EPSILON * longest_squared.min(1.0);
    (b - a).cross(c - a).length_squared() > (least * least).max(f32::MIN_POSITIVE)
}

pub(super) fn padded(bounds: Bounds) -> Bounds {
    bounds.grown((bounds.min.map(f64::abs) + bounds.max.map(f64::abs)) * ROUNDING)
}

impl FreeSet {
    /// Builds only what `previous` lacks.
    pub fn new(unit: &ScaledShape, list: &InstanceList, scale: Vec3, previous: Option<&Self>) -> Self {
        let (unit, instances) = match previous.filter(|old| old.unit.source == *unit && old.scale == scale) {
            Some(old) => (old.unit.clone(), old.instances.clone()),
            None => (Arc::new(Unit::new(unit)), InstanceTree::default()),
        };
        let instances = instances.with(list, &|transform| {
            let points = unit.triangles.points.iter().map(|&point| place_point(point, transform, scale));
            let bounds = points.fold(Bounds::EMPTY, |all, point| all.union(&Bounds::spanning(point, point)));
            let turned = Transform { position: Vec3::ZERO, ..transform.clone() };
            let axes = [Vector::X, Vector::Y, Vector::Z];
            let spread = axes.map(|axis| place_point(widen(axis), &turned, scale).map(f64::abs));
            (padded(bounds), Instance { transform: transform.clone(), spread })
        });
        Self { unit, scale, instances, first_at: OnceLock::new() }
    }

    pub fn bounds(&self) -> Bounds {
        self.instances.bounds()
    }

    /// Visits the triangles whose boxes `distance` accepts, the nearer instances first.
    pub fn search(&self, distance: Distance, visit: &mut dyn FnMut(SetTriangle, Triangle)) {
        let Unit { triangles: Triangles { points, corners }, tree, .. } = &*self.unit;
        self.instances.search(distance, &mut |instance @ Instance { transform, spread, .. }| {
            let place = |point: Vec3| place_point(point, transform, self.scale);
            let accepts = |node: &BvhNode| {
                let own = padded(widen_bounds(&node.aabb()));
                let half = (own.max - own.min) * 0.5;
                let reach = spread[0] * half.x + spread[1] * half.y + spread[2] * half.z;
                distance(&padded(Bounds::around(place(own.centre()), reach))).is_some()
            };
            for index in tree.leaves(accepts) {
                // Adding zero removes negative zeros, so that corners in one place have the same bits.
                let placed = corners[index as usize].map(|c| narrow(place(points[c as usize])) + Vector::ZERO);
                let triangle = Triangle::from(wound(placed, transform.scale.flips_handedness()));
                if has_area(placed) && distance(&widen_bounds(&triangle.local_aabb())).is_some() {
                    visit(SetTriangle { instance, index }, triangle);
                }
            }
        });
    }

    /// A triangle as the host numbered it. Only a mesh's triangles are the host's.
    pub fn element(&self, SetTriangle { instance, index }: SetTriangle) -> Element {
        let (items, bits) =
            (self.instances.items(), |instance: &Transform| instance.position.to_array().map(f64::to_bits));
        let first_at = self.first_at.get_or_init(|| items.iter().map(bits).zip(0..items.len() as u32).rev().collect());
        let first = first_at.get(&bits(&instance.transform)).copied().unwrap_or(0);
        Element {
            instance: (first..items.len() as u32).find(|&at| items[at as usize] == instance.transform),
            triangle: self.unit.source.has_authored_triangles().then_some(index),
            cell: None,
        }
    }

    /// Visits the triangles whose boxes meet `bounds`.
    pub fn visit(&self, bounds: &Aabb, visit: &mut dyn FnMut(Triangle)) {
        let region = widen_bounds(bounds);
        self.search(&|bounds| bounds.meets(&region).then_some(0.0), &mut |_, triangle| visit(triangle));
    }

    /// The box of each instance that only one of the two sets has, or `None` if they are copies of different shapes.
    pub fn changes(&self, new: &Self) -> Option<Vec<Bounds>> {
        (self.unit.source == new.unit.source && self.scale == new.scale).then(|| {
            let mut changes = Vec::new();
            self.instances.diff(&new.instances, &mut |bounds| changes.push(bounds));
            changes
        })
    }

    pub fn memory_bytes(&self) -> usize {
        let unit = self.unit.triangles.memory_bytes() + self.unit.tree.heap_memory_size();
        unit + self.instances.instance_count() * InstanceTree::<Instance>::INSTANCE_BYTES
    }
}

impl Unit {
    fn new(source: &ScaledShape) -> Self {
        let triangles = source.triangles();
        let bounds_of = |corners: &[u32; 3]| Aabb::from_points(corners.map(|c| narrow(triangles.points[c as usize])));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, triangles.corners.iter().map(bounds_of).enumerate());
        Self { source: source.clone(), triangles, tree }
    }
}
