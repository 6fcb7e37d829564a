//! Between C's structs and Rust's. Values are not judged here: the core does that, so every language gets one answer.

use std::ffi::c_char;

use serde::de::Error;

use super::arena::Arena;
use super::field::{TWINSTEP_KEEP, TWINSTEP_RESET, TWINSTEP_SET, twinstep_field};
use super::pointers::{Limit, Prefixed, each_prefixed, name, read_prefixed};
use crate::{Field, PhysicsError, Result};

/// From C to Rust. Errors have paths from the value.
pub(super) trait Lift<R> {
    unsafe fn lift(self) -> Result<R>;
}

/// From Rust to C, with `arena` keeping what the value points to.
pub(super) trait Lower<R>: Sized {
    fn lower(value: &R, arena: &mut Arena) -> Result<Self>;
}

/// A patch, read as the whole of a value: fields that it does not set have their defaults.
pub(super) trait Whole {
    type Value;
    fn whole(self) -> Result<Self::Value>;
}

/// Lifts an argument or a field called `path`.
pub(super) unsafe fn lift<R>(value: impl Lift<R>, path: &str) -> Result<R> {
    unsafe { value.lift() }.map_err(|e| e.within(path))
}

/// Lifts an argument that may be null.
pub(super) unsafe fn lift_optional<C, R>(pointer: *const C, path: &str) -> Result<Option<R>>
where
    *const C: Lift<R>,
{
    (!pointer.is_null()).then(|| unsafe { lift(pointer, path) }).transpose()
}

pub(super) unsafe fn lift_each<C: Prefixed + Lift<R>, R>(
    first: *const C,
    count: usize,
    limit: Limit,
    path: &str,
) -> Result<Vec<R>> {
    unsafe { each_prefixed(first, count, limit, path, |item| item.lift()) }
}

/// The value that a patch sets, if it sets one.
pub(super) fn given<T>(field: Field<T>) -> Option<T> {
    if let Field::Set(value) = field { Some(value) } else { None }
}

pub(super) fn required<T>(field: Field<T>, key: &'static str) -> Result<T> {
    given(field).ok_or_else(|| PhysicsError::missing_field(key))
}

/// Refuses the first field that is present but not allowed, as the JSON reader does.
pub(super) fn only(allowed: &'static [&'static str], present: &[(&str, bool)]) -> Result<()> {
    let stray = present.iter().find(|(name, present)| *present && !allowed.contains(name));
    stray.map_or(Ok(()), |(name, _)| Err(PhysicsError::unknown_field(name, allowed)))
}

/// Paths use TypeScript's names.
#[cold]
pub(super) fn within_field(error: PhysicsError, field: &str) -> PhysicsError {
    let mut words = field.split('_');
    let mut key = words.next().unwrap_or_default().to_owned();
    for (initial, rest) in words.filter_map(|word| word.split_at_checked(1)) {
        key += &(initial.to_uppercase() + rest);
    }
    error.within(if key == "jointType" { "type" } else { &key })
}

#[cold]
pub(super) fn unknown_choice(value: u32, names: &[(&str, u32)]) -> PhysicsError {
    let names: Vec<_> = names.iter().map(|(name, value)| format!("{name} ({value})")).collect();
    PhysicsError::custom(format_args!("unknown value {value}; expected one of: {}", names.join(", ")))
}

impl<C: Lift<R>, R> Lift<Field<R>> for twinstep_field<C> {
    unsafe fn lift(self) -> Result<Field<R>> {
        const OPS: [(&str, u32); 3] =
            [("TWINSTEP_KEEP", TWINSTEP_KEEP), ("TWINSTEP_SET", TWINSTEP_SET), ("TWINSTEP_RESET", TWINSTEP_RESET)];
        match self.op {
            TWINSTEP_KEEP => Ok(Field::Keep),
            TWINSTEP_RESET => Ok(Field::Reset),
            TWINSTEP_SET => unsafe { self.value.lift() }.map(Field::Set),
            op => Err(unknown_choice(op, &OPS).within("op")),
        }
    }
}

