//! The manifest of calls. Dispatch comes from it, and `npm run regenerate` writes TypeScript's `Op` from it.

use twinstep::Result;

use crate::call::{Access, Call};
use crate::errors::malformed;
use crate::handlers::{character, package, predictor, snapshot};
#[cfg(feature = "kernel")]
use crate::handlers::{feed, kernel, persist, query, recovery, view};

/// Each line is `code Name => handler, Access;`. The `kernel` calls are left out of the character-only build.
macro_rules! calls {
    (
        character { $($code:literal $name:ident => $handler:path, $access:ident;)* }
        kernel { $($k_code:literal $k_name:ident => $k_handler:path, $k_access:ident;)* }
    ) => {
        #[cfg(test)]
        pub(crate) const CODES: &[(&str, u32)] =
            &[$((stringify!($name), $code),)* $((stringify!($k_name), $k_code),)*];

        /// Notes the call's access, then runs its handler.
        #[inline]
        #[deny(unreachable_patterns, reason = "two calls may not share a code")]
        pub(crate) fn dispatch(code: u32, call: &mut Call) -> Result<()> {
            match code {
                $($code => {
                    *call.access = Access::$access;
                    $handler(call)
                })*
                $(#[cfg(feature = "kernel")]
                $k_code => {
                    *call.access = Access::$k_access;
                    $k_handler(call)
                })*
                _ => Err(malformed()),
            }
        }
    };
}

calls! {
    character {
        0 Hello => package::hello, Reads;
        1 Dispose => package::dispose, Swaps;

        10 OwnsGovernance => character::owns_governance, Reads;
        11 DeriveParams => character::derive_params, Reads;
        12 StepCharacter => character::step, Reads;
        13 CarryCharacter => character::carry, Reads;

        20 SnapshotDerive => snapshot::derive, Reads;
        21 SnapshotWith => snapshot::with, Reads;
        22 SnapshotHash => snapshot::hash, Reads;
        23 SnapshotToBytes => snapshot::to_bytes, Reads;
        24 SnapshotFromBytes => snapshot::from_bytes, Reads;
        25 SnapshotDebugLines => snapshot::debug_lines, Reads;
        26 SnapshotRaycast => snapshot::raycast, Reads;
        27 SnapshotShapecast => snapshot::shapecast, Reads;
        28 SnapshotOverlap => snapshot::overlap, Reads;

        30 PredictorNew => predictor::create, Reads;
        31 PredictorState => predictor::state, Reads;
        33 PredictorSetParams => predictor::set_params, Writes;
        34 Predict => predictor::predict, Writes;
        35 Reconcile => predictor::reconcile, Writes;
        36 DrawPosition => predictor::draw_position, Reads;
        37 Ease => predictor::ease, Swaps;
        38 SetEasing => predictor::set_easing, Swaps;
        39 SetNearby => predictor::set_nearby, Swaps;
    }
    kernel {
        40 ApplyChanges => kernel::apply_changes, Reads;
        41 BodyFingerprint => kernel::body_fingerprint, Reads;
        42 KernelNew => kernel::create, Reads;
        43 Fork => kernel::fork, Writes;
        44 Prepare => kernel::prepare, Writes;
        45 Commit => kernel::commit, Writes;
        46 Abort => kernel::abort, Writes;
        47 Step => kernel::step, Writes;
        48 Enqueue => kernel::enqueue, Swaps;
        49 Collect => kernel::collect, Writes;
        50 ThreadCount => kernel::thread_count, Reads;
        51 SetThreads => kernel::set_threads, Swaps;

        60 Tick => view::tick, Reads;
        61 PendingTick => view::pending_tick, Reads;
        62 Epoch => view::epoch, Reads;
        63 Timestep => view::timestep, Reads;
        64 Get => view::get, Reads;
        65 Scene => view::scene, Reads;
        66 PendingChanges => view::pending_changes, Reads;
        67 StateHash => view::state_hash, Writes;
        68 CollisionSnapshot => view::collision_snapshot, Reads;
        69 DebugLines => view::debug_lines, Reads;
        70 MemoryBytes => view::memory_bytes, Reads;
        71 Config => view::config, Reads;
        72 OldestTick => view::oldest_tick, Reads;

        80 Raycast => query::raycast, Writes;
        81 RaycastMany => query::raycast_many, Writes;
        82 Shapecast => query::shapecast, Writes;
        83 Overlap => query::overlap, Writes;
        84 RaycastAll => query::raycast_all, Writes;
        85 ClosestPoint => query::closest_point, Writes;
        86 Contacts => query::contacts, Writes;

        90 Save => persist::save, Writes;
        91 Load => persist::load, Reads;
        92 LoadedExactly => persist::loaded_exactly, Reads;
        93 StartRecording => persist::start_recording, Writes;
        94 TakeRecording => persist::take_recording, Swaps;
        95 StopRecording => persist::stop_recording, Swaps;
        96 ReplayOpen => persist::open_replay, Reads;
        97 ReplayAdvance => persist::advance_replay, Writes;
        98 ReplayLastTick => persist::replay_last_tick, Reads;
        99 ReplayTruncated => persist::replay_truncated, Reads;
        100 ReplayVerified => persist::replay_verified, Reads;
        101 ParseSceneFile => persist::parse_scene_file, Reads;

        110 PendingChangesBytes => recovery::pending_changes_bytes, Reads;
        111 RecoveryFromScene => recovery::from_scene, Reads;
        112 RecoveryFromSave => recovery::from_save, Reads;
        113 RecoveryApply => recovery::apply, Writes;
        114 RecoveryApplyBytes => recovery::apply_bytes, Writes;
        115 RecoveryToKernel => recovery::to_kernel, Reads;

        120 FeedNew => feed::create, Writes;
        121 FeedTake => feed::take, Swaps;
        122 FeedWelcome => feed::welcome, Writes;
        123 MeshHashes => feed::mesh_hashes, Reads;
        124 RoomPredictorNew => feed::create_predictor, Reads;
        125 RoomRejoin => feed::rejoin, Writes;
        126 RoomPredict => feed::predict, Writes;
        127 RoomConfirm => feed::confirm, Writes;
        128 RoomProgress => feed::progress, Reads;
        129 RoomDrawPose => feed::draw_pose, Reads;
        130 RoomEase => feed::ease, Writes;
        131 RoomSetEasing => feed::set_easing, Swaps;
    }
}
