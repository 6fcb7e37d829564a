//! How a recording listens to a kernel, which itself knows nothing of recordings.

use std::any::Any;

use super::input::TickInput;

/// Is told of every call that changes a kernel's future. Refused input changes nothing, so it is left out.
pub(crate) trait Journal: Any + Send + Sync {
    fn prepared(&mut self, tick: u64, input: &TickInput);

    fn committed(&mut self, state_hash: &str);

    fn aborted(&mut self);

    /// A tick failed inside and took the world with it. `Kernel::go_cold` has the same effect.
    fn went_cold(&mut self);
}
