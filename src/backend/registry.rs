//! Which backends are installed.

use std::sync::Arc;

use super::interface::Backend;
use super::rapier::Rapier;
use crate::base::{ErrorCode, PhysicsError, Result};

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
