//! Getting a character out of a solid that it starts in.

use super::planes::Planes;
use super::query::LocalQuery;
use super::tolerances::CONTACT_SKIN;
use crate::base::Vec3;
use crate::character::sweep::TOUCH;
use crate::character::vector::vertical;

const MAX_PUSHES: usize = 8;
const LIFTS: u32 = 8;
/// Give up when other solids deflect a push so far that the squared cosine of the deflection is below this.
pub(crate) const MIN_PROGRESS: f64 = 0.05;

/// A free position near `start`, or `start` itself if it is free or there is none: the character is crushed.
#[inline]
pub(crate) fn push_out(query: &LocalQuery, start: Vec3) -> Vec3 {
    free_place(query, start).unwrap_or(start)
}

/// The same, with `None` for a character that is crushed.
pub(crate) fn free_place(query: &LocalQuery, start: Vec3) -> Option<Vec3> {
    if query.overlap(start).is_none() {
        return Some(start);
    }
    along_least_depth(query, start).or_else(|| upwards(query, start))
}

/// Every push is swept, so leaving one solid never leads into or through another.
#[cold]
fn along_least_depth(query: &LocalQuery, mut position: Vec3) -> Option<Vec3> {
    let mut blockers = Planes::default();
    for _ in 0..MAX_PUSHES {
        let Some(overlap) = query.overlap(position) else { return Some(position) };
        let way = blockers.project(overlap.normal);
        let progress = way.dot(overlap.normal);
        if progress < MIN_PROGRESS {
            return None;
        }
        let push = way * ((overlap.depth + CONTACT_SKIN) / progress);
        let needed = overlap.depth / (overlap.depth + CONTACT_SKIN);
        let fraction = match query.sweep(position, push) {
            None => 1.0,
            Some(hit) if hit.time >= needed - TOUCH => (needed + hit.time) * 0.5,
            Some(hit) => {
                blockers.add(hit.normal);
                hit.time
            }
        };
        position += push * fraction;
    }
    query.overlap(position).is_none().then_some(position)
}

/// Lifts a character that is sunk into a floor of many parts, where each part would only push it sideways into the
/// next. The lift is at most half its height, so it cannot pass through a ceiling.
#[cold]
fn upwards(query: &LocalQuery, start: Vec3) -> Option<Vec3> {
    let rise = (query.figure.half.y + CONTACT_SKIN) / f64::from(LIFTS);
    let free = (1..=LIFTS).map(|i| start + vertical(rise * f64::from(i))).find(|p| query.overlap(*p).is_none())?;
    let drop = query.sweep(free, vertical(-rise)).map_or(0.0, |hit| rise * hit.time - CONTACT_SKIN);
    Some(if drop > 0.0 { free - vertical(drop) } else { free })
}
