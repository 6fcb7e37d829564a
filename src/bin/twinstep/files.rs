//! Reading and writing the command's files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use twinstep::limits::MAX_FILE_BYTES;
use twinstep::{Kernel, LoadMode};

use crate::report::{Failure, InFile, Result};

/// The whole of a file, or of standard input for `-`.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    let too_large = || Failure::usage(file, format!("the file is over the limit of {MAX_FILE_BYTES} bytes"));
    let source: Box<dyn Read> = if file == "-" {
        Box::new(io::stdin())
    } else if fs::metadata(file).in_file(file)?.len() > MAX_FILE_BYTES as u64 {
        return Err(too_large());
    } else {
        Box::new(File::open(file).in_file(file)?)
    };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).in_file(file)?;
    if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Refuses, before any work is done, outputs that would replace the input or each other, or that have no folder.
pub fn check_outputs(input: &Path, outputs: &[&Option<PathBuf>]) -> Result<()> {
    let mut taken = Vec::from_iter(input.canonicalize());
    for output in outputs.iter().copied().flatten() {
        let folder = output.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
        let folder = folder.canonicalize().in_file(output)?;
        let place = output.canonicalize().unwrap_or_else(|_| folder.join(output.file_name().unwrap_or_default()));
        if output == "-" || place.is_dir() {
            return Err(Failure::usage(output, "an output needs the name of a file"));
        }
        if taken.contains(&place) {
            return Err(Failure::usage(output, "this file is also the input or another output; choose another name"));
        }
        taken.push(place);
    }
    Ok(())
}

/// Replaces a file whole or not at all. A link or a device is written through.
fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    if file.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(file, bytes).in_file(file);
    }
    let draft = file.with_added_extension(format!("{}.tmp", std::process::id()));
    let mut to = File::create_new(&draft).in_file(file)?;
    let written = to.write_all(bytes).and_then(|()| to.sync_all());
    drop(to);
    written.and_then(|()| fs::rename(&draft, file)).inspect_err(|_| drop(fs::remove_file(&draft))).in_file(file)
}

/// Where the last state goes.
#[derive(clap::Args)]
pub struct Outputs {
    /// Write the last state as a save
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Write the last state as a scene file
    #[arg(long, value_name = "FILE")]
    pub scene: Option<PathBuf>,
}

impl Outputs {
    pub fn write(&self, kernel: &Kernel) -> Result<()> {
        if let Some(file) = &self.save {
            write(file, &kernel.save().in_file(file)?)?;
        }
        if let Some(file) = &self.scene {
            let text = serde_json::to_string_pretty(&kernel.scene()).map_err(io::Error::from).in_file(file)?;
            write(file, (text + "\n").as_bytes())?;
        }
        Ok(())
    }
}

/// How to load a save, or the first state of a recording.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Mode {
    /// Exact for this simulation version, and otherwise from the scene
    Best,
    /// Bit for bit, or not at all
    Exact,
    /// From the scene alone: safe for files from strangers, but hashes cannot be verified
    Scene,
}

impl From<Mode> for LoadMode {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Best => Self::Best,
            Mode::Exact => Self::Exact,
            Mode::Scene => Self::Scene,
        }
    }
}
