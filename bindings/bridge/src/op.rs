//! What a request may ask for. `bindings/ts/boundary/op.ts` has the same numbers.

macro_rules! ops {
    ($($(#[$only:meta])* $name:ident = $code:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Op {
            $($(#[$only])* $name,)*
        }

        impl Op {
            pub fn from_code(code: u32) -> Option<Self> {
                match code {
                    $($(#[$only])* $code => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

ops! {
    Hello = 0,
    Dispose = 1,

    OwnsGovernance = 10,
    DeriveParams = 11,
    StepCharacter = 12,
    CarryCharacter = 13,

    SnapshotDerive = 20,
    SnapshotWith = 21,
    SnapshotHash = 22,
    SnapshotToBytes = 23,
    SnapshotFromBytes = 24,
    SnapshotDebugLines = 25,

    PredictorNew = 30,
    PredictorState = 31,
    PredictorSetParams = 33,
    Predict = 34,
    Reconcile = 35,
    DrawPosition = 36,
    Ease = 37,
    SetEasing = 38,

    #[cfg(feature = "kernel")] ApplyChanges = 40,
    #[cfg(feature = "kernel")] BodyFingerprint = 41,
    #[cfg(feature = "kernel")] KernelNew = 42,
    #[cfg(feature = "kernel")] Fork = 43,
    #[cfg(feature = "kernel")] Prepare = 44,
    #[cfg(feature = "kernel")] Commit = 45,
    #[cfg(feature = "kernel")] Abort = 46,
    #[cfg(feature = "kernel")] Step = 47,
    #[cfg(feature = "kernel")] Enqueue = 48,
    #[cfg(feature = "kernel")] Collect = 49,
    #[cfg(feature = "kernel")] ThreadCount = 50,

    #[cfg(feature = "kernel")] Tick = 60,
    #[cfg(feature = "kernel")] PendingTick = 61,
    #[cfg(feature = "kernel")] Epoch = 62,
    #[cfg(feature = "kernel")] Timestep = 63,
    #[cfg(feature = "kernel")] Get = 64,
    #[cfg(feature = "kernel")] Scene = 65,
    #[cfg(feature = "kernel")] PendingChanges = 66,
    #[cfg(feature = "kernel")] StateHash = 67,
    #[cfg(feature = "kernel")] CollisionSnapshot = 68,
    #[cfg(feature = "kernel")] DebugLines = 69,
    #[cfg(feature = "kernel")] MemoryBytes = 70,
    #[cfg(feature = "kernel")] Config = 71,
    #[cfg(feature = "kernel")] OldestTick = 72,

    #[cfg(feature = "kernel")] Raycast = 80,
    #[cfg(feature = "kernel")] RaycastMany = 81,
    #[cfg(feature = "kernel")] Shapecast = 82,
    #[cfg(feature = "kernel")] Overlap = 83,

    #[cfg(feature = "kernel")] Save = 90,
    #[cfg(feature = "kernel")] Load = 91,
    #[cfg(feature = "kernel")] LoadedExactly = 92,
    #[cfg(feature = "kernel")] StartRecording = 93,
    #[cfg(feature = "kernel")] TakeRecording = 94,
    #[cfg(feature = "kernel")] StopRecording = 95,
    #[cfg(feature = "kernel")] ReplayOpen = 96,
    #[cfg(feature = "kernel")] ReplayAdvance = 97,
    #[cfg(feature = "kernel")] ReplayLastTick = 98,
    #[cfg(feature = "kernel")] ReplayTruncated = 99,
    #[cfg(feature = "kernel")] ReplayVerified = 100,
    #[cfg(feature = "kernel")] ParseSceneFile = 101,
}
