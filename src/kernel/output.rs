//! What a tick tells the host.

use serde::Serialize;

use crate::base::{Id, Pose, Vec3};
use crate::character::{CharacterState, Ground, PlayerState};

/// The result of one tick. Every list is in the order of its ids, and nothing in it borrows from the kernel.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TickOutput {
    /// The tick that was prepared.
    pub tick: u64,
    /// Whether a config change rebuilt the world.
    pub epoch_restarted: bool,
    /// What to replicate.
    pub moved: Moved,
    /// Every governed character.
    pub characters: Vec<CharacterReport>,
    /// Every vehicle.
    pub vehicles: Vec<VehicleReport>,
    /// Pairs that began or ceased to touch, and joints that broke.
    pub events: Vec<Event>,
    /// The blows on colliders that have an `impactSpeed`.
    pub impacts: Vec<Impact>,
    /// What commands did beyond moving things.
    pub effects: Vec<Effect>,
    /// What the kernel passed over or put right, in place of refusing the tick.
    pub corrections: Vec<Correction>,
}

/// The entities whose pose or velocity changed, and new bodies that can move. Governed characters are not here.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Moved {
    /// The entities.
    pub ids: Vec<Id>,
    /// x, y and z for each.
    pub positions: Vec<f64>,
    /// x, y, z and w for each.
    pub rotations: Vec<f64>,
    /// x, y and z for each: its `velocity` if it has one, else that of its body's centre of mass.
    pub linear_velocities: Vec<f64>,
    /// x, y and z for each.
    pub angular_velocities: Vec<f64>,
}

impl Moved {
    /// The columns read across: a row for each entity.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = MovedRow<'_>> + Clone {
        let poses = self.positions.as_chunks::<3>().0.iter().zip(self.rotations.as_chunks::<4>().0);
        let velocities =
            self.linear_velocities.as_chunks::<3>().0.iter().zip(self.angular_velocities.as_chunks::<3>().0);
        self.ids.iter().zip(poses).zip(velocities).map(|((id, (&position, &rotation)), (&linear, &angular))| MovedRow {
            id,
            pose: Pose { position: position.into(), rotation: rotation.into() },
            linear_velocity: linear.into(),
            angular_velocity: angular.into(),
        })
    }
}

/// One entity of [`Moved`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MovedRow<'a> {
    /// The entity.
    pub id: &'a Id,
    /// Where it is after the tick.
    pub pose: Pose,
    /// Its `velocity` if it has one, else its body's, in metres a second.
    pub linear_velocity: Vec3,
    /// In radians a second.
    pub angular_velocity: Vec3,
}

/// A governed character after a tick: what its client reconciles with.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CharacterReport {
    /// The character.
    pub entity: Id,
    /// Its state.
    #[serde(flatten)]
    pub state: CharacterState,
    /// The last sequence that was applied to it, in this tick or an earlier one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sequence: Option<u64>,
    /// With `crouchHalfHeight`: whether it crouches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crouched: Option<bool>,
    /// With `coyoteSeconds`: how much of them is used up.
    #[serde(rename = "airSeconds", skip_serializing_if = "Option::is_none")]
    pub air_seconds: Option<f64>,
    /// With `reportGround`: what it stands on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<Ground>,
}

impl CharacterReport {
    pub(crate) fn new(entity: &Id, player: PlayerState, sequence: Option<u64>) -> Self {
        let (state, PlayerState { crouched, air_seconds, ground, .. }) = ((&player).into(), player);
        Self { entity: entity.clone(), state, sequence, crouched, air_seconds, ground }
    }

    /// Its whole state, for [`CharacterPredictor::reconcile_player`](crate::CharacterPredictor::reconcile_player).
    pub fn player_state(&self) -> PlayerState {
        PlayerState {
            crouched: self.crouched,
            air_seconds: self.air_seconds,
            ground: self.ground.clone(),
            ..self.state.into()
        }
    }
}

/// A vehicle after a tick: what it takes to draw and to hear it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct VehicleReport {
    /// The vehicle.
    pub entity: Id,
    /// Along its own Z, in metres a second; negative in reverse.
    pub speed: f64,
    /// In the order of its `wheels`.
    pub wheels: Vec<WheelReport>,
}

/// One wheel of a [`VehicleReport`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WheelReport {
    /// What it stands on, unless it is in the air.
    pub ground: Option<Id>,
    /// How far its centre is below its `position`, in metres.
    pub suspension_length: f64,
    /// How far it has rolled, in radians about the vehicle's +X. It rises going forwards.
    pub rotation: f64,
    /// How far it is turned to the right, in radians about the vehicle's -Y.
    pub steer: f64,
    /// The share of the force asked of its tyre that the ground could not give: 0 while it grips, near 1 in a skid.
    pub slip: f64,
}

