//! The triangles of one solid, in world coordinates, under a four-way bounding-volume tree.

use super::bounds::Bounds;
use super::piece::Piece;
use super::slabs::{Slabs, push_slabs};
use crate::scene::Vec3;

/// Set on a child that is a triangle, not a node.
const LEAF: u32 = 1 << 31;
const BINS: usize = 12;
/// From this depth on, splits are even, so that no mesh can make the tree deep.
const MAX_UNEVEN_DEPTH: u32 = 20;

/// Four children, with their bounds laid out for vector compares.
#[derive(Clone)]
struct Node {
    min: [[f32; 4]; 3],
    max: [[f32; 4]; 3],
    children: [u32; 4],
}

struct Leaf {
    bounds: Bounds,
    slabs: std::ops::Range<u32>,
}

/// Triangles with their separating axes worked out.
pub(super) struct Bvh {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    slabs: Vec<Slabs>,
    bounds: Bounds,
}

struct Item {
    bounds: Bounds,
    corners: [Vec3; 3],
}

impl Bvh {
    pub fn new(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let item = |[a, b, c]: [Vec3; 3]| Item {
            bounds: Bounds::spanning(a, b).union(&Bounds::spanning(c, c)),
            corners: [a, b, c],
        };
        let mut items: Vec<Item> = triangles.map(item).collect();
        let leaves = Vec::with_capacity(items.len());
        let mut tree = Self { nodes: Vec::new(), leaves, slabs: Vec::new(), bounds: bounds_of(&items) };
        tree.build(&mut items, 0);
        tree.nodes.shrink_to_fit();
        tree.slabs.shrink_to_fit();
        tree
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.leaves[..]) + size_of_val(&self.slabs[..])
    }

    /// Calls `visit` for every triangle whose bounds meet the region, and perhaps for some that barely miss it.
    pub fn visit<'a>(&'a self, region: &Bounds, visit: &mut dyn FnMut(Piece<'a>)) {
        // Rounding keeps order, so boxes that meet in f64 still meet in f32.
        let (low, high) = (narrowed(region.min), narrowed(region.max));
        self.descend(0, &low, &high, visit);
    }

    fn descend<'a>(&'a self, node: u32, low: &[f32; 3], high: &[f32; 3], visit: &mut dyn FnMut(Piece<'a>)) {
        let node = &self.nodes[node as usize];
        let mut met = 0u32;
        for lane in 0..4 {
            let meets = |k: usize| (node.min[k][lane] <= high[k]) & (node.max[k][lane] >= low[k]);
            met |= u32::from(meets(0) & meets(1) & meets(2)) << lane;
        }
        while met != 0 {
            let child = node.children[met.trailing_zeros() as usize & 3];
            met &= met - 1;
            if child & LEAF == 0 {
                self.descend(child, low, high, visit);
            } else {
                let Leaf { bounds, slabs } = &self.leaves[(child & !LEAF) as usize];
                visit(Piece { bounds: *bounds, slabs: &self.slabs[slabs.start as usize..slabs.end as usize] });
            }
        }
    }

    fn build(&mut self, items: &mut [Item], depth: u32) -> u32 {
        let index = self.nodes.len();
        // An unused lane is NaN, which meets no region, not even an infinite one.
        self.nodes.push(Node { min: [[f32::NAN; 4]; 3], max: [[f32::NAN; 4]; 3], children: [0; 4] });
        let (left, right) = split(items, depth);
        let ((a, b), (c, d)) = (split(left, depth), split(right, depth));
        for (lane, part) in [a, b, c, d].into_iter().filter(|part| !part.is_empty()).enumerate() {
            let bounds = bounds_of(part);
            let child = if let [item] = part { self.push_leaf(item) } else { self.build(part, depth + 1) };
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            for k in 0..3 {
                node.min[k][lane] = narrowed(bounds.min)[k];
                node.max[k][lane] = narrowed(bounds.max)[k];
            }
        }
        index as u32
    }

    fn push_leaf(&mut self, item: &Item) -> u32 {
        let first = self.slabs.len() as u32;
        push_slabs(item.corners, &mut self.slabs);
        self.leaves.push(Leaf { bounds: item.bounds, slabs: first..self.slabs.len() as u32 });
        (self.leaves.len() as u32 - 1) | LEAF
    }
}

fn narrowed(v: Vec3) -> [f32; 3] {
    [v.x as f32, v.y as f32, v.z as f32]
}

fn bounds_of(items: &[Item]) -> Bounds {
    items.iter().fold(Bounds::EMPTY, |all, item| all.union(&item.bounds))
}

/// Splits where a character-sized query is likely to meet the fewest triangles. The layout affects speed only.
fn split(items: &mut [Item], depth: u32) -> (&mut [Item], &mut [Item]) {
    let half = items.len() / 2;
    if items.len() <= 4 || depth >= MAX_UNEVEN_DEPTH {
        return items.split_at_mut(half);
    }
    let centres =
        items.iter().map(|item| item.bounds.centre()).fold(Bounds::EMPTY, |all, c| all.union(&Bounds::spanning(c, c)));
    let scale = narrowed(centres.max - centres.min).map(|extent| BINS as f32 / extent);
    let bin =
        |item: &Item, k: usize| ((narrowed(item.bounds.centre() - centres.min)[k] * scale[k]) as usize).min(BINS - 1);
    let cost = |(bounds, count): (Bounds, u32)| {
        let size = bounds.max - bounds.min;
        (size.x + 1.0) * (size.y + 2.0) * (size.z + 1.0) * f64::from(count)
    };
    let join = |a: (Bounds, u32), b: (Bounds, u32)| (a.0.union(&b.0), a.1 + b.1);

    let mut best = (f64::INFINITY, 0, 0);
    for k in 0..3 {
        let mut bins = [(Bounds::EMPTY, 0); BINS];
        for item in items.iter() {
            let slot = &mut bins[bin(item, k)];
            *slot = join(*slot, (item.bounds, 1));
        }
        let mut from = bins;
        (0..BINS - 1).rev().for_each(|i| from[i] = join(from[i], from[i + 1]));
        let mut before = (Bounds::EMPTY, 0);
        for i in 1..BINS {
            before = join(before, bins[i - 1]);
            if before.1 > 0 && from[i].1 > 0 && cost(before) + cost(from[i]) < best.0 {
                best = (cost(before) + cost(from[i]), k, i);
            }
        }
    }
    let mut middle = 0;
    for i in 0..items.len() {
        if bin(&items[i], best.1) < best.2 {
            items.swap(i, middle);
            middle += 1;
        }
    }
    items.split_at_mut(if middle == 0 { half } else { middle })
}
