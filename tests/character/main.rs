//! The character lane, without a kernel: `cargo test --no-default-features --test character`.

mod allocation;
mod capsule;
mod cures;
mod equations;
mod input;
mod large;
mod levels;
mod movement;
mod oracle;
mod platforms;
mod predictor;
mod properties;
mod snapshot;
mod support;
mod walker;
