//! Everything that the command prints, as text or as JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use twinstep::{Kernel, PhysicsError, TickOutput};

use crate::system;

pub enum Outcome {
    Done,
    Differs,
}

/// Why a file could not be used.
pub struct Failure {
    file: PathBuf,
    code: &'static str,
    path: String,
    message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn usage(file: &Path, message: impl Into<String>) -> Self {
        Self { file: file.into(), code: "invalid_argument", path: String::new(), message: message.into() }
    }
}

/// Names the file that an error is about.
pub trait InFile<T> {
    fn in_file(self, file: &Path) -> Result<T>;
}

impl<T> InFile<T> for twinstep::Result<T> {
    fn in_file(self, file: &Path) -> Result<T> {
        self.map_err(|error: PhysicsError| {
            // The library's name for its argument means nothing beside a file's name.
            let (path, message) = match error.path() {
                "bytes" => ("", error.detail().into()),
                path => (path, error.to_string()),
            };
            Failure { file: file.into(), code: error.code().as_str(), path: path.into(), message }
        })
    }
}

impl<T> InFile<T> for io::Result<T> {
    fn in_file(self, file: &Path) -> Result<T> {
        self.map_err(|error| Failure { code: "io", ..Failure::usage(file, error.to_string()) })
    }
}

#[derive(Clone, Copy)]
pub struct Report {
    pub json: bool,
}

impl Report {
    /// Prints one of the two forms. A reader that has left, such as `head`, is no failure: files are still written.
    pub fn print(self, text: &str, value: &Value) -> Result<()> {
        let printed =
            if self.json { writeln!(system::stdout(), "{value}") } else { writeln!(system::stdout(), "{text}") };
        match printed {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other.in_file("standard output".as_ref()),
        }
    }

    /// One line for a tick that was just committed.
    pub fn tick(self, kernel: &Kernel, output: &TickOutput) -> Result<()> {
        let hash = kernel.state_hash();
        if self.json {
            let mut value = json!(output);
            value["hash"] = hash.into();
            return self.print("", &value);
        }
        let mut text = format!("tick {}  {}  {} moved", output.tick, &hash[..16], output.moved.ids.len());
        for event in &output.events {
            text += &format!("; {} {} {}", event.kind.as_str(), event.a, event.b);
        }
        self.print(&text, &Value::Null)
    }

    pub fn failure(self, Failure { file, code, path, message }: &Failure) {
        let file = file.display().to_string();
        let value = json!({"error": {"file": file, "code": code, "path": path, "message": message}});
        if !self.json || self.print("", &value).is_err() {
            aside(&format!("error: {file}: {message}"));
        }
    }
}

/// Prints a line on standard error.
pub fn aside(line: &str) {
    // With nowhere left to complain, the exit code still tells.
    let _ = writeln!(system::stderr(), "{line}");
}

/// A value as text, with no quotes round a string.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// "1 tick", "2 ticks".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
