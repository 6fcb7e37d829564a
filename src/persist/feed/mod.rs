//! A whole room predicted on a client: the server's feed of inputs, and the predictor that runs them.
//!
//! Only inputs travel. The client holds an exact copy of the room, and so works out every state for itself.

mod easing;
mod packet;
mod predictor;
mod roster;
mod rows;
mod server;
mod ticks;
mod welcome;

pub use predictor::{Confirmation, RoomPredictor};
pub use server::RoomFeed;
pub use welcome::mesh_hashes;
