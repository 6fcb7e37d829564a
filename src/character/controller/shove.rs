//! Moving a character against its will.

use super::escape::MIN_PROGRESS;
use super::planes::Planes;
use super::query::LocalQuery;
use super::tolerances::{CONTACT_SKIN, MAX_SLIDE_ITERATIONS};
use crate::base::Vec3;
use crate::character::vector::Vector;

/// Moves a character by `motion`, sliding along the level. With `insists` the slide is lengthened until it covers all
/// of `motion`, up a ramp or along a slanting wall, unless the level almost blocks it.
pub(crate) fn shove(level: &LocalQuery, mut position: Vec3, mut motion: Vec3, insists: bool) -> Vec3 {
    let (mut planes, mut due) = (Planes::default(), motion);
    for _ in 0..MAX_SLIDE_ITERATIONS {
        if motion == Vec3::ZERO {
            break;
        }
        let Some(hit) = level.sweep(position, motion) else { return position + motion };
        position += motion * hit.time;
        position = position + level.fit(position, hit.normal * CONTACT_SKIN);
        planes.add(hit.normal);
        due = due * (1.0 - hit.time);
        motion = planes.project(due);
        if insists && motion.squared() > MIN_PROGRESS * due.squared() {
            motion = motion * (due.squared() / motion.squared());
        }
    }
    position
}