impl<C: Lower<R> + Default, R> Lower<Field<R>> for twinstep_field<C> {
    fn lower(field: &Field<R>, arena: &mut Arena) -> Result<Self> {
        Ok(match field {
            Field::Keep => Self::default(),
            Field::Reset => Self { op: TWINSTEP_RESET, value: C::default() },
            Field::Set(value) => Some(C::lower(value, arena)?).into(),
        })
    }
}

impl<C: Lift<R>, R> Lift<Option<R>> for twinstep_field<C> {
    unsafe fn lift(self) -> Result<Option<R>> {
        unsafe { Lift::<Field<R>>::lift(self) }.map(given)
    }
}

impl<C: Lower<R> + Default, R> Lower<Option<R>> for twinstep_field<C> {
    fn lower(value: &Option<R>, arena: &mut Arena) -> Result<Self> {
        value.as_ref().map(|value| C::lower(value, arena)).transpose().map(Self::from)
    }
}

impl<C: Prefixed + Lift<R>, R> Lift<R> for *const C {
    unsafe fn lift(self) -> Result<R> {
        unsafe { read_prefixed(self)?.lift() }
    }
}

impl<C: Prefixed + Lower<R> + 'static, R> Lower<R> for *const C {
    fn lower(value: &R, arena: &mut Arena) -> Result<Self> {
        let lowered = C::lower(value, arena)?;
        Ok(arena.prefixed_list(vec![lowered]).items.cast())
    }
}

impl Lift<String> for *const c_char {
    unsafe fn lift(self) -> Result<String> {
        unsafe { name(self, "") }.map(String::from)
    }
}

/// Converts a type that holds no pointer, both ways.
macro_rules! plain {
    ($c:ty, $rust:ty, $up:expr, $down:expr) => {
        impl $crate::ffi::convert::Lift<$rust> for $c {
            unsafe fn lift(self) -> $crate::Result<$rust> {
                let up: fn($c) -> $rust = $up;
                Ok(up(self))
            }
        }

        impl $crate::ffi::convert::Lower<$rust> for $c {
            fn lower(value: &$rust, _: &mut $crate::ffi::arena::Arena) -> $crate::Result<Self> {
                let down: fn(&$rust) -> $c = $down;
                Ok(down(value))
            }
        }
    };
}

/// Converts a size-prefixed struct to and from the Rust one with the same fields. With `=> Whole`, the Rust one is a
/// patch, and the fields in brackets are those that `Whole::new` takes.
macro_rules! mirror {
    ($c:ident, $rust:ident { $($field:ident),* $(,)? }) => {
        impl $crate::ffi::convert::Lift<$rust> for $c {
            unsafe fn lift(self) -> $crate::Result<$rust> {
                let mut value = $rust::default();
                $(value.$field = unsafe { $crate::ffi::convert::Lift::lift(self.$field) }
                    .map_err(|e| $crate::ffi::convert::within_field(e, stringify!($field)))?;)*
                Ok(value)
            }
        }

        impl $crate::ffi::convert::Lower<$rust> for $c {
            fn lower(value: &$rust, arena: &mut $crate::ffi::arena::Arena) -> $crate::Result<Self> {
                // If the compiler asks for `..` here, the Rust struct has a field that the C one lacks. Append it there.
                let $rust { $($field),* } = value;
                Ok(Self {
                    struct_size: 0,
                    $($field: $crate::ffi::convert::Lower::lower($field, arena)
                        .map_err(|e| $crate::ffi::convert::within_field(e, stringify!($field)))?,)*
                })
            }
        }
    };
    ($c:ident, $patch:ident => $whole:ident [$($required:ident $key:literal),*] { $($field:ident),* $(,)? }) => {
        $crate::ffi::convert::mirror!($c, $patch { $($required,)* $($field),* });

        impl $crate::ffi::convert::Whole for $patch {
            type Value = $whole;

            fn whole(self) -> $crate::Result<$whole> {
                let mut value = $whole::new($($crate::ffi::convert::required(self.$required, $key)?),*);
                $(if let $crate::Field::Set(given) = self.$field {
                    value.$field = given.into();
                })*
                Ok(value)
            }
        }
    };
}

pub(super) use {mirror, plain};
