//! The macro that turns one list of tuning fields into `CharacterMovement` and `MovementParams`.

/// Each line is `name "jsonName": type = default`, and a number adds `, from MIN to MAX`.
///
/// An `optional` field has no default. It is absent from scenes, hashes and parameters until it is set, as every field
/// that came after the first release must be. `onFloor` lies between `basic` and `opt_in`, where stored scenes have it.
macro_rules! tuning {
    (basic { $($basic:tt)* } opt_in { $($opt_in:tt)* } optional { $($optional:tt)* }) => {
        tuning!(@component [$($basic)*] [$($opt_in)*] [$($optional)*]);
        tuning!(@params [$($basic)* $($opt_in)*] [$($optional)*]);
    };
    (
        @component
        [$($(#[$doc:meta])* $field:ident $key:literal: $type:ident = $default:literal $(, from $min:tt to $max:tt)?;)*]
        [$($(#[$l_doc:meta])* $later:ident $l_key:literal: $l_type:ident = $l_default:literal $(, from $l_min:tt to $l_max:tt)?;)*]
        [$($(#[$o_doc:meta])* $o:ident $o_key:literal: $o_type:ident $(, from $o_min:tt to $o_max:tt)?;)*]
    ) => {
        $crate::scene::component! {
            /// Makes an entity a mover and, with `enableKcc`, a character that the controller steps.
            CharacterMovement / CharacterMovementPatch {
                required {}
                defaults {
                    /// Whether the controller governs this entity. Nothing else decides it.
                    enable_kcc "enableKcc": bool = false,
                    $($(#[$doc])* $field $key: $type = $default,)*
                    /// Whether it stands on a floor. The kernel writes it, so that a rebuilt world continues exactly.
                    on_floor "onFloor": bool = false,
                    $($(#[$l_doc])* $later $l_key: $l_type = $l_default,)*
                }
                optional {
                    /// Half its width; when absent, from its collider, else 0.35.
                    radius "radius": f64,
                    /// Half its height, less the radius; when absent, from its collider, else 0.55.
                    half_height "halfHeight": f64,
                    /// When present, the kernel skips intents whose sequence is not above it, and raises it as it
                    /// applies them, so repeated input does no harm. Set it to 0 for each new predictor.
                    last_sequence "lastSequence": u64,
                    $($(#[$o_doc])* $o $o_key: $o_type,)*
                    /// Whether it crouches. The kernel writes it, like `onFloor`.
                    crouched "crouched": bool,
                    /// How much of its `coyoteSeconds` is used up. The kernel writes it, like `onFloor`.
                    air_seconds "airSeconds": f64,
                }
            }
        }
    };
    (
        @params
        [$($(#[$doc:meta])* $field:ident $key:literal: $type:ident = $default:literal $(, from $min:tt to $max:tt)?;)*]
        [$($(#[$o_doc:meta])* $o:ident $o_key:literal: $o_type:ident $(, from $o_min:tt to $o_max:tt)?;)*]
    ) => {
        $crate::wire::packed! {
            /// Everything that a step reads about its character: tuning, size and layers, all filled in.
            ///
            /// The default is that of an entity with no components.
            #[derive(Clone, Debug, PartialEq, serde::Serialize)]
            #[cfg_attr(test, derive(schemars::JsonSchema))]
            #[serde(rename_all = "camelCase", deny_unknown_fields)]
            #[non_exhaustive]
            pub struct MovementParams {
                $($(#[$doc])* $field $key: $type,)*
                /// Half its width.
                radius "radius": f64,
                /// Half its height, less the radius.
                half_height "halfHeight": f64,
            }
            optional { $($(#[$o_doc])* $o $o_key: $o_type,)* }
            unpacked {
                /// The layers that it is on. An empty list means all.
                pub layers: Vec<String>,
                /// The layers that it meets. An empty list means all.
                pub collides_with: Vec<String>,
            }
        }

        impl CharacterMovement {
            fn check_tuning(&mut self) -> $crate::base::Result<()> {
                $(tuning!(@check $type, self.$field, $key $(, $min, $max)?);)*
                $($($crate::base::check::optional(&mut self.$o, $o_min, $o_max, $o_key)?;)?)*
                Ok(())
            }
        }

        impl MovementParams {
            /// The component's tuning, for a character of this radius and half height that meets every layer.
            pub(crate) fn tuned(movement: &CharacterMovement, (radius, half_height): (f64, f64)) -> Self {
                let (layers, collides_with) = Default::default();
                Self { $($field: movement.$field,)* $($o: movement.$o,)* radius, half_height, layers, collides_with }
            }

            #[inline]
            pub(crate) fn check_tuning(&self) -> $crate::base::Result<()> {
                $(tuning!(@check $type, { self.$field }, $key $(, $min, $max)?);)*
                $($($crate::base::check::optional(&mut { self.$o }, $o_min, $o_max, $o_key)?;)?)*
                Ok(())
            }
        }

        $crate::wire::fields! {
            MovementParams: "movement parameters" = Self::default();
            required {
                $($field $key,)* radius "radius", half_height "halfHeight", layers "layers", collides_with "collidesWith",
            }
            optional { $($o $o_key,)* }
        }
    };
    // There is no rule for a number without a range, so leaving one out does not compile.
    (@check bool, $value:expr, $key:literal) => {};
    (@check f64, $value:expr, $key:literal, $min:tt, $max:tt) => {
        $crate::base::check::range(&mut $value, $min, $max, $key)?
    };
}

pub(super) use tuning;
