//! Contact and trigger events, and impacts.

mod impacts;
mod overlaps;
mod scan;

pub(crate) use impacts::impacts_of;
pub(crate) use overlaps::Overlaps;
pub(crate) use scan::{Candidates, EventScan};
