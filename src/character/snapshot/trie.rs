//! A persistent map that is also a bounding-volume tree.
//!
//! It is a binary radix tree, so its shape follows from its keys alone, and an edit copies one path. Keyed by
//! [`place_key`], neighbours in space are neighbours in the tree.

use std::sync::Arc;

use crate::character::sweep::Bounds;

pub(crate) struct Trie<V>(Option<Arc<TrieNode<V>>>);

struct TrieNode<V> {
    /// A leaf's key; for a fork, any key that shares the bits above `bit` with all that it holds.
    key: u128,
    bounds: Bounds,
    kind: Kind<V>,
}

enum Kind<V> {
    Leaf(V),
    Fork { bit: u32, sides: [Arc<TrieNode<V>>; 2] },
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

impl<V> Trie<V> {
    /// What one entry costs: a leaf and a fork, each with its reference counts.
    pub const ENTRY_BYTES: usize = 2 * (size_of::<TrieNode<V>>() + 2 * size_of::<usize>());

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn get(&self, key: u128) -> Option<&V> {
        let mut node = self.0.as_ref()?;
        loop {
            match &node.kind {
                Kind::Leaf(value) => return (node.key == key).then_some(value),
                Kind::Fork { bit, sides } => node = &sides[side(key, *bit)],
            }
        }
    }

    pub fn insert(&mut self, key: u128, bounds: Bounds, value: V) {
        let leaf = Arc::new(TrieNode { key, bounds, kind: Kind::Leaf(value) });
        self.0 = Some(match &self.0 {
            Some(root) => TrieNode::with(root, leaf),
            None => leaf,
        });
    }

    pub fn remove(&mut self, key: u128) {
        self.0 = self.0.as_ref().and_then(|root| TrieNode::without(root, key));
    }

    /// Visits the values whose bounds meet the region, in the order of their keys.
    pub fn visit<'a>(&'a self, region: &Bounds, visit: &mut dyn FnMut(&'a V)) {
        if let Some(root) = &self.0 {
            root.visit(region, visit);
        }
    }
}

impl<V> TrieNode<V> {
    fn fork(bit: u32, key: u128, toward_key: Arc<Self>, other: Arc<Self>) -> Arc<Self> {
        let bounds = toward_key.bounds.union(&other.bounds);
        let sides = if side(key, bit) == 0 { [toward_key, other] } else { [other, toward_key] };
        Arc::new(Self { key, bounds, kind: Kind::Fork { bit, sides } })
    }

    fn with(node: &Arc<Self>, leaf: Arc<Self>) -> Arc<Self> {
        let key = leaf.key;
        let Some(differs) = (node.key ^ key).checked_ilog2().or(match node.kind {
            Kind::Leaf(_) => None,
            Kind::Fork { bit, .. } => Some(bit),
        }) else {
            return leaf;
        };
        match &node.kind {
            Kind::Fork { bit, sides } if differs <= *bit => {
                let toward = side(key, *bit);
                Self::fork(*bit, key, Self::with(&sides[toward], leaf), sides[1 - toward].clone())
            }
            _ => Self::fork(differs, key, leaf, node.clone()),
        }
    }

    fn without(node: &Arc<Self>, key: u128) -> Option<Arc<Self>> {
        let Kind::Fork { bit, sides } = &node.kind else {
            return (node.key != key).then(|| node.clone());
        };
        let toward = side(key, *bit);
        let other = sides[1 - toward].clone();
        Some(match Self::without(&sides[toward], key) {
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
}

fn side(key: u128, bit: u32) -> usize {
    (key >> bit) as usize & 1
}

/// The Morton code of the one-metre cell that holds a box's centre, followed by the id, which keeps keys in one cell
/// distinct.
pub(crate) fn place_key(bounds: &Bounds, id: u64) -> u128 {
    const BITS: u32 = 21;
    let centre = bounds.centre();
    let cell = [centre.y, centre.x, centre.z].map(|c| ((c + f64::from(1 << (BITS - 1))) as u64).min((1 << BITS) - 1));
    let code = (0..BITS).rev().fold(0, |code, bit| cell.iter().fold(code, |code, c| code << 1 | (c >> bit & 1)));
    u128::from(code) << 64 | u128::from(id)
}
