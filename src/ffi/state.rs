//! Reading a kernel's state.

use std::ffi::c_char;

use super::arena::{twinstep_bytes, twinstep_list};
use super::boundary::export;
use super::config::twinstep_config;
use super::entity::twinstep_entity;
use super::field::twinstep_field;
use super::kernel::{kernel_at, twinstep_kernel};
use super::owned::{json_result, struct_result, structs_result};
use super::pointers::{self, Out, PrefixedOut, init, prefixed};
use super::snapshot::{lines_result, snapshot_handle, twinstep_snapshot};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_hash, twinstep_id, twinstep_quat, twinstep_vec3};
use crate::{ConfigPatch, Entity, Result, apply_changes};

/// Where a kernel stands.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_room_info {
    pub struct_size: usize,
    /// The last committed tick.
    pub tick: u64,
    /// The tick that is prepared and not yet committed, if any.
    pub pending_tick: twinstep_field<u64>,
    /// The earliest tick that a query can rewind to.
    pub oldest_tick: u64,
    /// How often the epoch has restarted.
    pub epoch_index: u64,
    /// The hash of the settings that are frozen for the epoch.
    pub epoch_key: twinstep_hash,
    /// Whether the kernel was loaded from a save and continues it bit for bit.
    pub loaded_exactly: twinstep_bool,
    pub substeps_per_tick: u32,
    /// The length of a tick, in seconds.
    pub tick_interval: f64,
    /// The length of a substep, in seconds.
    pub dt: f64,
}
prefixed!(twinstep_room_info);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_info_init(info: *mut twinstep_room_info, size: usize) -> twinstep_status {
    unsafe { init(info, size) }
}

/// Fills in a struct that has its size set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_info(
    kernel: *const twinstep_kernel,
    info: *mut twinstep_room_info,
) -> twinstep_status {
    export(|| unsafe {
        let kernel = kernel_at(kernel)?;
        let (epoch, timestep) = (kernel.epoch(), kernel.timestep());
        PrefixedOut::new(info, "info")?.put(twinstep_room_info {
            struct_size: 0,
            tick: kernel.tick(),
            pending_tick: kernel.pending_tick().into(),
            oldest_tick: kernel.oldest_tick(),
            epoch_index: epoch.index,
            epoch_key: epoch.key.as_str().into(),
            loaded_exactly: kernel.loaded_exactly().into(),
            substeps_per_tick: timestep.substeps_per_tick,
            tick_interval: timestep.tick_interval,
            dt: timestep.dt,
        })
    })
}

/// Where an entity is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_pose {
    pub struct_size: usize,
    /// When false, there is no such entity, and the other fields are zero.
    pub found: twinstep_bool,
    pub position: twinstep_vec3,
    pub rotation: twinstep_quat,
}
prefixed!(twinstep_pose);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_pose_init(pose: *mut twinstep_pose, size: usize) -> twinstep_status {
    unsafe { init(pose, size) }
}

/// Fills in a pose that has its size set, with that of a committed entity. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_pose(
    kernel: *const twinstep_kernel,
    id: twinstep_id,
    pose: *mut twinstep_pose,
) -> twinstep_status {
    export(|| unsafe {
        let found = kernel_at(kernel)?.pose(id).map(|pose| twinstep_pose {
            struct_size: 0,
            found: 1,
            position: pose.position.into(),
            rotation: pose.rotation.into(),
        });
        PrefixedOut::new(pose, "pose")?.put(found.unwrap_or_default())
    })
}

/// A committed entity, with its name and its current pose and velocity. Gives NULL when there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_get(
    kernel: *const twinstep_kernel,
    id: twinstep_id,
    entity: *mut *const twinstep_entity,
) -> twinstep_status {
    export(|| unsafe { put_entity(kernel_at(kernel)?.get(id), entity) })
}

/// The same as the pending tick leaves it; the committed one when no tick is pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_get_pending(
    kernel: *const twinstep_kernel,
    id: twinstep_id,
    entity: *mut *const twinstep_entity,
) -> twinstep_status {
    export(|| unsafe { put_entity(kernel_at(kernel)?.get_pending(id), entity) })
}

