//! The kernel: making one, and the transaction.

use std::ffi::c_char;
use std::sync::RwLockWriteGuard;

use super::boundary::export;
use super::config::twinstep_config;
use super::convert::{Whole, lift_each, lift_optional};
use super::entity::{ENTITIES, twinstep_entity};
use super::input::{read_input, twinstep_input};
use super::kernel_lock::{KernelLock, ReadGuard};
use super::output::{output_result, twinstep_output};
use super::owned::{hand_over, handle};
use super::pointers::{self, Out};
use super::status::twinstep_status;
use crate::{ConfigPatch, Entity, Kernel, Result, Scene, TickInput, TickOutput};

/// One room's physics.
pub struct twinstep_kernel(KernelLock);

/// For a call that only reads, as other threads may do at the same time.
pub(super) unsafe fn kernel_at<'a>(kernel: *const twinstep_kernel) -> Result<ReadGuard<'a>> {
    unsafe { handle(kernel, "kernel") }?.0.read()
}

pub(super) unsafe fn kernel_mut<'a>(kernel: *mut twinstep_kernel) -> Result<RwLockWriteGuard<'a, Kernel>> {
    unsafe { handle(kernel, "kernel") }?.0.write()
}

pub(super) fn kernel_handle(kernel: Kernel) -> *mut twinstep_kernel {
    hand_over(twinstep_kernel(KernelLock::new(kernel)))
}

/// Runs a tick with the input, if there is one, and converts the output, if the caller wants it.
unsafe fn run(
    kernel: *mut twinstep_kernel,
    input: *const twinstep_input,
    output: *mut *const twinstep_output,
    tick: impl FnOnce(&mut Kernel, &TickInput) -> Result<TickOutput>,
) -> Result<()> {
    let (output, mut kernel, input) = unsafe {
        (
            Out::optional(output, "output")?,
            kernel_mut(kernel)?,
            (!input.is_null()).then(|| read_input(input)).transpose()?,
        )
    };
    let produced = tick(&mut kernel, input.as_deref().unwrap_or(&TickInput::default()))?;
    output.map_or(Ok(()), |out| out.put(output_result(&produced)))
}

/// A room at tick 0 with these entities. Optional: config.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_new(
    config: *const twinstep_config,
    entities: *const twinstep_entity,
    count: usize,
    kernel: *mut *mut twinstep_kernel,
) -> twinstep_status {
    export(|| unsafe {
        let config: ConfigPatch = lift_optional(config, "config")?.unwrap_or_default();
        let entities: Vec<Entity> = lift_each(entities, count, ENTITIES, "entities")?;
        let scene = Scene::new().config(config.whole()?).entities(entities);
        Out::new(kernel, "kernel")?.put(kernel_handle(Kernel::new(scene)?))
    })
}

/// A room from the JSON of a scene, such as `twinstep_kernel_scene` or `twinstep_apply_changes` writes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_from_json(
    json: *const c_char,
    size: usize,
    kernel: *mut *mut twinstep_kernel,
) -> twinstep_status {
    export(|| unsafe {
        Out::new(kernel, "kernel")?.put(kernel_handle(Kernel::new(pointers::json(json, size, "json")?)?))
    })
}

/// An exact, independent copy: the checkpoint for rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_fork(
    kernel: *const twinstep_kernel,
    copy: *mut *mut twinstep_kernel,
) -> twinstep_status {
    export(|| unsafe { Out::new(copy, "copy")?.put(kernel_handle(kernel_at(kernel)?.fork())) })
}

/// Simulates one interval as `tick`, which must be past the last committed one, and leaves it pending. After a
/// refusal the same tick can be prepared again. Optional: input, output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_prepare(
    kernel: *mut twinstep_kernel,
    tick: u64,
    input: *const twinstep_input,
    output: *mut *const twinstep_output,
) -> twinstep_status {
    export(|| unsafe { run(kernel, input, output, |kernel, input| kernel.prepare(tick, input)) })
}

/// Makes the pending tick the committed one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_commit(kernel: *mut twinstep_kernel) -> twinstep_status {
    export(|| unsafe { kernel_mut(kernel) }?.commit())
}

/// Drops the pending tick and its input, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_abort(kernel: *mut twinstep_kernel) -> twinstep_status {
    export(|| unsafe { kernel_mut(kernel) }.map(|mut kernel| kernel.abort()))
}

/// Prepares the next tick and commits it. Optional: input, output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_step(
    kernel: *mut twinstep_kernel,
    input: *const twinstep_input,
    output: *mut *const twinstep_output,
) -> twinstep_status {
    export(|| unsafe { run(kernel, input, output, Kernel::step) })
}

/// Spreads the solver of this room, and of its later forks, over threads of their own. Results are the same for any
/// number. More than 1 is `TWINSTEP_ERROR_UNSUPPORTED` unless the library was built with threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_set_threads(kernel: *mut twinstep_kernel, threads: u32) -> twinstep_status {
    export(|| unsafe { kernel_mut(kernel) }?.set_threads(threads as usize))
}
