//! The `twinstep` command as a WebAssembly module, which `bindings/ts/command` runs in Node.

// No other target can link the imports.
#![cfg(any(target_family = "wasm", clippy))]
#![allow(unsafe_code, reason = "the export, and the host's imports")]

#[path = "../../../src/bin/twinstep/command/mod.rs"]
mod command;
mod system;

use std::io::Write;

/// Runs the command line that the host has ready as its first text, with a zero byte between words. Returns the exit
/// code.
#[unsafe(no_mangle)]
pub extern "C" fn run() -> u8 {
    std::panic::set_hook(Box::new(|panic| drop(writeln!(system::stderr(), "{panic}"))));
    command::main(system::host_text().split('\0').map(Into::into))
}
