//! The distances and counts that the controller's files share.

/// The gap that a character keeps from every surface, in metres.
pub(crate) const CONTACT_SKIN: f64 = 1e-3;

pub(crate) const MAX_SLIDE_ITERATIONS: usize = 4;

/// An upward speed below this, gained by sliding along a surface, does not count as rising. Rounding alone tilts an
/// upright wall enough to give some.
pub(crate) const MIN_ASCENT_SPEED: f64 = 1e-3;

/// How far below its feet a solid may be for a character to stand on it.
pub(crate) const MAX_FOOT_GAP: f64 = 10.0 * CONTACT_SKIN;
