//! What can be asked of a room's geometry, and of its past.

mod contacts;
mod debug;
mod past;
mod poses;
mod search;
mod targets;

pub use contacts::Contact;
