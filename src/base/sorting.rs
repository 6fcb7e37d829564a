//! Stable sorts that WebAssembly holds only once.
//!
//! The standard library compiles a whole sort for each comparison, which would be a tenth of the download. A stable
//! sort has only one right result, so every target still gives the same.

use std::cmp::Ordering;

/// Up to this length a list is sorted by insertion, which allocates nothing.
const SHORT: usize = 16;

pub(crate) trait Arrange<T> {
    /// As `sort_by`.
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }

    /// As `sort`.
    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if cfg!(target_family = "wasm") { sort_shared(&mut (self, compare)) } else { self.sort_by(compare) }
    }
}

/// A list of any type, by the indices of its items.
trait Indexed {
    fn count(&self) -> usize;
    fn compare(&self, a: usize, b: usize) -> Ordering;
    fn swap(&mut self, a: usize, b: usize);
}

impl<T, F: Fn(&T, &T) -> Ordering> Indexed for (&mut [T], F) {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        self.1(&self.0[a], &self.0[b])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

#[inline(never)]
fn sort_shared(list: &mut dyn Indexed) {
    if list.count() <= SHORT {
        for mut at in 1..list.count() {
            while at > 0 && list.compare(at - 1, at).is_gt() {
                list.swap(at - 1, at);
                at -= 1;
            }
        }
        return;
    }
    let mut sources = Vec::from_iter(0..list.count());
    merge_sort(&mut sources, &mut Vec::new(), list);
    // Each cycle of the permutation is walked once, and an item that has arrived is its own source.
    for start in 0..sources.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start {
                break;
            }
            list.swap(at, source);
            at = source;
        }
    }
}

/// Sorts indices by their items. Even one copy of the standard sort is 3% of `twinstep/character`.
fn merge_sort(indices: &mut [usize], waiting: &mut Vec<usize>, list: &dyn Indexed) {
    let middle = indices.len() / 2;
    if middle == 0 {
        return;
    }
    merge_sort(&mut indices[..middle], waiting, list);
    merge_sort(&mut indices[middle..], waiting, list);
    if list.compare(indices[middle - 1], indices[middle]).is_le() {
        return;
    }
    waiting.clear();
    waiting.extend_from_slice(&indices[..middle]);
    let (mut placed, mut right) = (0, middle);
    for &left in &*waiting {
        while right < indices.len() && list.compare(left, indices[right]).is_gt() {
            indices[placed] = indices[right];
            (placed, right) = (placed + 1, right + 1);
        }
        indices[placed] = left;
        placed += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shared_sort_agrees_with_the_standard_one_on_ties() {
        for count in 0..200 {
            let mut items = Vec::from_iter((0..count).map(|i: usize| ((i * i * 31 + count) % 13, i)));
            let (mut expected, by_first) = (items.clone(), |a: &(usize, usize), b: &(usize, usize)| a.0.cmp(&b.0));
            expected.sort_by(by_first);
            sort_shared(&mut (&mut items[..], by_first));
            assert_eq!(items, expected);
        }
    }
}
