//! Which backends are installed, and the check that stands between a backend's output and the scene.

use std::sync::Arc;

use super::rapier::Rapier;
use super::{Backend, Report};
use crate::scene::{ErrorCode, Id, PhysicsError, Result};

/// The installed backends. It never falls back on another than the one that was asked for.
#[derive(Clone)]
pub struct Registry(Vec<Arc<dyn Backend>>);

impl Default for Registry {
    fn default() -> Self {
        Self(vec![Arc::new(Rapier)])
    }
}

impl Registry {
    /// The registry with one more backend.
    #[must_use]
    pub fn with(mut self, backend: impl Backend + 'static) -> Self {
        self.0.push(Arc::new(backend));
        self
    }

    pub fn find(&self, id: &str) -> Result<&Arc<dyn Backend>> {
        self.0.iter().find(|backend| backend.id() == id).ok_or_else(|| {
            let installed: Vec<_> = self.0.iter().map(|backend| backend.id()).collect();
            let detail = format!("no backend \"{id}\" is installed; expected one of: {}", installed.join(", "));
            PhysicsError::new(ErrorCode::UnknownBackend, "config.backend.backendId", detail)
        })
    }
}

/// Refuses a report that no correct backend could make. `body` gives the id of a body, and whether it is dynamic.
pub(crate) fn check_report<'a>(report: &Report, body: impl Fn(u64) -> Option<(&'a Id, bool)>) -> Result<()> {
    let refuse = |key: u64, fault: &str| {
        let id = body(key).map_or(key.into(), |(id, _)| id.clone());
        Err(PhysicsError::new(ErrorCode::BackendOutputInvalid, "", format!("the backend {fault} entity {id}")))
    };
    let moved = report.bodies.iter().map(|(key, _)| key).chain(report.waypoints.iter().map(|waypoint| &waypoint.key));
    if let Some(&key) = moved.chain(&report.lost).find(|&&key| !body(key).is_some_and(|(_, dynamic)| dynamic)) {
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
    for ([a, b], _) in &report.contacts {
        if let Some(&key) = [a, b].into_iter().find(|&&key| a == b || body(key).is_none()) {
            return refuse(key, "reported an impossible contact of");
        }
    }
    Ok(())
}
