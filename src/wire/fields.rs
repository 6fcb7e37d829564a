//! Reads an object into a struct in place. Serde's derived readers take more code, and these are the ones that a
//! browser downloads.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use crate::base::Result;

/// The most fields of one struct, which is the width of the mask of those seen.
pub const MAX_FIELDS: usize = u64::BITS as usize;

/// A struct of at most [`MAX_FIELDS`] fields, which refuses unknown ones.
pub trait Fields: Sized {
    /// What an error calls it.
    const EXPECTED: &str;
    /// The required ones come first.
    const NAMES: &[&str];
    /// How many are required.
    const REQUIRED: usize;

    /// What is left where an object gives nothing.
    fn blank() -> Self;

    /// Reads the field that has this index in `NAMES`.
    fn read<'de, A: MapAccess<'de>>(&mut self, index: usize, from: &mut A) -> Result<(), A::Error>;
}

/// Implements `Deserialize` from a list of `field "name"`, each read by [`plain`] or `by` another function.
#[doc(hidden)]
#[macro_export]
macro_rules! read_fields {
    (
        $name:ident: $expected:literal = $blank:expr;
        required { $($r:ident $r_key:literal ,)* }
        optional { $($($o:ident).+ $o_key:literal $(by $reader:path)?,)* }
    ) => {
        const _: () = assert!(
            <$name as $crate::internal::wire::fields::Fields>::NAMES.len() <= $crate::internal::wire::fields::MAX_FIELDS,
            "the reader has one bit for each field"
        );

        impl $crate::internal::wire::fields::Fields for $name {
            const EXPECTED: &str = $expected;
            const NAMES: &[&str] = &[$($r_key,)* $($o_key,)*];
            const REQUIRED: usize = <[&str]>::len(&[$($r_key),*]);

            fn blank() -> Self {
                $blank
            }

            fn read<'de, A: serde::de::MapAccess<'de>>(&mut self, index: usize, from: &mut A) -> Result<(), A::Error> {
                let mut indices = 0..;
                $(if indices.next() == Some(index) {
                    return $crate::internal::wire::fields::plain(&mut self.$r, from);
                })*
                $(if indices.next() == Some(index) {
                    return $crate::read_fields!(@reader $($reader)?)(&mut self.$($o).+, from);
                })*
                Ok(())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let names = <Self as $crate::internal::wire::fields::Fields>::NAMES;
                from.deserialize_struct(stringify!($name), names, $crate::internal::wire::fields::ObjectVisitor(Default::default()))
            }
        }
    };
    (@reader) => { $crate::internal::wire::fields::plain };
    (@reader $reader:path) => { $reader };
}

/// Reads a field as its type does.
#[inline(never)]
pub fn plain<'de, T: Deserialize<'de>, A: MapAccess<'de>>(field: &mut T, from: &mut A) -> Result<(), A::Error> {
    from.next_value().map(|value| *field = value)
}

/// Takes `null` for the default, which the field already holds.
#[inline(never)]
pub fn nullable<'de, T: Deserialize<'de>, A: MapAccess<'de>>(field: &mut T, from: &mut A) -> Result<(), A::Error> {
    if let Some(value) = from.next_value()? {
        *field = value;
    }
    Ok(())
}

/// Reads any [`Fields`].
pub struct ObjectVisitor<T>(pub PhantomData<T>);

impl<'de, T: Fields> Visitor<'de> for ObjectVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    #[inline(never)]
    fn visit_map<A: MapAccess<'de>>(self, mut from: A) -> Result<T, A::Error> {
        let (mut value, mut keys) = (T::blank(), Keys { names: T::NAMES, required: T::REQUIRED, seen: 0 });
        while let Some(index) = keys.next(&mut from)? {
            value.read(index, &mut from)?;
        }
        Ok(value)
    }
}

/// The names of one object, and which of them it has given.
struct Keys {
    names: &'static [&'static str],
    required: usize,
    seen: u64,
}

impl Keys {
    /// The index of the next field, until the object ends with all that it needs.
    #[inline(never)]
    fn next<'de, A: MapAccess<'de>>(&mut self, from: &mut A) -> Result<Option<usize>, A::Error> {
        let index = from.next_key_seed(&mut *self)?;
        let absent = self.seen.trailing_ones() as usize;
        if index.is_none() && absent < self.required {
            Err(Error::missing_field(self.names[absent]))
        } else {
            Ok(index)
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Keys {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for &mut Keys {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        let index = self.names.iter().position(|known| *known == name);
        let index = index.ok_or_else(|| E::unknown_field(name, self.names))?;
        if self.seen & 1 << index != 0 {
            return Err(E::duplicate_field(self.names[index]));
        }
        self.seen |= 1 << index;
        Ok(index)
    }
}

/// Reads `null` as the field's default, for hosts that write it for "nothing".
pub(crate) fn null_as_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    from: D,
) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}