/// Declares an open list of names.
macro_rules! names {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            /// The name that JSON, C and TypeScript use.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

names! {
    /// What happened to a pair.
    EventKind {
        /// Two solids began to touch.
        ContactStart "contactStart",
        /// They ceased to.
        ContactEnd "contactEnd",
        /// Something entered a trigger.
        TriggerEnter "triggerEnter",
        /// It left.
        TriggerExit "triggerExit",
        /// The joint of `a` broke, and is gone. `b` was its `bodyB`.
        JointBreak "jointBreak",
    }
}

/// A pair that began or ceased to touch, or whose joint broke. Every start gets exactly one end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(rename = "type")]
    pub kind: EventKind,
    /// The trigger or the joint's entity, or else the lower id.
    pub a: Id,
    /// The other entity.
    pub b: Id,
}

/// One blow, however many points touch and however many substeps it takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Impact {
    /// The entity whose `impactSpeed` was reached; of two, the lower id.
    pub a: Id,
    /// The other entity.
    pub b: Id,
    /// The middle of where they struck.
    pub point: Vec3,
    /// From `a` to `b`.
    pub normal: Vec3,
    /// How fast the surfaces closed along the normal, in metres a second.
    pub speed: f64,
    /// What it took to stop them and to part them again, in newton seconds.
    pub impulse: f64,
    /// The index of `a`'s part, in a compound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_a: Option<u32>,
    /// The index of `b`'s part, in a compound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_b: Option<u32>,
}

names! {
    /// What a command did.
    EffectKind {
        /// A launch set an entity's `velocity`.
        CharacterLaunched "RuntimeCharacterLaunched",
    }
}

/// Something that a command did, which the host may want to show.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Effect {
    /// What it did.
    #[serde(rename = "type")]
    pub kind: EffectKind,
    /// To which entity.
    pub entity: Id,
    /// The velocity that it was given.
    pub velocity: Vec3,
}

names! {
    /// Why the kernel passed something over or put it right.
    CorrectionCode {
        /// A patch with `create: false`, a command, an intent or controls named an entity that does not exist.
        EntityMissing "physics.entity_missing",
        /// A force, impulse or launch was aimed at something that is no dynamic body.
        CommandRequiresDynamicBody "physics.command_requires_dynamic_body",
        /// An intent was for an entity that is no governed character.
        IntentRequiresCharacter "physics.intent_requires_character",
        /// An intent held a value of the wrong type, or a number that is not finite or is out of range.
        IntentInvalid "physics.intent_invalid",
        /// A character had more intents than one tick takes.
        IntentBudgetExceeded "physics.intent_budget_exceeded",
        /// One of a joint's bodies does not exist, so the joint waits.
        JointBodyMissing "physics.joint_body_missing",
        /// A mesh, a heightfield or an instance set is on a body that cannot have it, and is skipped.
        MeshColliderRequiresStaticBody "physics.mesh_collider_requires_static_body",
        /// A layer name came after the rigid lane's 16 were taken, and is dropped there.
        CollisionLayerBudgetExceeded "physics.collision_layer_budget_exceeded",
        /// Box characters sweep this box without its rotation.
        BoxRotationIgnored "physics.box_rotation_ignored",
        /// A dynamic body is so far out that its solver moves it coarsely.
        BeyondPreciseRange "physics.beyond_precise_range",
        /// A body left the range of coordinates or speeds, and was stopped where it had been.
        BodyOutOfRange "physics.body_out_of_range",
        /// A dynamic body was in a burst of others or inside static geometry, and was moved to a free place.
        BodyDisplaced "physics.body_displaced",
        /// A patch would have grown a character where there is no room, so it keeps its size.
        CharacterHasNoRoom "physics.character_has_no_room",
        /// Controls were for an entity that has no vehicle.
        ControlRequiresVehicle "physics.control_requires_vehicle",
        /// Controls held something that is no finite number.
        ControlInvalid "physics.control_invalid",
    }
}

/// Something that ordinary play causes, and which therefore does not fail a tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Correction {
    /// What kind.
    pub code: CorrectionCode,
    /// The entity that it is about.
    pub entity: Id,
    /// What happened, for a log.
    pub message: String,
}

impl CorrectionCode {
    #[cold]
    pub(crate) fn about(self, entity: &Id, what: impl std::fmt::Display) -> Correction {
        Correction { code: self, entity: entity.clone(), message: format!("entity {entity}: {what}") }
    }
}
