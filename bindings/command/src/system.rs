//! The functions of `src/bin/twinstep/system.rs`, over the imports that `bindings/ts/command/host.ts` provides.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

mod host {
    // An import that fails returns a negative number, and leaves its message as the host's text. It reads or writes no
    // more than the given length at an address, and only until it returns.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn text_length() -> usize;
        pub fn copy_text(to: *mut u8, length: usize);
        pub safe fn open(path: *const u8, length: usize, is_for_writing: bool) -> f64;
        pub fn read(descriptor: u32, to: *mut u8, length: usize) -> f64;
        pub safe fn write(descriptor: u32, from: *const u8, length: usize) -> f64;
        pub safe fn size(path: *const u8, length: usize) -> f64;
        pub safe fn is_folder(path: *const u8, length: usize) -> f64;
        pub safe fn canonicalize(path: *const u8, length: usize) -> f64;
        pub safe fn replace(path: *const u8, length: usize, from: *const u8, count: usize) -> f64;
        pub safe fn stderr_is_terminal() -> bool;
        pub safe fn uptime_seconds() -> f64;
        pub safe fn delegate(request: *const u8, length: usize);
    }
}

/// What an import returns when the reader of a pipe has left.
const BROKEN_PIPE: f64 = -2.0;

/// The command line at first, and later the last import's path or message.
pub fn host_text() -> String {
    let mut bytes = vec![0; host::text_length()];
    // SAFETY: the address and the length are those of one buffer.
    unsafe { host::copy_text(bytes.as_mut_ptr(), bytes.len()) };
    String::from_utf8_lossy(&bytes).into()
}

fn checked(result: f64) -> io::Result<u64> {
    match result {
        BROKEN_PIPE => Err(io::ErrorKind::BrokenPipe.into()),
        ..0.0 => Err(io::Error::other(host_text())),
        _ => Ok(result as u64),
    }
}

fn with_path(path: &Path, import: impl FnOnce(*const u8, usize) -> f64) -> io::Result<u64> {
    let bytes = path.as_os_str().as_encoded_bytes();
    checked(import(bytes.as_ptr(), bytes.len()))
}

/// One of the host's file descriptors. The command opens only a few, and they close with the process.
pub struct File(u32);

impl Read for File {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the address and the length are those of one buffer.
        checked(unsafe { host::read(self.0, to.as_mut_ptr(), to.len()) }).map(|count| count as usize)
    }
}

impl Write for File {
    fn write(&mut self, from: &[u8]) -> io::Result<usize> {
        checked(host::write(self.0, from.as_ptr(), from.len())).map(|count| count as usize)
    }

    /// Formats first, so that a line of JSON is one call to the host and not one for each token.
    fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        self.write_all(text.to_string().as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn stdin() -> File {
    File(0)
}

pub fn stdout() -> File {
    File(1)
}

pub fn stderr() -> File {
    File(2)
}

pub fn open(file: &Path) -> io::Result<File> {
    with_path(file, |path, length| host::open(path, length, false)).map(|descriptor| File(descriptor as u32))
}

pub fn create(file: &Path) -> io::Result<File> {
    with_path(file, |path, length| host::open(path, length, true)).map(|descriptor| File(descriptor as u32))
}

pub fn size(file: &Path) -> io::Result<u64> {
    with_path(file, |path, length| host::size(path, length))
}

pub fn is_folder(path: &Path) -> bool {
    with_path(path, |path, length| host::is_folder(path, length)).is_ok_and(|answer| answer == 1)
}

pub fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    with_path(path, |path, length| host::canonicalize(path, length)).map(|_| host_text().into())
}

pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    with_path(file, |path, length| host::replace(path, length, bytes.as_ptr(), bytes.len())).map(drop)
}

pub fn stderr_is_terminal() -> bool {
    host::stderr_is_terminal()
}

pub fn uptime() -> Duration {
    Duration::from_secs_f64(host::uptime_seconds())
}

pub fn print_usage(usage: &clap::Error) -> io::Result<()> {
    write!(if usage.use_stderr() { stderr() } else { stdout() }, "{}", usage.render())
}

/// The host carries the request out once the module has returned.
pub fn delegate(request: &serde_json::Value) -> io::Result<()> {
    let text = request.to_string();
    host::delegate(text.as_ptr(), text.len());
    Ok(())
}
