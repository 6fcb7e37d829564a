//! What a room holds: the table of entities, and what is derived from it.

mod collidable;
mod counts;
mod hash;
mod history;
mod index;
mod layers;
mod record;
mod room_state;
mod running_gear;
mod shared_world;
mod table;
mod teleports;
mod touching;

pub use room_state::Epoch;

pub(crate) use collidable::{BuiltPart, Class};
pub(crate) use counts::Counts;
pub(crate) use hash::StateHasher;
pub(crate) use history::{Frame, History};
pub(crate) use index::Index;
pub(crate) use layers::Layers;
pub(crate) use record::{Definition, Motion, Record};
pub(crate) use room_state::{RecentBlow, RoomState};
pub(crate) use running_gear::RunningGear;
pub(crate) use shared_world::SharedWorld;
pub(crate) use table::{Change, Table};
pub(crate) use teleports::Teleports;
pub(crate) use touching::{Pair, PairChange, Relation, Touching, pair};
