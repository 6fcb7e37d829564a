//! The distances and counts that the controller's files share.

/// The gap that a character keeps from every surface, in metres.
pub(crate) const CONTACT_SKIN: f64 = 1e-3;

pub(crate) const MAX_SLIDE_ITERATIONS: usize = 4;

/// An upward speed up to this, gained from a surface, is no ascent. A wall that is upright but for rounding gives one.
pub(crate) const MIN_ASCENT_SPEED: f64 = 1e-3;
