//! A value that may be absent.

/// What a field says: `TWINSTEP_KEEP`, `TWINSTEP_SET` or `TWINSTEP_RESET`.
pub type twinstep_op = u32;

/// The field is absent: a patch leaves it as it is, and anything else takes the default.
pub const TWINSTEP_KEEP: u32 = 0;

/// The field has its `value`. A patch merges a component, and replaces anything else whole.
pub const TWINSTEP_SET: u32 = 1;

/// The field goes back to its default, or the component is removed.
pub const TWINSTEP_RESET: u32 = 2;

// A value that counts only when `op` is `TWINSTEP_SET`. The header has one struct for each `T`, named in cbindgen.toml.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_field<T> {
    pub op: twinstep_op,
    pub value: T,
}

impl<T: Default> From<Option<T>> for twinstep_field<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::default, |value| Self { op: TWINSTEP_SET, value })
    }
}
