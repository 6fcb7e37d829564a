//! Writes a kernel's ticks as a stream.

use std::any::Any;

use super::block::BlockWriter;
use super::bytes::{FileHeader, FileKind};
use super::frame::{Link, kind};
use super::{frame, save};
use crate::base::{PhysicsError, Result};
use crate::kernel::{Journal, Kernel, TickInput};

struct Recorder {
    blocks: BlockWriter,
    link: Link,
    /// Whole frames that the host has not yet taken.
    untaken: Vec<u8>,
    pending: Option<(u64, TickInput)>,
}

impl Recorder {
    fn append(&mut self, payload: &[u8]) {
        frame::write(payload, &mut self.link, &mut self.untaken);
    }

    fn end_tick(&mut self, kind: u8, hash: &[u8]) {
        let Some((tick, input)) = self.pending.take() else { return };
        let mut payload = [&[kind][..], &tick.to_le_bytes(), hash].concat();
        self.blocks.write(input, &mut payload);
        self.append(&payload);
    }
}

impl Journal for Recorder {
    fn prepared(&mut self, tick: u64, input: &TickInput) {
        self.pending = Some((tick, input.clone()));
    }

    fn committed(&mut self, state_hash: &str) {
        let hash = blake3::Hash::from_hex(state_hash).expect("a state hash is blake3 in hex");
        self.end_tick(kind::COMMIT, hash.as_bytes());
    }

    fn aborted(&mut self, _: bool) {
        self.end_tick(kind::ABORT, &[]);
    }

    fn went_cold(&mut self) {
        self.pending = None;
        self.append(&[kind::FAULT]);
    }
}

impl Kernel {
    /// Starts a recording for a [`Replay`](super::Replay): a save, and then each tick's input and hash, and each
    /// abort. It grows in memory until it is [taken](Self::take_recording).
    ///
    /// # Errors
    /// Those of [`save`](Self::save), and `InvalidArgument` if the kernel is recording already.
    pub fn start_recording(&mut self) -> Result<()> {
        if self.recorder().is_some() {
            return Err(PhysicsError::invalid("", "the kernel is recording already; stop that recording first"));
        }
        let mut blocks = BlockWriter::default();
        let first_state = save::write(self, &mut blocks)?;
        let header = FileHeader::write(FileKind::Recording);
        let mut recorder =
            Recorder { blocks, link: std::array::from_fn(|i| header[i]), untaken: header, pending: None };
        recorder.append(&first_state);
        self.journals_mut().push(Box::new(recorder));
        Ok(())
    }

    /// The recording's bytes since the last call, to append to a file; none if the kernel is not recording. After
    /// each call, the file is a whole recording.
    #[must_use = "these bytes are given only once"]
    pub fn take_recording(&mut self) -> Vec<u8> {
        self.recorder().map_or_else(Vec::new, |recorder| std::mem::take(&mut recorder.untaken))
    }

    /// Ends the recording, and gives the bytes that were not yet taken. A pending tick is left out.
    pub fn stop_recording(&mut self) -> Vec<u8> {
        let rest = self.take_recording();
        self.journals_mut().retain(|journal| !(&**journal as &dyn Any).is::<Recorder>());
        rest
    }

    fn recorder(&mut self) -> Option<&mut Recorder> {
        self.journals_mut().iter_mut().find_map(|journal| (&mut **journal as &mut dyn Any).downcast_mut())
    }
}
