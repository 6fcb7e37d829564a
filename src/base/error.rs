//! The one error type of the library.

use std::fmt;

/// The result of anything that can be refused.
pub type Result<T, E = PhysicsError> = std::result::Result<T, E>;

/// What kind of failure a [`PhysicsError`] is. Codes are permanent; later releases may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// A value has the wrong type, is out of range, or contradicts another.
    InvalidArgument,
    /// There is more of something than a budget or a limit allows.
    BudgetExceeded,
    /// A force, torque, impulse or launch is past its ceiling.
    MagnitudeExceeded,
    /// The request is well formed, but this release does not do it.
    Unsupported,
    /// A call does not fit the prepare, commit, abort sequence.
    TickOrder,
    /// A query asked for a tick that the history does not hold.
    TickNotRetained,
    /// The config names a backend that is not installed.
    UnknownBackend,
    /// The backend produced something impossible. The tick was aborted.
    BackendOutputInvalid,
    /// Stored bytes are damaged or cut short.
    CorruptData,
    /// The object was already released.
    Disposed,
    /// A fault inside the library. The tick was aborted, and the committed state is whole.
    Internal,
}

impl ErrorCode {
    /// The code as TypeScript and the command line spell it, such as `invalid_argument`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::InvalidArgument => "invalid_argument",
            Self::BudgetExceeded => "budget_exceeded",
            Self::MagnitudeExceeded => "magnitude_exceeded",
            Self::Unsupported => "unsupported",
            Self::TickOrder => "tick_order",
            Self::TickNotRetained => "tick_not_retained",
            Self::UnknownBackend => "unknown_backend",
            Self::BackendOutputInvalid => "backend_output_invalid",
            Self::CorruptData => "corrupt_data",
            Self::Disposed => "disposed",
            Self::Internal => "internal",
        }
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A refusal. It displays as `path: cause`, the same text that C and TypeScript get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhysicsError(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    code: ErrorCode,
    path: String,
    detail: String,
}

impl PhysicsError {
    /// An error about the field at `path`, which may be empty.
    #[cold]
    pub fn new(code: ErrorCode, path: impl Into<String>, detail: impl Into<String>) -> Self {
        Self(Box::new(Parts { code, path: path.into(), detail: detail.into() }))
    }

    /// The kind of failure.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// The field at fault, such as `commands[3].impulse`; empty when no one field is.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The cause without the path: the value, and the limit that it broke.
    pub fn detail(&self) -> &str {
        &self.0.detail
    }

    /// The same error, seen from the value that holds it in the field `parent`.
    #[doc(hidden)]
    #[cold]
    #[must_use]
    pub fn within(mut self, parent: &str) -> Self {
        let path = &mut self.0.path;
        if !(path.is_empty() || parent.is_empty() || path.starts_with('[')) {
            path.insert(0, '.');
        }
        path.insert_str(0, parent);
        self
    }

    /// The same error, seen from the value that holds it at `list[index]`.
    #[doc(hidden)]
    #[cold]
    #[must_use]
    pub fn within_item(self, list: &str, index: usize) -> Self {
        self.within(&format!("{list}[{index}]"))
    }

    /// The same error, naming the entity that went past the limit.
    #[cold]
    pub(crate) fn caused_by(mut self, entity: &dyn fmt::Display) -> Self {
        self.0.detail = format!("{}; entity {entity} does not fit", self.0.detail);
        self
    }

    #[cold]
    pub(crate) fn invalid(path: &str, detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidArgument, path, detail)
    }

    #[cold]
    pub(crate) fn missing(field: &str) -> Self {
        Self::invalid(field, "this field is required")
    }
}

impl fmt::Display for PhysicsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.path.is_empty() {
            write!(f, "{}: ", self.0.path)?;
        }
        f.write_str(&self.0.detail)
    }
}

impl std::error::Error for PhysicsError {}
