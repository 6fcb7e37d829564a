//! Where two lists of instances differ.

use std::ops::Range;

use crate::scene::transform::Transform;

/// How many instances in a row may be added or removed before the lists are taken to be out of step.
const LOOK_AHEAD: usize = 8;

/// A stretch of the old list, and the stretch of the new list that is in its place.
pub(crate) type Splice = [Range<usize>; 2];

/// Compares bits, so that a negative zero is a change, and without a branch for each number.
#[inline]
fn is_same(a: &Transform, b: &Transform) -> bool {
    let bits = |Transform { position: p, rotation: q, scale: s }: &Transform| {
        [p.x, p.y, p.z, q.x, q.y, q.z, q.w, s.x, s.y, s.z].map(f64::to_bits)
    };
    bits(a).into_iter().zip(bits(b)).fold(0, |differing, (a, b)| differing | (a ^ b)) == 0
}

/// The splices that turn `old` into `new`, in order and with something unchanged between each two. It goes through the
/// lists once, so they need not be the shortest.
pub(crate) fn splices(old: &[Transform], new: &[Transform]) -> Vec<Splice> {
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| is_same(a, b)).count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    let (mut found, mut i, mut j) = (Vec::<Splice>::new(), 0, 0);
    loop {
        let same = old[i..].iter().zip(&new[j..]).take_while(|(a, b)| is_same(a, b)).count();
        (i, j) = (i + same, j + same);
        let find = |list: &[Transform], wanted| list.iter().take(LOOK_AHEAD).position(|each| is_same(each, wanted));
        let (gone, come) = match (&old[i..], &new[j..]) {
            ([], []) => return found,
            (old @ [first, ..], new @ [new_first, ..]) => match (find(old, new_first), find(new, first)) {
                (Some(gone), _) => (gone, 0),
                (None, Some(come)) => (0, come),
                (None, None) => (1, 1),
            },
            (old, new) => (old.len(), new.len()),
        };
        match found.last_mut().filter(|_| same == 0) {
            Some([removed, added]) => (removed.end, added.end) = (i + gone, j + come),
            None => found.push([i..i + gone, j..j + come]),
        }
        (i, j) = (i + gone, j + come);
    }
}
