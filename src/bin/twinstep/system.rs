//! What the command needs of the operating system. `bindings/command` has the same functions for Node.

use std::fs;
pub use std::fs::{File, canonicalize};
use std::io::{self, IsTerminal, Write};
pub use std::io::{stderr, stdin, stdout};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub fn open(file: &Path) -> io::Result<File> {
    File::open(file)
}

pub fn create(file: &Path) -> io::Result<File> {
    File::create(file)
}

pub fn size(file: &Path) -> io::Result<u64> {
    Ok(fs::metadata(file)?.len())
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Replaces a file whole or not at all. A link or a device is written through.
pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    if file.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(file, bytes);
    }
    let draft = file.with_added_extension(format!("{}.tmp", std::process::id()));
    let mut to = File::create_new(&draft)?;
    let written = to.write_all(bytes).and_then(|()| to.sync_all());
    drop(to);
    written.and_then(|()| fs::rename(&draft, file)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub fn stderr_is_terminal() -> bool {
    stderr().is_terminal()
}

/// A clock that never goes back.
pub fn uptime() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub fn print_usage(usage: &clap::Error) -> io::Result<()> {
    usage.print()
}

/// Hands a command to the npm package's JavaScript, which a native program does not have.
pub fn delegate(request: &serde_json::Value) -> io::Result<()> {
    let name = request["command"].as_str().unwrap_or_default();
    Err(io::Error::other(format!("`{name}` is in the npm package; run `npx twinstep {name}`")))
}
