//! A whole room predicted on a client: the server's feed, and the client's predictor.

use std::ffi::c_void;
use std::sync::{Mutex, MutexGuard};

use super::arena::{twinstep_bytes, twinstep_list};
use super::boundary::export;
use super::field::twinstep_field;
use super::input::{read_input, twinstep_input};
use super::kernel::{kernel_at, kernel_handle, kernel_mut, twinstep_kernel};
use super::output::{events, impacts, output_result, twinstep_output};
use super::owned::{bytes_result, hand_over, handle, list_result, result};
use super::pointers::{self, Limit, Out, PrefixedOut, array, init, prefixed};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_hash, twinstep_id, twinstep_quat, twinstep_vec3};
use crate::limits::MAX_ENTITIES;
use crate::{ErrorCode, PhysicsError, Result, RoomFeed, RoomPredictor, TickInput, mesh_hashes};

/// What a server sends so that its clients can predict the whole room.
pub struct twinstep_feed(RoomFeed);

/// A client's prediction of a whole room.
pub struct twinstep_room_predictor(Mutex<RoomPredictor>);

unsafe fn predictor_at<'a>(predictor: *const twinstep_room_predictor) -> Result<MutexGuard<'a, RoomPredictor>> {
    // Poison means that an earlier call panicked, and may have left half of a tick confirmed.
    unsafe { handle(predictor, "predictor") }?.0.lock().map_err(|_| {
        let detail = "this predictor was lost to a fault; free it, and make another from a new welcome";
        PhysicsError::new(ErrorCode::Internal, "predictor", detail)
    })
}

/// Starts to listen to a kernel, until the feed is freed. It grows until it is taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_feed_new(
    kernel: *mut twinstep_kernel,
    feed: *mut *mut twinstep_feed,
) -> twinstep_status {
    export(|| unsafe {
        Out::new(feed, "feed")?.put(hand_over(twinstep_feed(RoomFeed::new(&mut *kernel_mut(kernel)?)?)))
    })
}

/// The ticks that were committed since the last call. Send the same bytes to every client, reliably and in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_feed_take(
    feed: *mut twinstep_feed,
    bytes: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe { Out::new(bytes, "bytes")?.put(bytes_result(handle(feed, "feed")?.0.take())) })
}

/// The exact committed state of the feed's kernel, for a client that joins or has fallen out of step. It leaves out
/// the meshes with these hashes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_feed_welcome(
    feed: *const twinstep_feed,
    kernel: *const twinstep_kernel,
    omit_meshes: *const twinstep_hash,
    count: usize,
    bytes: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe {
        let hashes = array(omit_meshes, count, Limit(MAX_ENTITIES, "hashes"), "omit_meshes")?.iter();
        let hashes: Vec<String> =
            hashes.map(|hash| hash.hex[..64].iter().map(|&digit| digit.to_ne_bytes()[0] as char).collect()).collect();
        let (out, feed) = (Out::new(bytes, "bytes")?, &handle(feed, "feed")?.0);
        out.put(bytes_result(feed.welcome_without(&*kernel_at(kernel)?, &hashes)?))
    })
}

/// The hash of each distinct mesh in a room, as a list of `twinstep_hash`, for `twinstep_feed_welcome`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_mesh_hashes(
    kernel: *const twinstep_kernel,
    hashes: *mut *const twinstep_list,
) -> twinstep_status {
    export(|| unsafe {
        let found = mesh_hashes(&kernel_at(kernel)?.scene());
        Out::new(hashes, "hashes")?
            .put(list_result(found.iter().map(|hex| twinstep_hash::from(hex.as_str())).collect()))
    })
}

/// A predictor from a welcome, which must come from a server that you trust. `level` is a room that holds the meshes
/// which the welcome leaves out. Optional: level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_new(
    welcome: *const c_void,
    size: usize,
    level: *const twinstep_kernel,
    predictor: *mut *mut twinstep_room_predictor,
) -> twinstep_status {
    export(|| unsafe {
        let (out, welcome) = (Out::new(predictor, "predictor")?, pointers::bytes(welcome, size, "welcome")?);
        let level = (!level.is_null()).then(|| handle(level, "level")).transpose()?;
        let level = level.map(|level| kernel_at(level).map(|level| level.scene())).transpose()?;
        out.put(hand_over(twinstep_room_predictor(
            RoomPredictor::with_level(welcome, &level.unwrap_or_default())?.into(),
        )))
    })
}

/// Starts again from a new welcome, and runs the predicted ticks after it again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_rejoin(
    predictor: *mut twinstep_room_predictor,
    welcome: *const c_void,
    size: usize,
) -> twinstep_status {
    export(|| unsafe { predictor_at(predictor)?.rejoin(pointers::bytes(welcome, size, "welcome")?) })
}

/// Runs the next tick with the player's input, while everybody else carries on. A predictor that is waiting drops the
/// input, and gives the present tick again. Optional: input, output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_predict(
    predictor: *mut twinstep_room_predictor,
    input: *const twinstep_input,
    output: *mut *const twinstep_output,
) -> twinstep_status {
    export(|| unsafe {
        let (output, mut predictor) = (Out::optional(output, "output")?, predictor_at(predictor)?);
        let input = (!input.is_null()).then(|| read_input(input)).transpose()?;
        let produced = predictor.predict(input.as_deref().unwrap_or(&TickInput::default()))?;
        output.map_or(Ok(()), |out| out.put(output_result(&produced)))
    })
}

