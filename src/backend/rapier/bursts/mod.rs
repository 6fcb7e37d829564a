//! Bursts: many bodies that are put inside one another in one tick.
//!
//! Two hundred in one spot are twenty thousand pairs, and Rapier pays for each as soon as their boxes meet, whether or
//! not a hook then refuses it. So such a burst is set out in the nearest free places before Rapier sees it. From there
//! on its bodies are like any others, and every pair of them collides.

mod find;
mod places;
mod spread;
