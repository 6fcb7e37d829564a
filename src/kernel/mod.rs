//! A room: its entities, the tick transaction over both lanes, and everything that can be asked of it.
//!
//! Start at `transaction.rs` and `tick/stages.rs`.

mod changes;
mod control;
mod events;
mod exact;
pub(crate) mod faults;
mod input;
mod intent;
mod journal;
mod output;
mod query;
mod room;
mod scenes;
mod state;
mod tick;
mod transaction;

pub use control::Control;
pub use input::{Command, Teleport, TickInput};
pub use intent::CharacterIntent;
pub use output::{
    CharacterReport, Correction, CorrectionCode, Effect, EffectKind, Event, EventKind, Impact, Moved, MovedRow,
    TickOutput, VehicleReport, WheelReport,
};
pub use query::Contact;
pub use room::Kernel;
pub use state::Epoch;
pub use transaction::recover;

pub(crate) use control::CONTROL_STEPS;
pub(crate) use journal::Journal;
