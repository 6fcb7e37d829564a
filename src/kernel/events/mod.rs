//! Contact and trigger events.

mod overlaps;
mod scan;

pub(crate) use overlaps::Overlaps;
pub(crate) use scan::{Candidates, EventScan};
