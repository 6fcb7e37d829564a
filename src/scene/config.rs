//! A room's settings, and the timestep that follows from them.

use serde::{Deserialize, Serialize};

use super::component::{choice, component};
use super::components::DefaultInertia;
use crate::base::limits::{
    MAX_ACCELERATION, MAX_ENTITIES, MAX_HISTORY_TICKS, MAX_ITERATIONS, MAX_ROOM_TRIANGLES, MAX_SNAPSHOT_TRIANGLES,
    MAX_SOLVER_PASSES, MAX_TICK_RATE_HZ, MIN_SUBSTEP_SECONDS,
};
use crate::base::{Digest, Feed, Result, Vec3, check};

/// Which rigid-body backend runs a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "{backendId}")]
#[non_exhaustive]
pub struct BackendSelection {
    /// `"rapier"` is the one that is installed.
    pub backend_id: String,
}

impl From<&str> for BackendSelection {
    fn from(backend_id: &str) -> Self {
        Self { backend_id: backend_id.into() }
    }
}

impl Feed for BackendSelection {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.backend_id);
    }
}

choice! {
    /// Which queries may rewind.
    HistoryQueries {
        /// Raycasts alone.
        Raycast "raycast",
        /// Shapecasts and overlaps too.
        All "all",
    }
}

component! {
    /// A room's settings. A change of backend, tick rate, gravity, substeps, iterations or inertia restarts the epoch.
    Config / ConfigPatch {
        required {}
        defaults {
            /// Which rigid-body backend runs the room.
            backend "backend": BackendSelection = "rapier".into(),
            /// Ticks a second, floored at 1.
            tick_rate_hz "tickRateHz": f64 = 20.0,
            /// The acceleration of dynamic bodies. Characters have their own.
            gravity "gravity": Vec3 = Vec3::new(0.0, -9.81, 0.0),
            /// The longest substep, floored at 1 ms.
            max_substep_dt_seconds "maxSubstepDtSeconds": f64 = 0.02,
            /// Into how many parts a substep is cut while some body is fast enough to be swept, floored at 1.
            max_ccd_substeps "maxCcdSubsteps": u32 = 1,
            /// Solver iterations in each substep, floored at 1.
            solver_iterations "solverIterations": u32 = 4,
            /// Passes over the constraints in each solver iteration, floored at 1.
            pgs_iterations "pgsIterations": u32 = 1,
            /// Relaxing passes in each solver iteration, floored at 1.
            stabilization_iterations "stabilizationIterations": u32 = 1,
            /// The most entities with a `rigidBody`, or with a kinematic body as a mover.
            max_rigid_bodies "maxRigidBodies": u32 = 1000,
            /// The most solids and triggers. An instance set is one.
            max_colliders "maxColliders": u32 = 1000,
            /// The most commands in one tick.
            max_active_forces "maxActiveForces": u32 = 1000,
            /// Which queries may rewind.
            history_queries "historyQueries": HistoryQueries = HistoryQueries::Raycast,
            /// Makes an abort leave no trace, at the price of a copy of the solver's state each tick.
            exact_abort "exactAbort": bool = false,
        }
        optional {
            /// How many ticks back a query can go; one second's worth when absent.
            history_ticks "historyTicks": u32,
            /// The inertia of the bodies that name none; `"mass"` when absent.
            inertia "inertia": DefaultInertia,
            /// The most triangles in the solids that characters meet; 50,000 when absent.
            max_snapshot_triangles "maxSnapshotTriangles": u32,
        }
    }
}

/// How a tick is cut into substeps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Timestep {
    /// The length of a tick, in seconds.
    pub tick_interval: f64,
    /// How many substeps a tick takes.
    pub substeps_per_tick: u32,
    /// The length of a substep, in seconds.
    pub dt: f64,
}

impl Config {
    pub(crate) fn check(&mut self) -> Result<()> {
        check::name(&self.backend.backend_id, "backend.backendId")?;
        check::range(&mut self.tick_rate_hz, f64::MIN, MAX_TICK_RATE_HZ, "tickRateHz")?;
        check::vector(&mut self.gravity, MAX_ACCELERATION, "gravity")?;
        check::finite(&mut self.max_substep_dt_seconds, "maxSubstepDtSeconds")?;
        let counts = [
            (self.max_ccd_substeps, MAX_ITERATIONS, "maxCcdSubsteps"),
            (self.solver_iterations, MAX_ITERATIONS, "solverIterations"),
            (self.pgs_iterations, MAX_ITERATIONS, "pgsIterations"),
            (self.stabilization_iterations, MAX_ITERATIONS, "stabilizationIterations"),
            (self.max_rigid_bodies, MAX_ENTITIES as u32, "maxRigidBodies"),
            (self.max_colliders, MAX_ENTITIES as u32, "maxColliders"),
            (self.max_active_forces, MAX_ENTITIES as u32, "maxActiveForces"),
            (self.history_ticks.unwrap_or(0), MAX_HISTORY_TICKS, "historyTicks"),
            (self.max_snapshot_triangles.unwrap_or(0), MAX_ROOM_TRIANGLES as u32, "maxSnapshotTriangles"),
        ];
        counts.into_iter().try_for_each(|(count, max, path)| check::at_most(count.into(), max.into(), path))?;
        let [ccd, solver, pgs, stabilization] = self.iteration_counts().map(|count| count as usize);
        let passes = (self.timestep().substeps_per_tick as usize * solver * (pgs + stabilization)).saturating_mul(ccd);
        check::count(passes, MAX_SOLVER_PASSES as usize, "solver passes a tick", "solverIterations")
    }

    pub(crate) fn timestep(&self) -> Timestep {
        let tick_interval = 1.0 / self.tick_rate_hz.max(1.0);
        let substeps = (tick_interval / self.max_substep_dt_seconds.max(MIN_SUBSTEP_SECONDS)).ceil().max(1.0);
        Timestep { tick_interval, substeps_per_tick: substeps as u32, dt: tick_interval / substeps }
    }

    /// The CCD substeps, then the solver, PGS and stabilisation iterations, with their floors.
    pub(crate) fn iteration_counts(&self) -> [u32; 4] {
        [self.max_ccd_substeps, self.solver_iterations, self.pgs_iterations, self.stabilization_iterations]
            .map(|count| count.max(1))
    }

    pub(crate) fn default_inertia(&self) -> DefaultInertia {
        self.inertia.unwrap_or(DefaultInertia::Mass)
    }

    pub(crate) fn snapshot_triangles(&self) -> usize {
        self.max_snapshot_triangles.map_or(MAX_SNAPSHOT_TRIANGLES, |count| count as usize)
    }

    pub(crate) fn retained_ticks(&self) -> usize {
        self.history_ticks.map_or(self.tick_rate_hz.max(1.0).ceil() as usize, |ticks| ticks as usize)
    }

    /// The hash of everything that is frozen for an epoch.
    pub(crate) fn epoch_key(&self) -> String {
        let mut digest = Digest::new("epoch");
        digest.put(&self.backend).put(&self.tick_rate_hz).put(&self.gravity).put(&self.max_substep_dt_seconds);
        digest.put(&self.max_ccd_substeps).put(&self.solver_iterations).put(&self.pgs_iterations);
        digest.put(&self.stabilization_iterations);
        if self.default_inertia() != DefaultInertia::Mass {
            digest.put(&self.default_inertia());
        }
        digest.hex()
    }
}
