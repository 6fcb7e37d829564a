//! What a backend tells of a tick, and the check that stands between that and the scene.

use serde::{Deserialize, Serialize};

use super::body::BodyState;
use super::vehicle::Drive;
use crate::base::{ErrorCode, Id, PhysicsError, Result, Vec3};

/// What one tick of a world did.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Every dynamic body that may have changed, once each.
    pub bodies: Vec<(u64, BodyState)>,
    /// Dynamic bodies whose state stopped being finite, and which the world no longer simulates.
    pub lost: Vec<u64>,
    /// Dynamic bodies that were inside something, and were moved to a free place.
    pub displaced: Vec<u64>,
    /// Whether the world may hold NaN even where no body is lost.
    pub has_nan: bool,
    /// What happened to pairs of solids, oldest first. A body that is added starts out touching nothing.
    pub contacts: Vec<([u64; 2], ContactChange)>,
    /// The blows on solids that have an `impactSpeed`, oldest first. One blow can last for several substeps.
    pub blows: Vec<Blow>,
    /// The joints that broke, and which the world no longer has.
    pub broken: Vec<u64>,
    /// Every vehicle that was driven, in the order given.
    pub vehicles: Vec<Drive>,
    /// Whether the kernel wants `waypoints`.
    pub wants_waypoints: bool,
    /// Where fast bodies were on their way, oldest first.
    pub waypoints: Vec<Waypoint>,
}

impl Report {
    /// Empties it for another tick, keeping its memory.
    pub(crate) fn clear(&mut self, wants_waypoints: bool) {
        self.bodies.clear();
        self.lost.clear();
        self.displaced.clear();
        self.has_nan = false;
        self.contacts.clear();
        self.blows.clear();
        self.broken.clear();
        self.vehicles.clear();
        self.waypoints.clear();
        self.wants_waypoints = wants_waypoints;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactChange {
    Started,
    Stopped,
    /// They met, which says nothing about whether they still touch.
    Transient,
}

/// Where a body meets another.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ContactPoint {
    /// The body's key, and the other's.
    pub keys: [u64; 2],
    pub point: [f64; 3],
    /// Out of the other body.
    pub normal: [f64; 3],
    /// Along the normal, in newton seconds.
    pub impulse: f64,
}

impl ContactPoint {
    /// As the other body sees it.
    pub(crate) fn reversed(self) -> Self {
        Self { keys: [self.keys[1], self.keys[0]], normal: self.normal.map(|c| -c), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    /// The first body is the one that asked.
    pub contact: ContactPoint,
    /// The index of each solid in its compound.
    pub parts: [Option<u32>; 2],
    /// How fast the surfaces closed, in metres a second.
    pub speed: f64,
    /// How far through the tick, from 0 to 1.
    pub fraction: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub key: u64,
    /// How far through the tick, from 0 to 1.
    pub fraction: f64,
    pub position: Vec3,
}

/// Refuses a report that no correct backend could make. `body` gives the id of a body, and whether it is dynamic.
pub(crate) fn check_report<'a>(report: &Report, body: impl Fn(u64) -> Option<(&'a Id, bool)>) -> Result<()> {
    let refuse = |key: u64, fault: &str| {
        let id = body(key).map_or(key.into(), |(id, _)| id.clone());
        Err(PhysicsError::new(ErrorCode::BackendOutputInvalid, "", format!("the backend {fault} entity {id}")))
    };
    let moved = report.bodies.iter().map(|(key, _)| key).chain(report.waypoints.iter().map(|waypoint| &waypoint.key));
    if let Some(&key) =
        moved.chain(&report.lost).chain(&report.displaced).find(|&&key| !body(key).is_some_and(|(_, dynamic)| dynamic))
    {
        return refuse(key, "moved what is no dynamic body:");
    }
    for (key, state) in &report.bodies {
        if !(state.pose.position.is_finite() && state.linear.is_finite() && state.angular.is_finite()) {
            return refuse(*key, "gave a position or velocity that is not finite to");
        }
        if !(0.9..1.1).contains(&state.pose.rotation.length_squared()) {
            return refuse(*key, "gave a rotation that is no unit quaternion to");
        }
    }
    if let Some(stray) = report.waypoints.iter().find(|w| !(w.position.is_finite() && w.fraction.is_finite())) {
        return refuse(stray.key, "gave a path that is not finite to");
    }
    for [a, b] in report.contacts.iter().map(|(keys, _)| keys).chain(report.blows.iter().map(|b| &b.contact.keys)) {
        if let Some(&key) = [a, b].into_iter().find(|&&key| a == b || body(key).is_none()) {
            return refuse(key, "reported an impossible contact of");
        }
    }
    Ok(())
}
