//! The collision snapshot.

use std::ffi::c_void;

use super::arena::{twinstep_bytes, twinstep_list};
use super::boundary::export;
use super::convert::lift_each;
use super::entity::{ENTITIES, twinstep_entity};
use super::owned::{bytes_result, hand_over, handle, list_result};
use super::pointers::{self, Out, array};
use super::status::twinstep_status;
use super::values::{twinstep_hash, twinstep_id};
use crate::{CollisionSnapshot, Entity, Id, Result, derive_collision_snapshot, derive_large_collision_snapshot};

/// The solids that characters collide with. It never changes, so threads use one at the same time without waiting.
pub struct twinstep_snapshot(CollisionSnapshot);

pub(super) unsafe fn snapshot_at<'a>(snapshot: *const twinstep_snapshot) -> Result<&'a CollisionSnapshot> {
    Ok(&unsafe { handle(snapshot, "snapshot") }?.0)
}

pub(super) fn snapshot_handle(snapshot: CollisionSnapshot) -> *mut twinstep_snapshot {
    hand_over(twinstep_snapshot(snapshot))
}

/// A line segment to draw. A list of them is also a vertex buffer of floats: this struct never grows.
#[repr(C)]
pub struct twinstep_line {
    pub start: [f32; 3],
    pub end: [f32; 3],
}

pub(super) fn lines_result(ends: &[f32]) -> *const twinstep_list {
    let lines = ends.as_chunks().0.iter().map(|&[a, b, c, x, y, z]| twinstep_line { start: [a, b, c], end: [x, y, z] });
    list_result(lines.collect())
}

/// The solids among these entities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_new(
    entities: *const twinstep_entity,
    count: usize,
    snapshot: *mut *mut twinstep_snapshot,
) -> twinstep_status {
    export(|| unsafe {
        let entities: Vec<Entity> = lift_each(entities, count, ENTITIES, "entities")?;
        Out::new(snapshot, "snapshot")?.put(snapshot_handle(derive_collision_snapshot(&entities)?))
    })
}

/// The same with another limit on triangles, which the snapshots made from it keep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_new_large(
    entities: *const twinstep_entity,
    count: usize,
    max_triangles: u32,
    snapshot: *mut *mut twinstep_snapshot,
) -> twinstep_status {
    export(|| unsafe {
        let entities: Vec<Entity> = lift_each(entities, count, ENTITIES, "entities")?;
        let out = Out::new(snapshot, "snapshot")?;
        out.put(snapshot_handle(derive_large_collision_snapshot(&entities, max_triangles as usize)?))
    })
}

/// This snapshot one tick on. Give whole entities: their moves carry riders, and all other solids are shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_with(
    snapshot: *const twinstep_snapshot,
    set: *const twinstep_entity,
    set_count: usize,
    remove: *const twinstep_id,
    remove_count: usize,
    next: *mut *mut twinstep_snapshot,
) -> twinstep_status {
    unsafe { twinstep_snapshot_with_patches(snapshot, set, set_count, remove, remove_count, std::ptr::null(), 0, next) }
}

/// The same, with patches like those of a tick's input, so that an edit of a grid costs what it changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_with_patches(
    snapshot: *const twinstep_snapshot,
    set: *const twinstep_entity,
    set_count: usize,
    remove: *const twinstep_id,
    remove_count: usize,
    patch: *const twinstep_entity,
    patch_count: usize,
    next: *mut *mut twinstep_snapshot,
) -> twinstep_status {
    export(|| unsafe {
        let (set, patches) =
            (lift_each(set, set_count, ENTITIES, "set")?, lift_each(patch, patch_count, ENTITIES, "patch")?);
        let remove: Vec<Id> = array(remove, remove_count, ENTITIES, "remove")?.iter().map(|&id| id.into()).collect();
        Out::new(next, "next")?.put(snapshot_handle(snapshot_at(snapshot)?.with_patches(&set, &remove, &patches)?))
    })
}

/// Equal for equal solids and motion, however they were arrived at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_hash(
    snapshot: *const twinstep_snapshot,
    hash: *mut twinstep_hash,
) -> twinstep_status {
    export(|| unsafe { Out::new(hash, "hash")?.put(snapshot_at(snapshot)?.hash().as_str().into()) })
}

/// The solids and their motion, for sending to a client or for storing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_to_bytes(
    snapshot: *const twinstep_snapshot,
    bytes: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe { Out::new(bytes, "bytes")?.put(bytes_result(snapshot_at(snapshot)?.to_bytes())) })
}

/// Reads what `twinstep_snapshot_to_bytes` wrote, in any language and on any target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_from_bytes(
    bytes: *const c_void,
    size: usize,
    snapshot: *mut *mut twinstep_snapshot,
) -> twinstep_status {
    export(|| unsafe {
        let bytes = pointers::bytes(bytes, size, "bytes")?;
        Out::new(snapshot, "snapshot")?.put(snapshot_handle(CollisionSnapshot::from_bytes(bytes)?))
    })
}

/// Every edge that characters collide with, as a list of `twinstep_line`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_debug_lines(
    snapshot: *const twinstep_snapshot,
    lines: *mut *const twinstep_list,
) -> twinstep_status {
    export(|| unsafe { Out::new(lines, "lines")?.put(lines_result(&snapshot_at(snapshot)?.debug_lines())) })
}

/// About how much memory the snapshot keeps alive, counting what it shares with others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_memory_bytes(
    snapshot: *const twinstep_snapshot,
    size: *mut usize,
) -> twinstep_status {
    export(|| unsafe { Out::new(size, "size")?.put(snapshot_at(snapshot)?.memory_bytes()) })
}
