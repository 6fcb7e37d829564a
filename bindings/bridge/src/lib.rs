//! The Rust half of the TypeScript API, shared by the Node addon and the WebAssembly module.
//!
//! JavaScript writes a request into one array of `f64`, crosses the boundary once, and reads the reply from another.
//! `request.rs` and `reply.rs` give the layouts, and `bindings/ts/boundary` is their other end. `calls.rs` lists every
//! call.

mod call;
mod calls;
#[cfg(test)]
mod codegen;
mod errors;
mod fault;
mod handlers;
mod names;
mod objects;
mod packing;
mod reply;
mod request;
#[cfg(feature = "kernel")]
mod room;
mod session;

#[cfg(feature = "kernel")]
pub use room::Room;
pub use session::Session;
