//! The Rust half of the TypeScript API, shared by the Node addon and the WebAssembly module.
//!
//! JavaScript writes a request into one array of `f64`, crosses the boundary once, and reads the reply from another.
//! `request.rs` and `reply.rs` give the layouts; `bindings/ts/boundary` is their other end.

mod character;
mod fault;
#[cfg(feature = "kernel")]
mod kernel;
mod objects;
mod op;
#[cfg(feature = "kernel")]
mod persist;
#[cfg(feature = "kernel")]
mod query;
mod reply;
mod request;
#[cfg(feature = "kernel")]
mod room;
mod session;

#[cfg(feature = "kernel")]
pub use room::Room;
pub use session::Session;
