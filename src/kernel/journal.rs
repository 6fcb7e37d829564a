//! How recordings and feeds listen to a kernel, which itself knows nothing of either.

use std::any::Any;

use super::input::TickInput;

/// Is told of every call that changes a kernel's future. Refused input changes nothing, so it is left out.
pub(crate) trait Journal: Any + Send + Sync {
    fn prepared(&mut self, tick: u64, input: &TickInput);

    fn committed(&mut self, state_hash: &str);

    /// `is_cold` says that the world went with the tick, as it does without `exactAbort`.
    fn aborted(&mut self, is_cold: bool);

    /// A tick failed inside and took the world with it. `Kernel::go_cold` has the same effect.
    fn went_cold(&mut self);

    /// Whether nobody reads it any more, so that the kernel can drop it.
    fn is_closed(&self) -> bool {
        false
    }
}
