//! Saves, recordings and scene files.

use std::ffi::c_void;
use std::sync::{Mutex, MutexGuard};

use super::arena::{twinstep_bytes, twinstep_list};
use super::boundary::export;
use super::choices::choices;
use super::convert::lift;
use super::kernel::{kernel_at, kernel_handle, kernel_mut, twinstep_kernel};
use super::output::{output_result, twinstep_output};
use super::owned::{bytes_result, hand_over, handle, lock, result, to_json};
use super::pointers::{self, Out, PrefixedOut, init, prefixed};
use super::status::twinstep_status;
use super::values::twinstep_bool;
use crate::{Kernel, LoadMode, Replay, Result, SceneFile};

/// Loads exactly where that can be done, and else from the scene.
pub const TWINSTEP_LOAD_BEST: u32 = 1;
/// Refuses a save from another simulation version.
pub const TWINSTEP_LOAD_EXACT: u32 = 2;
/// Skips the solver's state. Use it for a save that you do not trust.
pub const TWINSTEP_LOAD_SCENE: u32 = 3;
choices!(LoadMode { TWINSTEP_LOAD_BEST => Best, TWINSTEP_LOAD_EXACT => Exact, TWINSTEP_LOAD_SCENE => Scene });

/// The committed state, which continues bit for bit on any target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_save(
    kernel: *const twinstep_kernel,
    bytes: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe { Out::new(bytes, "bytes")?.put(bytes_result(kernel_at(kernel)?.save()?)) })
}

/// A room from a save. `mode` is a `TWINSTEP_LOAD_` value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_load(
    bytes: *const c_void,
    size: usize,
    mode: u32,
    kernel: *mut *mut twinstep_kernel,
) -> twinstep_status {
    export(|| unsafe {
        let (bytes, mode) = (pointers::bytes(bytes, size, "bytes")?, lift(mode, "mode")?);
        Out::new(kernel, "kernel")?.put(kernel_handle(Kernel::load(bytes, mode)?))
    })
}

/// Starts a recording: a save, and then each tick's input, aborts and hash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_start_recording(kernel: *mut twinstep_kernel) -> twinstep_status {
    export(|| unsafe { kernel_mut(kernel) }?.start_recording())
}

/// The recording's bytes since the last call, to append to a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_take_recording(
    kernel: *mut twinstep_kernel,
    bytes: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe { Out::new(bytes, "bytes")?.put(bytes_result(kernel_mut(kernel)?.take_recording())) })
}

/// Ends the recording, and gives the bytes that were not yet taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_stop_recording(
    kernel: *mut twinstep_kernel,
    bytes: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe { Out::new(bytes, "bytes")?.put(bytes_result(kernel_mut(kernel)?.stop_recording())) })
}

/// A recording that is being played.
pub struct twinstep_replay(Mutex<Replay>);

unsafe fn replay_at<'a>(replay: *const twinstep_replay) -> Result<MutexGuard<'a, Replay>> {
    Ok(lock(&unsafe { handle(replay, "replay") }?.0))
}

/// Opens a recording at its start. One that was cut off plays up to its last whole tick. `mode` is the
/// `TWINSTEP_LOAD_` value for its first state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_replay_from_bytes(
    bytes: *const c_void,
    size: usize,
    mode: u32,
    replay: *mut *mut twinstep_replay,
) -> twinstep_status {
    export(|| unsafe {
        let (bytes, mode) = (pointers::bytes(bytes, size, "bytes")?, lift(mode, "mode")?);
        Out::new(replay, "replay")?.put(hand_over(twinstep_replay(Replay::open_with(bytes, mode)?.into())))
    })
}

/// Plays the next committed tick and verifies its hash. Gives NULL at the end. When the hash differs, the call fails
/// with the room at that tick, and the replay may go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_replay_advance(
    replay: *mut twinstep_replay,
    output: *mut *const twinstep_output,
) -> twinstep_status {
    export(|| unsafe {
        Out::new(output, "output")?.put(replay_at(replay)?.advance()?.as_ref().map(output_result).unwrap_or_default())
    })
}

/// A fork of the room as far as it has been played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_replay_fork(
    replay: *const twinstep_replay,
    kernel: *mut *mut twinstep_kernel,
) -> twinstep_status {
    export(|| unsafe { Out::new(kernel, "kernel")?.put(kernel_handle(replay_at(replay)?.kernel().fork())) })
}

/// What a recording holds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_recording_info {
    pub struct_size: usize,
    /// The last committed tick that it holds whole.
    pub last_tick: u64,
    /// Whether it was cut off, as a crash may leave it.
    pub truncated: twinstep_bool,
    /// Whether hashes are verified. They cannot be when the first state was rebuilt cold.
    pub verified: twinstep_bool,
}
prefixed!(twinstep_recording_info);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_recording_info_init(
    info: *mut twinstep_recording_info,
    size: usize,
) -> twinstep_status {
    unsafe { init(info, size) }
}

/// Fills in a struct that has its size set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_replay_info(
    replay: *const twinstep_replay,
    info: *mut twinstep_recording_info,
) -> twinstep_status {
    export(|| unsafe {
        let replay = replay_at(replay)?;
        PrefixedOut::new(info, "info")?.put(twinstep_recording_info {
            struct_size: 0,
            last_tick: replay.last_tick(),
            truncated: replay.is_truncated().into(),
            verified: replay.is_verified().into(),
        })
    })
}

/// A scene file's content. Later releases may append fields.
#[repr(C)]
pub struct twinstep_scene_file {
    /// JSON for `twinstep_kernel_from_json`.
    pub scene: twinstep_bytes,
    /// Of `twinstep_scripted_tick`.
    pub ticks: twinstep_list,
}

/// One entry of a scene file's `ticks`. Later releases may append fields.
#[repr(C)]
pub struct twinstep_scripted_tick {
    /// JSON for `twinstep_input_from_json`.
    pub input: twinstep_bytes,
    /// How many times to run it.
    pub repeat: u32,
    /// Whether to abort the tick in place of committing it.
    pub abort: twinstep_bool,
}

/// Reads a scene file as people save it: UTF-8 or UTF-16, with or without a byte order mark. Errors give the line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_scene_file_from_bytes(
    bytes: *const c_void,
    size: usize,
    file: *mut *const twinstep_scene_file,
) -> twinstep_status {
    export(|| unsafe {
        let parsed = SceneFile::parse(pointers::bytes(bytes, size, "bytes")?)?;
        let scene = to_json(&parsed.scene)?;
        let inputs = parsed.ticks.iter().map(|tick| to_json(&tick.input)).collect::<Result<Vec<_>>>()?;
        Out::new(file, "file")?.put(result(|arena| {
            let ticks = parsed.ticks.iter().zip(inputs).map(|(tick, input)| twinstep_scripted_tick {
                input: arena.bytes(input),
                repeat: tick.repeat,
                abort: tick.abort.into(),
            });
            let ticks = ticks.collect();
            twinstep_scene_file { scene: arena.bytes(scene), ticks: arena.list(ticks) }
        }))
    })
}
