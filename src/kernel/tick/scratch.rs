//! Memory that ticks reuse, so that a steady tick allocates nothing.

use std::sync::Arc;

use super::characters::CharacterLane;
use super::commands::Forces;
use crate::backend::Report;
use crate::kernel::events::Candidates;
use crate::kernel::state::{Frame, PairChange, Teleports};

/// Memory that ticks reuse. Nothing in it outlives a tick.
#[derive(Default)]
pub(crate) struct Scratch {
    pub teleports: Teleports,
    pub forces: Forces,
    pub lane: CharacterLane,
    pub report: Report,
    pub candidates: Candidates,
    pub pairs: Vec<PairChange>,
    pub frame: Option<Arc<Frame>>,
}
