//! Reading and writing the command's files.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use twinstep::limits::MAX_FILE_BYTES;
use twinstep::{Kernel, LoadMode};

use super::report::{Failure, InFile, Result};
use crate::system;

/// The whole of a file, or of standard input for `-`.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    let too_large = || Failure::usage(file, format!("the file is over the limit of {MAX_FILE_BYTES} bytes"));
    let source: Box<dyn Read> = if file == "-" {
        Box::new(system::stdin())
    } else if system::size(file).in_file(file)? > MAX_FILE_BYTES as u64 {
        return Err(too_large());
    } else {
        Box::new(system::open(file).in_file(file)?)
    };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).in_file(file)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    if is_gltf(file, &bytes) {
        return Err(Failure::usage(
            file,
            "this is a glTF file; `npx twinstep import FILE --scene OUT` writes its scene",
        ));
    }
    Ok(bytes)
}

/// Every glTF file in JSON has an `asset`, but so may a scene file, as an id.
fn is_gltf(file: &Path, bytes: &[u8]) -> bool {
    let is_named_so = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gltf"));
    bytes.starts_with(b"glTF") || (is_named_so && bytes.windows(7).any(|word| word == br#""asset""#))
}

/// Refuses, before any work is done, outputs that would replace the input or each other, or that have no folder.
pub fn check_outputs(input: &Path, outputs: &[&Option<PathBuf>]) -> Result<()> {
    let mut taken = Vec::from_iter(system::canonicalize(input));
    for output in outputs.iter().copied().flatten() {
        let folder = output.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
        let folder = system::canonicalize(folder).in_file(output)?;
        let place =
            system::canonicalize(output).unwrap_or_else(|_| folder.join(output.file_name().unwrap_or_default()));
        if output == "-" || system::is_folder(&place) {
            return Err(Failure::usage(output, "an output needs the name of a file"));
        }
        if taken.contains(&place) {
            return Err(Failure::usage(output, "this file is also the input or another output; choose another name"));
        }
        taken.push(place);
    }
    Ok(())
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
            system::replace(file, &kernel.save().in_file(file)?).in_file(file)?;
        }
        if let Some(file) = &self.scene {
            let text = serde_json::to_string_pretty(&kernel.scene()).map_err(io::Error::from).in_file(file)?;
            system::replace(file, (text + "\n").as_bytes()).in_file(file)?;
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