/// What a predictor made of the feed's bytes. Later releases may append fields.
#[repr(C)]
pub struct twinstep_confirmation {
    /// How many predicted ticks it ran again.
    pub replayed: u32,
    /// Whether a confirmed tick has had another hash than the server's. It stays true until a new welcome.
    pub desynced: twinstep_bool,
    /// Of `twinstep_event`: those of the confirmed ticks, each once.
    pub events: twinstep_list,
    /// Of `twinstep_impact`: the same.
    pub impacts: twinstep_list,
}

/// Takes the next bytes of the feed, and replays if a guess was wrong. Optional: confirmation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_confirm(
    predictor: *mut twinstep_room_predictor,
    bytes: *const c_void,
    size: usize,
    confirmation: *mut *const twinstep_confirmation,
) -> twinstep_status {
    export(|| unsafe {
        let out = Out::optional(confirmation, "confirmation")?;
        let done = predictor_at(predictor)?.confirm(pointers::bytes(bytes, size, "bytes")?)?;
        out.map_or(Ok(()), |out| {
            out.put(result(|arena| twinstep_confirmation {
                replayed: done.replayed,
                desynced: done.desynced.into(),
                events: arena.list(events(&done.events)),
                impacts: arena.list(impacts(&done.impacts)),
            }))
        })
    })
}

/// A fork of the predicted present, to read and to query. Free it before the next prediction, which else has to copy
/// the solver's state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_fork(
    predictor: *const twinstep_room_predictor,
    kernel: *mut *mut twinstep_kernel,
) -> twinstep_status {
    export(|| unsafe { Out::new(kernel, "kernel")?.put(kernel_handle(predictor_at(predictor)?.kernel().fork())) })
}

/// Where a room's predictor stands.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_prediction_info {
    pub struct_size: usize,
    /// The predicted present.
    pub tick: u64,
    /// The last tick that the server is known to have committed.
    pub confirmed_tick: u64,
    /// The first tick since the welcome whose hash was not the server's, if any.
    pub desynced_tick: twinstep_field<u64>,
    /// Whether it is as far ahead as it may be.
    pub waiting: twinstep_bool,
}
prefixed!(twinstep_prediction_info);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_prediction_info_init(
    info: *mut twinstep_prediction_info,
    size: usize,
) -> twinstep_status {
    unsafe { init(info, size) }
}

/// Fills in a struct that has its size set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_info(
    predictor: *const twinstep_room_predictor,
    info: *mut twinstep_prediction_info,
) -> twinstep_status {
    export(|| unsafe {
        let predictor = predictor_at(predictor)?;
        PrefixedOut::new(info, "info")?.put(twinstep_prediction_info {
            struct_size: 0,
            tick: predictor.kernel().tick(),
            confirmed_tick: predictor.confirmed_tick(),
            desynced_tick: predictor.desynced_tick().into(),
            waiting: predictor.is_waiting().into(),
        })
    })
}

/// Where to draw an entity: `alpha` (0 to 1) of the way through the latest tick, plus the corrections that are still
/// being eased out. When there is no such entity, only `found` is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_draw_pose(
    predictor: *const twinstep_room_predictor,
    id: twinstep_id,
    alpha: f64,
    found: *mut twinstep_bool,
    position: *mut twinstep_vec3,
    rotation: *mut twinstep_quat,
) -> twinstep_status {
    export(|| unsafe {
        let (found, position, rotation) =
            (Out::new(found, "found")?, Out::new(position, "position")?, Out::new(rotation, "rotation")?);
        let pose = predictor_at(predictor)?.draw_pose(id, alpha)?;
        found.put(pose.is_some().into())?;
        pose.map_or(Ok(()), |pose| position.put(pose.position.into()).and(rotation.put(pose.rotation.into())))
    })
}

/// Lets time pass for the drawn poses. Call it once a frame. It never changes the state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_ease(
    predictor: *mut twinstep_room_predictor,
    elapsed_seconds: f64,
) -> twinstep_status {
    export(|| unsafe { predictor_at(predictor)?.ease(elapsed_seconds) })
}

/// Sets the time in which half of a correction is eased out (0 for no easing), and the distance beyond which one is
/// shown at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_set_easing(
    predictor: *mut twinstep_room_predictor,
    half_life_seconds: f64,
    snap_distance: f64,
) -> twinstep_status {
    export(|| unsafe { predictor_at(predictor)?.set_easing(half_life_seconds, snap_distance) })
}

/// Sets how far it runs ahead of the confirmed tick before it waits: a second's worth at first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_room_predictor_set_max_ticks_ahead(
    predictor: *mut twinstep_room_predictor,
    ticks: u32,
) -> twinstep_status {
    export(|| unsafe { predictor_at(predictor)?.set_max_ticks_ahead(ticks) })
}
