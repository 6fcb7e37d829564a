//! Plays a recording back, and checks each tick against it.

use std::ops::Range;

use super::block::BlockReader;
use super::bytes::{ByteReader, FileHeader, FileKind, HEADER_BYTES, corrupt, refused};
use super::frame::{Framing, kind};
use super::save::LoadMode;
use super::{frame, save};
use crate::base::{ErrorCode, PhysicsError, Result};
use crate::kernel::{Kernel, TickInput, TickOutput};

/// A recording, run again tick by tick.
///
/// ```
/// use twinstep::{Kernel, Replay, Scene, TickInput};
///
/// let mut room = Kernel::new(Scene::new())?;
/// room.start_recording()?;
/// room.step(&TickInput::default())?;
///
/// let mut replay = Replay::open(&room.stop_recording())?;
/// while replay.advance()?.is_some() {}
/// assert_eq!(replay.kernel().state_hash(), room.state_hash());
/// # Ok::<(), twinstep::PhysicsError>(())
/// ```
pub struct Replay {
    kernel: Kernel,
    blocks: BlockReader,
    stream: Vec<u8>,
    /// Where the payloads that are still to be played lie in the stream.
    records: std::vec::IntoIter<Range<usize>>,
    last_tick: u64,
    is_truncated: bool,
    is_verified: bool,
    input: TickInput,
    aborts: u64,
    recorded_hash: String,
}

enum RecordedTick<'a> {
    Commit { tick: u64, hash: [u8; blake3::OUT_LEN], input: &'a [u8] },
    Abort { tick: u64, input: &'a [u8] },
    Fault,
}

impl<'a> RecordedTick<'a> {
    fn read(payload: &'a [u8]) -> Result<Self> {
        let mut from = ByteReader(payload);
        let [kind] = from.array()?;
        if kind == kind::FAULT {
            return Ok(Self::Fault);
        }
        let tick = u64::from_le_bytes(from.array()?);
        match kind {
            kind::COMMIT => Ok(Self::Commit { tick, hash: from.array()?, input: from.0 }),
            kind::ABORT => Ok(Self::Abort { tick, input: from.0 }),
            _ => Err(corrupt("the recording holds a record of an unknown kind")),
        }
    }
}

impl Replay {
    /// Opens a recording at the state in which it was started. One that was cut off plays up to its last whole tick.
    /// One of another simulation version plays its inputs, but is not [verified](Self::is_verified).
    ///
    /// Like [`LoadMode::Exact`], this is not for bytes from strangers.
    ///
    /// # Errors
    /// `CorruptData` for damage anywhere in it; `Unsupported` for a later format.
    pub fn open(bytes: &[u8]) -> Result<Self> {
        Self::open_with(bytes, LoadMode::Best)
    }

    /// Opens a recording, and loads its first state in this mode. When that state is rebuilt cold, the same inputs
    /// lead to slightly different states, so the hashes are not checked: see [`is_verified`](Self::is_verified).
    pub fn open_with(bytes: &[u8], mode: LoadMode) -> Result<Self> {
        FileHeader::read(bytes, FileKind::Recording)?;
        let Framing::Whole { payload: first_state, end: mut at } = frame::read(bytes, HEADER_BYTES) else {
            return Err(corrupt("the recording is damaged or cut short before its first tick"));
        };
        let (mut records, mut last_tick) = (Vec::new(), None);
        while at < bytes.len() {
            match frame::read(bytes, at) {
                Framing::Whole { payload, end } => {
                    if let RecordedTick::Commit { tick, .. } = RecordedTick::read(&bytes[payload.clone()])? {
                        last_tick = Some(tick);
                    }
                    records.push(payload);
                    at = end;
                }
                Framing::Cut => break,
                Framing::Damaged if FileKind::of(&bytes[at..]) == Some(FileKind::Recording) => {
                    return Err(corrupt(format!("a second recording starts at byte {at}; give each its own file")));
                }
                Framing::Damaged => {
                    return Err(corrupt(format!(
                        "the recording is damaged; its first {at} bytes are whole and replay"
                    )));
                }
            }
        }
        let mut blocks = BlockReader::default();
        let kernel = save::read(&bytes[first_state], mode, &mut blocks)?;
        Ok(Self {
            blocks,
            stream: bytes[..at].to_vec(),
            records: records.into_iter(),
            last_tick: last_tick.unwrap_or(kernel.tick()),
            is_truncated: at < bytes.len(),
            is_verified: kernel.loaded_exactly(),
            input: TickInput::default(),
            aborts: 0,
            recorded_hash: kernel.state_hash(),
            kernel,
        })
    }

    /// Runs the next committed tick, after any aborted ones before it. `None` is the end.
    ///
    /// # Errors
    /// `CorruptData` at the path `stateHash` when the tick leads to another state than the recorded one. The kernel is
    /// then at that tick, to be looked at, and the replay may go on.
    pub fn advance(&mut self) -> Result<Option<TickOutput>> {
        for place in self.records.by_ref() {
            let mut prepare = |tick: u64, block| {
                let prepared =
                    self.blocks.read(block).and_then(|input| Ok((self.kernel.prepare(tick, &input)?, input)));
                prepared.map_err(|cause| refused(cause).within(&format!("ticks[{tick}]")))
            };
            match RecordedTick::read(&self.stream[place])? {
                RecordedTick::Commit { tick, hash, input } => {
                    let (output, input) = prepare(tick, input)?;
                    self.kernel.commit()?;
                    self.input = input;
                    self.recorded_hash = blake3::Hash::from_bytes(hash).to_hex().as_str().into();
                    return self.verify().map(|()| Some(output));
                }
                RecordedTick::Abort { tick, input } => {
                    prepare(tick, input)?;
                    self.kernel.abort();
                }
                RecordedTick::Fault => self.kernel.go_cold(),
            }
            self.aborts += 1;
        }
        Ok(None)
    }

    fn verify(&self) -> Result<()> {
        let (tick, recorded) = (self.kernel.tick(), &self.recorded_hash);
        match self.is_verified.then(|| self.kernel.state_hash()) {
            Some(found) if found != *recorded => {
                let detail = format!("tick {tick} replays to {found}, but was recorded as {recorded}");
                Err(PhysicsError::new(ErrorCode::CorruptData, "stateHash", detail))
            }
            _ => Ok(()),
        }
    }

    /// The room, as of the last tick that was played. [`Kernel::fork`] it to go on from there.
    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    /// The input of the last tick that was played; empty before the first.
    pub fn input(&self) -> &TickInput {
        &self.input
    }

    /// How many aborted ticks have been played.
    pub fn aborts(&self) -> u64 {
        self.aborts
    }

    /// The state hash that was recorded for the kernel's tick.
    pub fn recorded_hash(&self) -> &str {
        &self.recorded_hash
    }

    /// The last committed tick that the recording holds whole.
    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// Whether the bytes end in the middle of a record, as a crash may leave them.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// Whether [`advance`](Self::advance) checks each tick's hash. It cannot if the recording is of another
    /// simulation version, or was opened with [`LoadMode::Scene`].
    pub fn is_verified(&self) -> bool {
        self.is_verified
    }
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Replay(tick {} of {})", self.kernel.tick(), self.last_tick)
    }
}
