//! A persistent map that is also a bounding-volume tree.
//!
//! It is a binary radix tree, so its shape follows from its keys alone, and an edit copies one path. Keyed by
//! [`place_key`], neighbours in space are neighbours in the tree.

use std::sync::Arc;

use super::bounds::Bounds;

/// How far away a search finds a box, or `None` if it wants nothing inside. The answer may change from `Some` to
/// `None` as the search goes on.
pub(crate) type Distance<'a> = &'a dyn Fn(&Bounds) -> Option<f64>;

pub(crate) struct Trie<V>(Option<Arc<TrieNode<V>>>);

#[derive(Clone)]
struct TrieNode<V> {
    /// A leaf's key; for a fork, any key that shares the bits above `bit` with all that it holds.
    key: u128,
    bounds: Bounds,
    kind: Kind<V>,
}

#[derive(Clone)]
enum Kind<V> {
    Leaf(V),
    Fork { bit: u32, sides: Arc<[TrieNode<V>; 2]> },
}

impl<V> Default for Trie<V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<V> Clone for Trie<V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<V: Clone> Trie<V> {
    /// What one entry costs: a leaf and a fork, and the reference counts of the fork's sides.
    pub const ENTRY_BYTES: usize = 2 * (size_of::<TrieNode<V>>() + size_of::<usize>());

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The box around all that it holds.
    pub fn bounds(&self) -> Bounds {
        self.0.as_ref().map_or(Bounds::EMPTY, |root| root.bounds)
    }

    pub fn get(&self, key: u128) -> Option<&V> {
        let mut node = self.0.as_deref()?;
        loop {
            match &node.kind {
                Kind::Leaf(value) => return (node.key == key).then_some(value),
                Kind::Fork { bit, sides } => node = &sides[side(key, *bit)],
            }
        }
    }

    pub fn insert(&mut self, key: u128, bounds: Bounds, value: V) {
        let leaf = TrieNode { key, bounds, kind: Kind::Leaf(value) };
        match &mut self.0 {
            Some(root) => Arc::make_mut(root).insert(leaf),
            None => self.0 = Some(Arc::new(leaf)),
        }
    }

    pub fn remove(&mut self, key: u128) {
        self.0 = self.0.as_ref().and_then(|root| root.without(key)).map(Arc::new);
    }

    /// Visits the values whose bounds meet the region, in the order of their keys.
    pub fn visit<'a>(&'a self, region: &Bounds, visit: &mut dyn FnMut(&'a V)) {
        if let Some(root) = &self.0 {
            root.visit(region, visit);
        }
    }

    /// Visits the values whose bounds `distance` accepts, the nearer side of each fork first.
    pub fn search<'a>(&'a self, distance: Distance, visit: &mut dyn FnMut(&'a V)) {
        if let Some(root) = self.0.as_ref().filter(|root| distance(&root.bounds).is_some()) {
            root.search(distance, visit);
        }
    }

    /// Visits each key's value here and in `new`, but skips the forks that the two share.
    pub fn diff<'a>(&'a self, new: &'a Self, visit: &mut dyn FnMut([Option<&'a V>; 2])) {
        TrieNode::diff([self.0.as_deref(), new.0.as_deref()], visit);
    }
}

impl<V: Clone> TrieNode<V> {
    fn fork(bit: u32, key: u128, toward_key: Self, other: Self) -> Self {
        let bounds = toward_key.bounds.union(&other.bounds);
        let sides = if side(key, bit) == 0 { [toward_key, other] } else { [other, toward_key] };
        Self { key, bounds, kind: Kind::Fork { bit, sides: Arc::new(sides) } }
    }

    /// The bit that parts a fork's sides, and `None` for a leaf.
    fn bit(&self) -> Option<u32> {
        match self.kind {
            Kind::Leaf(_) => None,
            Kind::Fork { bit, .. } => Some(bit),
        }
    }

