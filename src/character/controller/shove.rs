//! Moving a character against its will.

use super::escape::MIN_PROGRESS;
use super::planes::Planes;
use super::query::LocalQuery;
use super::tolerances::{CONTACT_SKIN, MAX_SLIDE_ITERATIONS};
use crate::base::Vec3;
use crate::character::vector::{Vector, direction, horizontal};

/// A capsule is shoved up a face only if its normal has at least this upward part.
const RAMP: f64 = 0.7;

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
        // A capsule's curve would make a ramp of every edge and every ball.
        let is_lifting = level.figure.is_capsule && due.y >= 0.0 && hit.normal.y > 0.0 && hit.normal.y < RAMP;
        let normal = if is_lifting { direction(horizontal(hit.normal)).unwrap_or(hit.normal) } else { hit.normal };
        position = position + level.fit(position, normal * CONTACT_SKIN);
        planes.add(normal);
        due = due * (1.0 - hit.time);
        motion = planes.project(due);
        if insists && motion.squared() > MIN_PROGRESS * due.squared() {
            motion = motion * (due.squared() / motion.squared());
        }
    }
    position
}
