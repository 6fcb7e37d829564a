//! What a lane has built for each instance of a free set, in a tree that follows edits of the list.

use std::sync::Arc;

use super::instance_list::InstanceList;
use crate::base::{Bounds, Digest, Distance, Trie, Vec3, place_key};
use crate::scene::transform::Transform;

/// Where an instance puts a point of its set's shape, in the frame of an entity with this `scale`.
pub(crate) fn place_point(point: Vec3, instance: &Transform, scale: Vec3) -> Vec3 {
    (instance.position + instance.rotation.rotate(point.scaled(instance.scale))).scaled(scale)
}

/// A persistent tree of instances. Its layout depends on which transforms it holds, and not on their order in the
/// list or on the edits that led to them.
#[derive(Clone)]
pub(crate) struct InstanceTree<V> {
    list: InstanceList,
    tree: Trie<Entry<V>>,
}

#[derive(Clone)]
struct Entry<V> {
    /// How often the list has this transform.
    copies: u32,
    built: Arc<(Bounds, V)>,
}

impl<V> Default for InstanceTree<V> {
    fn default() -> Self {
        Self { list: InstanceList::default(), tree: Trie::default() }
    }
}

impl<V: Clone> InstanceTree<V> {
    /// What one instance costs, beside what its value points to.
    pub const INSTANCE_BYTES: usize = Trie::<Entry<V>>::ENTRY_BYTES + size_of::<(Bounds, V, [usize; 2])>();

    /// The tree of `list`. It calls `build` only for the transforms that this one lacks.
    pub fn with(&self, list: &InstanceList, build: &dyn Fn(&Transform) -> (Bounds, V)) -> Self {
        let (mut tree, edit) = (self.tree.clone(), list.edit_since(&self.list));
        let [removed, added] = &*edit;
        // Adding first keeps what was built for an instance that only moved in the list.
        for (instances, change) in [(added, 1), (removed, -1)] {
            for instance in instances {
                let hash = u64::from_le_bytes(Digest::new("instance").put(instance).finish().as_chunks().0[0]);
                let key = place_key(&Bounds::around(instance.position, Vec3::ZERO), hash);
                let new = || Entry { copies: 0, built: Arc::new(build(instance)) };
                let Entry { copies, built } = tree.get(key).cloned().unwrap_or_else(new);
                match copies.saturating_add_signed(change) {
                    0 => tree.remove(key),
                    copies => tree.insert(key, built.0, Entry { copies, built }),
                }
            }
        }
        Self { list: list.clone(), tree }
    }

    /// The instances, in the order of their list.
    pub fn items(&self) -> &[Transform] {
        self.list.items()
    }

    pub fn instance_count(&self) -> usize {
        self.list.items().len()
    }

    pub fn bounds(&self) -> Bounds {
        self.tree.bounds()
    }

    /// Visits the instances whose bounds meet the region.
    pub fn visit<'a>(&'a self, region: &Bounds, visit: &mut dyn FnMut(&'a V)) {
        self.tree.visit(region, &mut |entry| visit(&entry.built.1));
    }

    /// Visits the instances whose bounds `distance` accepts, roughly the nearest first.
    pub fn search(&self, distance: Distance, visit: &mut dyn FnMut(&V)) {
        self.tree.search(distance, &mut |entry| visit(&entry.built.1));
    }

    /// Visits the bounds of each instance that only one of the two trees has.
    pub fn diff(&self, new: &Self, visit: &mut dyn FnMut(Bounds)) {
        self.tree.diff(&new.tree, &mut |pair| {
            if let [Some(only), None] | [None, Some(only)] = pair {
                visit(only.built.0);
            }
        });
    }
}
