//! Vehicles in Rapier's world: their rays, their forces and their sleep.
//!
//! Rapier's own `DynamicRayCastVehicleController` is not used. It keeps state that no scene holds, and casts Parry's
//! rays, which slip between triangles.

mod driving;
mod rays;
