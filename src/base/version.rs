//! The version of the results, as opposed to that of the crate or of a format.

/// Equal versions give equal bits for equal input, on every target. A client compares it with the server's on joining.
pub const SIMULATION_VERSION: u32 = 3;
