//! Structs as fixed rows of numbers. They cross to and from JavaScript on every character step, which is so short that
//! reading a tape would be much of it.

use crate::base::Vec3;

/// A struct whose numbers, booleans and vectors are a row of [`WORDS`](Self::WORDS) numbers, in the order declared.
pub trait Packed {
    /// The length of the row.
    const WORDS: usize;
    /// Each packed field's path in JSON and its Rust type. TypeScript's end of the row is generated from it.
    #[cfg(test)]
    const LAYOUT: &[(&str, &str)];

    /// Appends the row.
    fn pack(&self, to: &mut Vec<f64>);

    /// Overwrites the packed fields. It panics if `row` is short.
    fn unpack(&mut self, row: &[f64]);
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

/// Declares a struct and its [`Packed`] row from one list of `field "path": Type`. The `unpacked` fields stay out of
/// the row.
macro_rules! packed {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident { $($(#[$doc:meta])* $field:ident $path:literal: $type:ident,)* }
        $(unpacked { $($unpacked:tt)* })?
    ) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
            $($($unpacked)*)?
        }

        impl $crate::wire::Packed for $name {
            const WORDS: usize = 0 $(+ <$type as $crate::wire::PackedField>::WORDS)*;
            #[cfg(test)]
            const LAYOUT: &[(&str, &str)] = &[$(($path, stringify!($type))),*];

            #[inline]
            fn pack(&self, to: &mut Vec<f64>) {
                let (mut row, mut at) = ([0.0; <$name as $crate::wire::Packed>::WORDS], 0);
                // A build for size inlines the indexing of a slice, but not that of an array.
                $($crate::wire::PackedField::write(self.$field, &mut row.as_mut_slice()[at..]);
                at += <$type as $crate::wire::PackedField>::WORDS;)*
                debug_assert_eq!(at, row.len());
                to.extend_from_slice(&row);
            }

            #[inline]
            fn unpack(&mut self, row: &[f64]) {
                // One length check here lets the compiler drop that of each field.
                let (row, mut at) = (&row[..<$name as $crate::wire::Packed>::WORDS], 0);
                $(self.$field = $crate::wire::PackedField::read(&row[at..]);
                at += <$type as $crate::wire::PackedField>::WORDS;)*
                debug_assert_eq!(at, row.len());
            }
        }
    };
}

pub(crate) use packed;
