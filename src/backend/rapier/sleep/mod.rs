//! Lets a body sleep only in balance.
//!
//! Rapier 0.36 puts an island to sleep once no point of it has moved faster than 0.1 m/s for half a second
//! (`update_energy` in rigid_body_components.rs). A small body, or any in weak gravity, can take far longer than that to
//! topple or to start rolling. So a few times a second, the bodies that are about to sleep are reviewed, and those that
//! are out of balance are held awake.
//!
//! Nothing in the solver would end their slow swinging and rocking. So an island that is only awake because it is held
//! is *settling*: it is stopped whenever it starts to slow down, which it does just past a position of rest.

mod balance;
mod landing;
mod review;
mod trembling;
