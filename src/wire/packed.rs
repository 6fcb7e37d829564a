//! Structs as fixed rows of numbers. They cross to and from JavaScript on every character step, which is so short that
//! reading a tape would be much of it.

use crate::base::Vec3;

/// A struct as a row of numbers: its plain fields in the order declared, a word with a bit for each optional field that
/// is present, and then those.
pub trait Packed {
    /// Each plain field's path in JSON and its Rust type. TypeScript's end of the row is generated from it.
    #[cfg(test)]
    const LAYOUT: &[(&str, &str)];
    /// The same for the optional fields.
    #[cfg(test)]
    const OPTIONAL: &[(&str, &str)];

    /// Appends the row.
    fn pack(&self, to: &mut Vec<f64>);

    /// Overwrites the packed fields, and moves `words` past the row. `None` if they end before it does.
    fn unpack(&mut self, words: &mut &[f64]) -> Option<()>;
}

/// A type that a packed field may have.
pub(crate) trait PackedField {
    const WORDS: usize;

    fn write(self, to: &mut [f64]);

    fn read(from: &[f64]) -> Self;
}

impl PackedField for f64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn write(self, to: &mut [f64]) {
        to[0] = self;
    }

    #[inline(always)]
    fn read(from: &[f64]) -> Self {
        from[0]
    }
}

impl PackedField for bool {
    const WORDS: usize = 1;

    #[inline(always)]
    fn write(self, to: &mut [f64]) {
        to[0] = u8::from(self).into();
    }

    #[inline(always)]
    fn read(from: &[f64]) -> Self {
        from[0] != 0.0
    }
}

impl PackedField for Vec3 {
    const WORDS: usize = 3;

    #[inline(always)]
    fn write(self, to: &mut [f64]) {
        (to[0], to[1], to[2]) = (self.x, self.y, self.z);
    }

    #[inline(always)]
    fn read(from: &[f64]) -> Self {
        Self { x: from[0], y: from[1], z: from[2] }
    }
}

/// Appends an optional field if it is present, and sets its bit in the word at `mask`.
#[inline(never)]
pub(crate) fn pack_optional<T: PackedField>(value: Option<T>, bit: u32, mask: usize, to: &mut Vec<f64>) {
    if let Some(value) = value {
        let at = to.len();
        to[mask] += f64::from(1 << bit);
        to.resize(at + T::WORDS, 0.0);
        value.write(&mut to[at..]);
    }
}

/// Reads the optional field that the lowest bit of `mask` is about, and shifts that out.
#[inline]
pub(crate) fn unpack_optional<T: PackedField>(field: &mut Option<T>, mask: &mut u32, from: &mut &[f64]) -> Option<()> {
    *field = if *mask & 1 == 1 { Some(T::read(from.split_off(..T::WORDS)?)) } else { None };
    *mask >>= 1;
    Some(())
}

/// Declares a struct and its [`Packed`] row from lists of `field "path": Type`. The `unpacked` fields stay out of the row.
macro_rules! packed {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident { $($(#[$doc:meta])* $field:ident $path:literal: $type:ident,)* }
        optional { $($(#[$o_doc:meta])* $o:ident $o_path:literal: $o_type:ident,)* }
        $(unpacked { $($unpacked:tt)* })?
    ) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
            $($(#[$o_doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $o: Option<$o_type>,)*
            $($($unpacked)*)?
        }

        const _: () = {
            use $crate::wire::{Packed, PackedField, pack_optional, unpack_optional};

            /// The plain fields, and the word of bits.
            const WORDS: usize = 1 $(+ <$type as PackedField>::WORDS)*;

            impl Packed for $name {
                #[cfg(test)]
                const LAYOUT: &[(&str, &str)] = &[$(($path, stringify!($type))),*];
                #[cfg(test)]
                const OPTIONAL: &[(&str, &str)] = &[$(($o_path, stringify!($o_type))),*];

                #[inline]
                fn pack(&self, to: &mut Vec<f64>) {
                    let (mut row, mut at) = ([0.0; WORDS], 0);
                    // A build for size inlines the indexing of a slice, but not that of an array.
                    $(PackedField::write(self.$field, &mut row.as_mut_slice()[at..]);
                    at += <$type as PackedField>::WORDS;)*
                    let (mask, mut bits) = (to.len() + at, 0..);
                    to.extend_from_slice(&row);
                    $(pack_optional(self.$o, bits.next().unwrap_or(0), mask, to);)*
                }

                #[inline]
                fn unpack(&mut self, words: &mut &[f64]) -> Option<()> {
                    // One length check here lets the compiler drop that of each field.
                    let (row, mut at) = (words.split_off(..WORDS)?, 0);
                    $(self.$field = PackedField::read(&row[at..]);
                    at += <$type as PackedField>::WORDS;)*
                    let mut mask = row[at] as u32;
                    if mask == 0 {
                        $(self.$o = None;)*
                        return Some(());
                    }
                    $(unpack_optional(&mut self.$o, &mut mask, words)?;)*
                    Some(())
                }
            }
        };
    };
}

pub(crate) use packed;