    fn shares_sides_with(&self, other: &Self) -> bool {
        matches!((&self.kind, &other.kind), (Kind::Fork { sides: a, .. }, Kind::Fork { sides: b, .. }) if Arc::ptr_eq(a, b))
    }

    /// Copies only the nodes that another trie holds too, so building a large trie copies none.
    fn insert(&mut self, leaf: Self) {
        let differs = (self.key ^ leaf.key).checked_ilog2();
        if let Some(bit) = differs.filter(|_| differs > self.bit()) {
            *self = Self::fork(bit, leaf.key, leaf, self.clone());
        } else if let Kind::Fork { bit, sides } = &mut self.kind {
            let sides = Arc::make_mut(sides);
            sides[side(leaf.key, *bit)].insert(leaf);
            self.bounds = sides[0].bounds.union(&sides[1].bounds);
        } else {
            *self = leaf;
        }
    }

    fn without(&self, key: u128) -> Option<Self> {
        let Kind::Fork { bit, sides } = &self.kind else {
            return (self.key != key).then(|| self.clone());
        };
        let toward = side(key, *bit);
        let other = sides[1 - toward].clone();
        Some(match sides[toward].without(key) {
            Some(rest) => Self::fork(*bit, rest.key, rest, other),
            None => other,
        })
    }

    fn visit<'a>(&'a self, region: &Bounds, visit: &mut dyn FnMut(&'a V)) {
        if self.bounds.meets(region) {
            match &self.kind {
                Kind::Leaf(value) => visit(value),
                Kind::Fork { sides, .. } => sides.iter().for_each(|side| side.visit(region, visit)),
            }
        }
    }

    fn search<'a>(&'a self, distance: Distance, visit: &mut dyn FnMut(&'a V)) {
        let sides = match &self.kind {
            Kind::Leaf(value) => return visit(value),
            Kind::Fork { sides, .. } => sides,
        };
        match sides.each_ref().map(|side| distance(&side.bounds)) {
            [None, None] => {}
            [Some(_), None] => sides[0].search(distance, visit),
            [None, Some(_)] => sides[1].search(distance, visit),
            [Some(first), Some(second)] => {
                let near = usize::from(second < first);
                sides[near].search(distance, visit);
                if distance(&sides[1 - near].bounds).is_some() {
                    sides[1 - near].search(distance, visit);
                }
            }
        }
    }

    fn diff<'a>(pair: [Option<&'a Self>; 2], visit: &mut dyn FnMut([Option<&'a V>; 2])) {
        // The highest bit in which any two of the keys below differ.
        let top = match pair {
            [None, None] => return,
            [Some(old), Some(new)] if old.shares_sides_with(new) => return,
            [Some(old), Some(new)] => (old.key ^ new.key).checked_ilog2().max(old.bit()).max(new.bit()),
            [Some(only), None] | [None, Some(only)] => only.bit(),
        };
        let Some(top) = top else {
            return visit(pair.map(|node| match &node?.kind {
                Kind::Leaf(value) => Some(value),
                Kind::Fork { .. } => None,
            }));
        };
        for half in 0..2 {
            let part = |node: &'a Self| match &node.kind {
                Kind::Fork { bit, sides } if *bit == top => Some(&sides[half]),
                _ => (side(node.key, top) == half).then_some(node),
            };
            Self::diff(pair.map(|node| node.and_then(part)), visit);
        }
    }
}

fn side(key: u128, bit: u32) -> usize {
    (key >> bit) as usize & 1
}

/// The Morton code of the metre in which a box is centred, then the id that tells it from the others there.
pub(crate) fn place_key(bounds: &Bounds, id: u64) -> u128 {
    const BITS: u32 = 21;
    let centre = bounds.centre();
    let cell = [centre.y, centre.x, centre.z].map(|c| ((c + f64::from(1 << (BITS - 1))) as u64).min((1 << BITS) - 1));
    let code = (0..BITS).rev().fold(0, |code, bit| cell.iter().fold(code, |code, c| code << 1 | (c >> bit & 1)));
    u128::from(code) << 64 | u128::from(id)
}
