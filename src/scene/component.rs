//! One field list for each component, from which its struct, patch, merge, diff, serde and hash all come.

use serde::de::{Error, MapAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::{PhysicsError, Result};

/// What a patch does to one field. In JSON: absent, `null`, or the value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Field<T> {
    /// Leaves it as it is.
    #[default]
    Keep,
    /// Restores its default, or removes the component.
    Reset,
    /// Replaces it, or merges into the component.
    Set(T),
}

impl<T> Field<T> {
    pub(crate) fn is_keep(&self) -> bool {
        matches!(self, Self::Keep)
    }
}

impl<T: Clone + PartialEq> Field<T> {
    /// The value that a field holding `current` has after this patch; `None` is absent, or the default.
    pub(crate) fn over(&self, current: Option<&T>) -> Option<T> {
        match self {
            Self::Keep => current.cloned(),
            Self::Reset => None,
            Self::Set(value) => Some(value.clone()),
        }
    }

    /// Patches a field that has a default. Each type shares one copy of this, which keeps a browser's download small.
    #[inline(never)]
    pub(crate) fn write(&self, field: &mut T, default: &T) {
        match self {
            Self::Keep => {}
            Self::Reset => field.clone_from(default),
            Self::Set(value) => field.clone_from(value),
        }
    }

    /// The same for a field that may be absent.
    #[inline(never)]
    pub(crate) fn write_optional(&self, field: &mut Option<T>) {
        if !self.is_keep() {
            *field = self.over(None);
        }
    }

    /// The patch from `old` to `new`.
    pub(crate) fn between(old: Option<&T>, new: Option<&T>) -> Self {
        if old == new { Self::Keep } else { new.cloned().into() }
    }
}

impl<T> From<Option<T>> for Field<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Reset, Self::Set)
    }
}

impl<T: Serialize> Serialize for Field<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Set(value) => to.serialize_some(value),
            Self::Keep | Self::Reset => to.serialize_none(),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Field<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Option::deserialize(from).map(Self::from)
    }
}

/// A part of an entity that patches merge into, field by field.
pub(crate) trait Component: Sized + Clone + PartialEq {
    type Patch: From<Self>;

    /// The component after `patch`, or the name of a required field that it would lack.
    fn merge(current: Option<&Self>, patch: &Self::Patch) -> Result<Self, &'static str>;

    /// The smallest patch that turns `self` into `new`.
    fn diff(&self, new: &Self) -> Self::Patch;

    /// Applies a patch to the entity's field called `name`.
    fn patched(current: Option<&Self>, patch: &Field<Self::Patch>, name: &str) -> Result<Option<Self>> {
        match patch {
            Field::Keep => Ok(current.cloned()),
            Field::Reset => Ok(None),
            Field::Set(patch) => match Self::merge(current, patch) {
                Ok(merged) => Ok(Some(merged)),
                Err(missing) => Err(PhysicsError::missing(missing).within(name)),
            },
        }
    }

    fn between(old: Option<&Self>, new: Option<&Self>) -> Field<Self::Patch> {
        match (old, new) {
            _ if old == new => Field::Keep,
            (Some(old), Some(new)) => Field::Set(old.diff(new)),
            _ => new.cloned().map(Self::Patch::from).into(),
        }
    }
}

/// A whole component that is read as a patch over the defaults, so that a browser downloads one reader for both.
struct Whole<C>(C);

impl<'de, C: Component<Patch: Deserialize<'de>>> Deserialize<'de> for Whole<C> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        C::merge(None, &C::Patch::deserialize(from)?).map(Self).map_err(Error::missing_field)
    }
}

/// Reads an entity's component as a [`Whole`].
pub(super) fn read_whole<'de, C: Component<Patch: Deserialize<'de>>, A: MapAccess<'de>>(
    field: &mut Option<C>,
    from: &mut A,
) -> Result<(), A::Error> {
    from.next_value::<Option<Whole<C>>>().map(|read| *field = read.map(|whole| whole.0))
}

