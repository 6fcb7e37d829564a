//! A room's settings.

use std::ffi::c_char;

use super::arena::Arena;
use super::convert::{Lift, Lower, mirror};
use super::field::twinstep_field;
use super::pointers::{init, name, prefixed};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_vec3};
use crate::{BackendSelection, Config, ConfigPatch, Result};

/// A room's settings, or changes to them. A change to any field up to `stabilization_iterations`, or to
/// `inertia`, restarts the epoch.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_config {
    pub struct_size: usize,
    /// The backend's id; "rapier" by default.
    pub backend: twinstep_field<*const c_char>,
    pub tick_rate_hz: twinstep_field<f64>,
    pub gravity: twinstep_field<twinstep_vec3>,
    pub max_substep_dt_seconds: twinstep_field<f64>,
    pub max_ccd_substeps: twinstep_field<u32>,
    pub solver_iterations: twinstep_field<u32>,
    pub pgs_iterations: twinstep_field<u32>,
    pub stabilization_iterations: twinstep_field<u32>,
    pub max_rigid_bodies: twinstep_field<u32>,
    pub max_colliders: twinstep_field<u32>,
    /// The most commands in one tick.
    pub max_active_forces: twinstep_field<u32>,
    /// One second's worth by default.
    pub history_ticks: twinstep_field<u32>,
    /// A `TWINSTEP_HISTORY_` value; raycasts by default.
    pub history_queries: twinstep_field<u32>,
    /// Makes an abort leave no trace, at the price of a copy each tick.
    pub exact_abort: twinstep_field<twinstep_bool>,
    /// For the bodies that name none: `TWINSTEP_INERTIA_MASS`, the default, or `TWINSTEP_INERTIA_SHAPE`.
    pub inertia: twinstep_field<u32>,
    /// The most triangles in the solids that characters meet; 50,000 by default.
    pub max_snapshot_triangles: twinstep_field<u32>,
}
prefixed!(twinstep_config, grew at inertia);
mirror!(twinstep_config, ConfigPatch => Config [] {
    backend, tick_rate_hz, gravity, max_substep_dt_seconds, max_ccd_substeps, solver_iterations, pgs_iterations,
    stabilization_iterations, max_rigid_bodies, max_colliders, max_active_forces, history_ticks, history_queries,
    exact_abort, inertia, max_snapshot_triangles,
});

impl Lift<BackendSelection> for *const c_char {
    unsafe fn lift(self) -> Result<BackendSelection> {
        unsafe { name(self, "backendId") }.map(Into::into)
    }
}

impl Lower<BackendSelection> for *const c_char {
    fn lower(backend: &BackendSelection, arena: &mut Arena) -> Result<Self> {
        arena.name(&backend.backend_id)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_config_init(config: *mut twinstep_config, size: usize) -> twinstep_status {
    unsafe { init(config, size) }
}
