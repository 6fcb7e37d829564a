//! Untyped input in one flat form.

/// The first word of each value on a [`Tape`].
pub mod tag {
    /// `null`.
    pub const NULL: u8 = 0;
    /// `false`.
    pub const FALSE: u8 = 1;
    /// `true`.
    pub const TRUE: u8 = 2;
    /// Then the number.
    pub const NUMBER: u8 = 3;
    /// Then an index into the strings.
    pub const STRING: u8 = 4;
    /// Then a count, and that many values.
    pub const LIST: u8 = 5;
    /// Then a count, and that many pairs of an index into the strings and a value.
    pub const OBJECT: u8 = 6;
    /// A list of numbers alone: then a count, and that many bare numbers.
    pub const NUMBERS: u8 = 7;
    /// Something that no field takes: then the index of its description, such as "a function".
    pub const OTHER: u8 = 8;
}

/// A tree of values, flattened depth first. Any words are safe to read.
#[derive(Clone, Copy, Debug)]
pub struct Tape<'a> {
    /// Each value's [`tag`] and what follows it.
    pub words: &'a [f64],
    /// The strings and keys that the words point at.
    pub strings: &'a [&'a str],
}