/// Declares a builder method for one field. Counts take their own type, so that a literal needs no suffix.
macro_rules! setter {
    ($(#[$doc:meta])* $field:ident: u32 => $wrap:expr) => { $crate::scene::setter!(@ $(#[$doc])* $field: u32 => $wrap); };
    ($(#[$doc:meta])* $field:ident: u64 => $wrap:expr) => { $crate::scene::setter!(@ $(#[$doc])* $field: u64 => $wrap); };
    ($(#[$doc:meta])* $field:ident: Vec<$item:ty> => $wrap:expr) => {
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, items: impl IntoIterator<Item = impl Into<$item>>) -> Self {
            self.$field = $wrap(items.into_iter().map(Into::into).collect());
            self
        }
    };
    ($(#[$doc:meta])* $field:ident: $type:ty => $wrap:expr) => {
        $crate::scene::setter!(@ $(#[$doc])* $field: impl Into<$type> => $wrap);
    };
    (@ $(#[$doc:meta])* $field:ident: $argument:ty => $wrap:expr) => {
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, value: $argument) -> Self {
            self.$field = $wrap(value.into());
            self
        }
    };
}

/// Declares a component and its patch. A `required` field has no default, only a value that stands in until it is
/// read. An `optional` one stays absent until set.
///
/// The hash leaves out fields at their default, so a field added later changes no existing hash.
macro_rules! component {
    (
        $(#[$doc:meta])*
        $name:ident / $patch:ident {
            required { $($(#[$r_doc:meta])* $r:ident $r_key:literal: $r_type:ident = $stand_in:expr,)* }
            defaults { $($(#[$d_doc:meta])* $d:ident $d_key:literal: $d_type:ident $(<$d_item:ty>)? = $default:expr,)* }
            optional { $($(#[$o_doc:meta])* $o:ident $o_key:literal: $o_type:ident $(<$o_item:ty>)?,)* }
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$r_doc])* #[serde(rename = $r_key)] pub $r: $r_type,)*
            $($(#[$d_doc])* #[serde(rename = $d_key)]
            #[cfg_attr(test, schemars(extend("default" = std::convert::identity::<$d_type $(<$d_item>)?>($default))))]
            pub $d: $d_type $(<$d_item>)?,)*
            $($(#[$o_doc])* #[serde(rename = $o_key, skip_serializing_if = "Option::is_none")]
            pub $o: Option<$o_type $(<$o_item>)?>,)*
        }

        #[doc = concat!("Changes to some fields of a [`", stringify!($name), "`].")]
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $patch {
            $($(#[$r_doc])* #[serde(rename = $r_key, skip_serializing_if = "crate::scene::Field::is_keep")]
            pub $r: $crate::scene::Field<$r_type>,)*
            $($(#[$d_doc])* #[serde(rename = $d_key, skip_serializing_if = "crate::scene::Field::is_keep")]
            pub $d: $crate::scene::Field<$d_type $(<$d_item>)?>,)*
            $($(#[$o_doc])* #[serde(rename = $o_key, skip_serializing_if = "crate::scene::Field::is_keep")]
            pub $o: $crate::scene::Field<$o_type $(<$o_item>)?>,)*
        }

        $crate::wire::fields! {
            $patch: "an object" = Self::default();
            required {}
            optional { $($r $r_key,)* $($d $d_key,)* $($o $o_key,)* }
        }

        impl $name {
            /// One with every other field at its default.
            pub fn new($($r: impl Into<$r_type>),*) -> Self {
                Self { $($r: $r.into(),)* $($d: $default,)* $($o: None,)* }
            }
            $($crate::scene::setter!($(#[$d_doc])* $d: $d_type $(<$d_item>)? => std::convert::identity);)*
            $($crate::scene::setter!($(#[$o_doc])* $o: $o_type $(<$o_item>)? => Some);)*
        }

        $crate::scene::component!(@default $name $($r)*);

        #[allow(dead_code, reason = "the patch of a part is not public, and serves only the C reader")]
        impl $patch {
            /// A patch that changes nothing.
            pub fn new() -> Self {
                Self::default()
            }
            $($crate::scene::setter!($(#[$r_doc])* $r: $r_type => $crate::scene::Field::Set);)*
            $($crate::scene::setter!($(#[$d_doc])* $d: $d_type $(<$d_item>)? => $crate::scene::Field::Set);)*
            $($crate::scene::setter!($(#[$o_doc])* $o: $o_type $(<$o_item>)? => $crate::scene::Field::Set);)*
        }

        impl From<$name> for $patch {
            /// The patch that sets every field.
            fn from(whole: $name) -> Self {
                use $crate::scene::Field::Set;
                Self { $($r: Set(whole.$r),)* $($d: Set(whole.$d),)* $($o: whole.$o.into(),)* }
            }
        }

        impl $crate::scene::Component for $name {
            type Patch = $patch;

            fn merge(current: Option<&Self>, patch: &$patch) -> Result<Self, &'static str> {
                let fresh = Self::new($(patch.$r.over(current.map(|c| &c.$r)).ok_or($r_key)?),*);
                let mut merged = current.unwrap_or(&fresh).clone();
                $(patch.$r.write(&mut merged.$r, &fresh.$r);)*
                $(patch.$d.write(&mut merged.$d, &fresh.$d);)*
                $(patch.$o.write_optional(&mut merged.$o);)*
                Ok(merged)
            }

            fn diff(&self, new: &Self) -> $patch {
                use $crate::scene::Field;
                $patch {
                    $($r: Field::between(Some(&self.$r), Some(&new.$r)),)*
                    $($d: Field::between(Some(&self.$d), Some(&new.$d)),)*
                    $($o: Field::between(self.$o.as_ref(), new.$o.as_ref()),)*
                }
            }
        }

        $crate::wire::fields! {
            $name: "an object" = Self::new($($stand_in),*);
            required { $($r $r_key,)* }
            optional { $($d $d_key by $crate::wire::fields::nullable,)* $($o $o_key,)* }
        }

        impl $crate::base::Feed for $name {
            fn feed(&self, to: &mut $crate::base::Digest) {
                $(to.put(&self.$r);)*
                $(let default: $d_type $(<$d_item>)? = $default;
                if self.$d != default {
                    to.put($d_key).put(&self.$d);
                })*
                $(if let Some(value) = &self.$o {
                    to.put($o_key).put(value);
                })*
                to.put("");
            }
        }
    };
    (@default $name:ident) => {
        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }
    };
    (@default $name:ident $($required:ident)+) => {};
}

/// Declares an enum whose variants are strings in JSON.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident $key:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $key)] $variant,)*
        }

        impl $name {
            /// The name that JSON and TypeScript use.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }
        }

        impl $crate::base::Feed for $name {
            fn feed(&self, to: &mut $crate::base::Digest) {
                to.put(self.as_str());
            }
        }
    };
}

pub(crate) use {choice, component, setter};
