//! The checked instances of a free set, with all that would otherwise take a walk through them to find out.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::splices::{Splice, splices};
use crate::base::{Digest, Feed, Result, SetSum, Vec3};
use crate::scene::transform::Transform;

/// The most instances of one edit that a list remembers.
const MAX_REMEMBERED: usize = 256;

/// The instances that an edit took away, and those that it added.
type Edit = [Vec<Transform>; 2];

#[derive(Clone, Default)]
pub(crate) struct InstanceList(Arc<Content>);

#[derive(Clone, Default)]
struct Content {
    items: Arc<[Transform]>,
    /// The hashes of each two neighbours, so that an edit changes few of them however many instances it renumbers.
    /// They fix the order too, except where the same transform is in the list more than once.
    sum: SetSum,
    /// No coordinate of a position, and no scale, is larger. They do not shrink when instances go.
    largest: [f64; 2],
    /// The sum of the list that this one was made from, and what was done to it.
    origin: Option<(SetSum, Edit)>,
}

impl InstanceList {
    pub fn items(&self) -> &Arc<[Transform]> {
        &self.0.items
    }

    /// The list of `items`, made canonical. It checks and hashes only those that this list lacks.
    pub fn with(&self, items: &Arc<[Transform]>) -> Result<Self> {
        let old = self.items();
        if Arc::ptr_eq(old, items) {
            return Ok(self.clone());
        }
        let (mut items, mut changes) = (items.clone(), splices(old, items));
        let (mut largest, mut is_altered) = (self.0.largest, false);
        for index in changes.iter().flat_map(|[_, added]| added.clone()) {
            let mut checked = [items[index].clone()];
            checked[0].check().map_err(|e| e.within_item("instances", index))?;
            largest = [largest[0].max(checked[0].position.max_abs()), largest[1].max(checked[0].scale.max_abs())];
            if !splices(&checked, &items[index..=index]).is_empty() {
                Arc::make_mut(&mut items)[index..=index].clone_from_slice(&checked);
                is_altered = true;
            }
        }
        if is_altered {
            changes = splices(old, &items);
        }
        let mut sum = self.0.sum;
        for [removed, added] in &changes {
            links(old, removed).for_each(|link| sum.remove(&link));
            links(&items, added).for_each(|link| sum.add(&link));
        }
        let size: usize = changes.as_flattened().iter().map(Range::len).sum();
        let origin = (size <= MAX_REMEMBERED).then(|| (self.0.sum, edit_of([old, &items], &changes)));
        Ok(Self(Arc::new(Content { items, sum, largest, origin })))
    }

    /// What to take from `old`, and what to add, to get these instances in some order. One may be on both sides.
    pub fn edit_since(&self, old: &Self) -> Cow<'_, Edit> {
        match &self.0.origin {
            Some((sum, edit)) if *sum == old.0.sum => Cow::Borrowed(edit),
            _ => Cow::Owned(edit_of([old.items(), self.items()], &splices(old.items(), self.items()))),
        }
    }

    /// A bound on how far copies of a shape with this reach extend, on any axis. It takes no walk, and may be loose.
    pub fn loose_reach(&self, unit: Vec3) -> f64 {
        self.0.largest[0] + self.0.largest[1] * unit.length()
    }
}

/// The hash of each pair of adjacent instances that has a member in `stretch`, or that an empty stretch lies between.
/// The first and the last instance each also pair with their end of the list.
fn links(items: &[Transform], stretch: &Range<usize>) -> impl Iterator<Item = [u8; 32]> {
    (stretch.start..=stretch.end).filter(|_| !items.is_empty()).map(|index| {
        let [before, after] = [index.checked_sub(1), Some(index)].map(|index| items.get(index?).cloned());
        Digest::new("neighbours").put(&before).put(&after).finish()
    })
}

fn edit_of(lists: [&[Transform]; 2], changes: &[Splice]) -> Edit {
    [0, 1].map(|side| changes.iter().flat_map(|splice| &lists[side][splice[side].clone()]).cloned().collect())
}

impl PartialEq for InstanceList {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.items(), other.items()) || (self.0.sum == other.0.sum && self.items() == other.items())
    }
}

impl Feed for InstanceList {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.items()[..]);
    }
}

impl fmt::Debug for InstanceList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "InstanceList({})", self.items().len())
    }
}

/// The instances that an entity had when it was last checked. They are no part of its value.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastChecked(pub Option<InstanceList>);

impl LastChecked {
    pub fn with(&self, items: &Arc<[Transform]>) -> Result<InstanceList> {
        self.0.clone().unwrap_or_default().with(items)
    }
}

impl PartialEq for LastChecked {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