/// The same as it was at a tick of the history or, when that is fractional, with its pose between two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_get_at(
    kernel: *const twinstep_kernel,
    id: twinstep_id,
    tick: f64,
    entity: *mut *const twinstep_entity,
) -> twinstep_status {
    export(|| unsafe { put_entity(kernel_at(kernel)?.get_at(id, tick)?, entity) })
}

unsafe fn put_entity(found: Option<Entity>, entity: *mut *const twinstep_entity) -> Result<()> {
    unsafe { Out::new(entity, "entity") }?.put(found.as_ref().map(struct_result).transpose()?.unwrap_or_default())
}

/// Every committed entity, as a list of `twinstep_entity` in the order of their ids. Its `items` and `count` can be
/// passed to any call that takes an array of entities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_entities(
    kernel: *const twinstep_kernel,
    entities: *mut *const twinstep_list,
) -> twinstep_status {
    export(|| unsafe {
        let scene = kernel_at(kernel)?.scene();
        Out::new(entities, "entities")?.put(structs_result::<twinstep_entity, _>(scene.entities, "entities")?)
    })
}

/// The committed config.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_config(
    kernel: *const twinstep_kernel,
    config: *mut *const twinstep_config,
) -> twinstep_status {
    export(|| unsafe {
        Out::new(config, "config")?.put(struct_result(&ConfigPatch::from(kernel_at(kernel)?.config().clone()))?)
    })
}

/// The committed scene as JSON: all that a cold rebuild starts from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_scene(
    kernel: *const twinstep_kernel,
    json: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe { Out::new(json, "json")?.put(json_result(&kernel_at(kernel)?.scene())?) })
}

/// The scene as the pending tick leaves it, as JSON; the committed one when no tick is pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_pending_scene(
    kernel: *const twinstep_kernel,
    json: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe { Out::new(json, "json")?.put(json_result(&kernel_at(kernel)?.pending_scene())?) })
}

/// What the pending tick changed, as JSON: what to store before the commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_pending_changes(
    kernel: *const twinstep_kernel,
    json: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe { Out::new(json, "json")?.put(json_result(&kernel_at(kernel)?.pending_changes()?)?) })
}

/// The scene after one tick's changes, all three as JSON. Changes that the scene already holds leave it as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_apply_changes(
    scene: *const c_char,
    scene_size: usize,
    changes: *const c_char,
    changes_size: usize,
    json: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe {
        let scene = pointers::json(scene, scene_size, "").map_err(|e| e.within("scene"))?;
        let changes = pointers::json(changes, changes_size, "").map_err(|e| e.within("changes"))?;
        Out::new(json, "json")?.put(json_result(&apply_changes(&scene, &changes)?)?)
    })
}

/// The hash of exactly what the committed scene holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_state_hash(
    kernel: *const twinstep_kernel,
    hash: *mut twinstep_hash,
) -> twinstep_status {
    export(|| unsafe { Out::new(hash, "hash")?.put(kernel_at(kernel)?.state_hash().as_str().into()) })
}

/// The committed solids that characters collide with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_collision_snapshot(
    kernel: *const twinstep_kernel,
    snapshot: *mut *mut twinstep_snapshot,
) -> twinstep_status {
    export(|| unsafe { Out::new(snapshot, "snapshot")?.put(snapshot_handle(kernel_at(kernel)?.collision_snapshot()?)) })
}

/// The outlines of the colliders, as a list of `twinstep_line`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_debug_lines(
    kernel: *const twinstep_kernel,
    lines: *mut *const twinstep_list,
) -> twinstep_status {
    export(|| unsafe { Out::new(lines, "lines")?.put(lines_result(&kernel_at(kernel)?.debug_lines())) })
}

/// About how much memory the kernel holds. Geometry counts in full, even where forks share it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_memory_bytes(
    kernel: *const twinstep_kernel,
    size: *mut usize,
) -> twinstep_status {
    export(|| unsafe { Out::new(size, "size")?.put(kernel_at(kernel)?.memory_bytes()) })
}
