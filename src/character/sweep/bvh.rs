//! An eight-way bounding-volume tree over the triangles of one surface.

use wide::{f32x4, u32x4};

use crate::base::{Bounds, Distance, Vec3};

/// How many nodes, and how many triangles, one pass of a search lists.
const BATCH: usize = 60;
const BINS: usize = 12;
/// From this depth on, splits are even, so that no mesh can make the tree deep.
const MAX_UNEVEN_DEPTH: u32 = 20;

/// For each mask of four lanes, the indices of its set lanes, packed at the front.
const LANES_OF: [u32x4; 16] = {
    let (mut table, mut mask) = ([u32x4::ZERO; 16], 0_u32);
    while mask < 16 {
        let (mut lanes, mut left, mut count) = ([0; 4], mask, 0);
        while left != 0 {
            (lanes[count], left, count) = (left.trailing_zeros(), left & (left - 1), count + 1);
        }
        (table[mask as usize], mask) = (u32x4::from_array(lanes), mask + 1);
    }
    table
};

type BvhNode = [Quartet; 2];

/// Four children, with their bounds laid out for SIMD comparisons. Children are stored side by side, so lane `i` is at
/// the first child's index plus `i`.
#[derive(Clone, Copy)]
struct Quartet {
    min: [f32x4; 3],
    max: [f32x4; 3],
    first_node: u32,
    first_leaf: u32,
    /// A bit for each lane that is a leaf.
    leaves: u32,
}

impl Quartet {
    /// Holds a child as it was before its bounds were rounded. `None` for an unused lane.
    fn bounds(&self, lane: usize) -> Option<Bounds> {
        let [min, max] = [self.min, self.max].map(|corner| Vec3::from(corner.map(|c| f64::from(c.as_array()[lane]))));
        let bounds = Bounds { min, max };
        (!min.x.is_nan()).then(|| bounds.grown(bounds.reach() * f64::from(f32::EPSILON)))
    }
}

/// An unused lane is NaN, which meets no region, not even an infinite one.
const UNUSED: BvhNode =
    [Quartet { min: [f32x4::NAN; 3], max: [f32x4::NAN; 3], first_node: 0, first_leaf: 0, leaves: 0 }; 2];

/// Indices that are appended to without a branch.
struct List {
    items: [u32; BATCH],
    len: usize,
}

impl List {
    #[inline(always)]
    fn append(&mut self, first: u32, mask: u32) {
        let indices = u32x4::from_array([first, first, first, first]) + LANES_OF[mask as usize % 16];
        self.items[self.len..][..4].copy_from_slice(indices.as_array());
        self.len += mask.count_ones() as usize;
    }
}

/// Its leaves are numbered so that neighbours in space are neighbours in memory.
pub(crate) struct Bvh {
    nodes: Vec<BvhNode>,
    /// The index of each leaf's triangle.
    pub triangles: Vec<u32>,
    bounds: Bounds,
}

struct Item {
    bounds: Bounds,
    index: u32,
}

impl Bvh {
    pub fn new(count: usize, triangle: &dyn Fn(u32) -> [Vec3; 3]) -> Self {
        let item = |index: u32| Item { bounds: Bounds::of_points(triangle(index)), index };
        let mut items: Vec<Item> = (0..count as u32).map(item).collect();
        let mut tree = Self { nodes: vec![UNUSED], triangles: Vec::with_capacity(count), bounds: bounds_of(&items) };
        tree.build(0, &mut items, 0);
        tree.nodes.shrink_to_fit();
        tree
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.triangles[..])
    }

    /// Hands `visit`, a few at a time, every leaf whose bounds meet the region, and perhaps some that barely miss it.
    pub fn visit(&self, region: &Bounds, visit: &mut dyn FnMut(&[u32])) {
        // Rounding is monotonic, so boxes that meet in f64 still meet in f32.
        let four = |c: f64| f32x4::from_array([c as f32, c as f32, c as f32, c as f32]);
        let spread = |v: Vec3| [four(v.x), four(v.y), four(v.z)];
        self.visit_from(0, &[spread(region.min), spread(region.max)], visit);
    }

    /// Visits the index of each triangle whose bounds `distance` accepts, the nearer children of each node first.
    pub fn search(&self, distance: Distance, visit: &mut dyn FnMut(u32)) {
        self.search_from(0, distance, visit);
    }

    fn search_from(&self, node: u32, distance: Distance, visit: &mut dyn FnMut(u32)) {
        let node = &self.nodes[node as usize];
        let measure = |child: usize| distance(&node[child / 4].bounds(child % 4)?);
        let mut left: [Option<f64>; 8] = std::array::from_fn(measure);
        while let Some(child) =
            (0..8).filter(|&i| left[i].is_some()).reduce(|a, b| if left[b] < left[a] { b } else { a })
        {
            let (quartet, lane) = (&node[child / 4], child as u32 % 4);
            left[child] = None;
            // What a nearer child held may have ruled this one out.
            if measure(child).is_none() {
                continue;
            } else if quartet.leaves >> lane & 1 == 1 {
                visit(self.triangles[quartet.first_leaf.wrapping_add(lane) as usize]);
            } else {
                self.search_from(quartet.first_node + lane, distance, visit);
            }
        }
    }

    /// Goes breadth first and lists children without a branch, since no processor can predict which of them are met.
    fn visit_from(&self, root: u32, region: &[[f32x4; 3]; 2], visit: &mut dyn FnMut(&[u32])) {
        let [low, high] = region;
        let (mut nodes, mut leaves) = (List { items: [0; _], len: 1 }, List { items: [0; _], len: 0 });
        nodes.items[0] = root;
        let mut done = 0;
        while done < nodes.len && nodes.len.max(leaves.len) <= BATCH - 8 {
            for quartet in &self.nodes[nodes.items[done] as usize] {
                let meets = |k: usize| quartet.min[k].simd_le(high[k]) & quartet.max[k].simd_ge(low[k]);
                let met = (meets(0) & meets(1) & meets(2)).to_bitmask();
                nodes.append(quartet.first_node, met & !quartet.leaves);
                leaves.append(quartet.first_leaf, met & quartet.leaves);
            }
            done += 1;
        }
        visit(&leaves.items[..leaves.len]);
        for &node in &nodes.items[done..nodes.len] {
            self.visit_from(node, region, visit);
        }
    }

    fn build(&mut self, index: usize, items: &mut [Item], depth: u32) {
        // Splits the largest group of triangles until there are eight groups. Groups of one triangle are put last. A
        // group that fits into one node stays whole, since nodes that are half empty would double the tree's memory.
        let whole = if items.len() > 8 { 8 } else { 1 };
        let mut parts = vec![items];
        while let Some(largest) = (0..parts.len()).max_by_key(|&i| parts[i].len())
            && parts[largest].len() > whole
            && parts.len() < 8
        {
            let (left, right) = split(parts.remove(largest), depth);
            for part in [left, right] {
                parts.insert(if part.len() > 1 { 0 } else { parts.len() }, part);
            }
        }
        parts.retain(|part| !part.is_empty());
        let (first_node, inner) = (self.nodes.len(), parts.iter().filter(|part| part.len() > 1).count());
        let first_leaf = (self.triangles.len() as u32).wrapping_sub(inner as u32);
        self.nodes.resize(first_node + inner, UNUSED);
        for (child, part) in parts.iter().enumerate() {
            let (quartet, lane, bounds) = (&mut self.nodes[index][child / 4], child % 4, bounds_of(part));
            quartet.first_node = (first_node + child - lane) as u32;
            quartet.first_leaf = first_leaf.wrapping_add((child - lane) as u32);
            for k in 0..3 {
                quartet.min[k].as_mut_array()[lane] = narrowed(bounds.min)[k];
                quartet.max[k].as_mut_array()[lane] = narrowed(bounds.max)[k];
            }
            if let [item] = part {
                quartet.leaves |= 1 << lane;
                self.triangles.push(item.index);
            }
        }
        for (child, part) in parts.into_iter().take(inner).enumerate() {
            self.build(first_node + child, part, depth + 1);
        }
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
    if items.len() <= 8 || depth >= MAX_UNEVEN_DEPTH {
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
