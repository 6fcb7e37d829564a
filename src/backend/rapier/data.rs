//! What the backend keeps beside Rapier's state from one tick to the next. Saves hold it, field by field in this order.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderHandle, ImpulseJoint, ImpulseJointHandle, JointAxesMask, LockedAxes,
    RigidBodyHandle,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

use crate::backend::report::ContactPoint;
use crate::scene::DefaultInertia;

/// What we keep beside Rapier's state from one tick to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct WorldData {
    pub substeps: u32,
    pub ccd_substeps: u32,
    /// The inertia of the bodies that name none, as the config has it.
    pub inertia: Option<DefaultInertia>,
    pub handles: BTreeMap<u64, RigidBodyHandle>,
    /// By the index of each body's handle.
    pub bodies: Vec<BodyData>,
    /// By the index of each collider's handle.
    pub solids: Vec<SolidData>,
    pub joints: BTreeMap<u64, JointData>,
    /// The force and the torque that break each joint that can break, in the solver's unit, by its key.
    pub breakable: BTreeMap<u64, [f32; 2]>,
    /// The bodies that have a solid with an impact speed, by their keys.
    pub listeners: BTreeMap<u64, RigidBodyHandle>,
    /// What the last tick's contacts bore beyond their steady loads. A pair may be listed many times, either way round.
    pub jolts: Vec<ContactPoint>,
    /// The hinges whose limits or motor reach too far round for Rapier, or whose motor runs, by their keys.
    pub wide_hinges: BTreeMap<u64, WideHinge>,
    /// The keys of the joints that may repeat a lock of their bodies.
    pub locked_joints: BTreeSet<u64>,
    /// The dynamic bodies with one or two locked translations, by their keys.
    pub partly_locked: BTreeMap<u64, RigidBodyHandle>,
    /// How many dynamic bodies have each mass, by its bits, which sort as positive numbers do.
    pub masses: BTreeMap<u32, u32>,
    pub boosts: Vec<Boost>,
    /// The keys of two bodies, the lower first, then of a joint that switches their contacts off.
    pub contacts_disabled: BTreeSet<[u64; 3]>,
    /// The bodies that were added, changed or put somewhere since the last step.
    pub placed: Vec<RigidBodyHandle>,
    /// The dynamic bodies that were awake as the last tick ended.
    pub awake: Vec<RigidBodyHandle>,
    /// Whether any solid has ever had a restitution.
    pub has_restitution: bool,
    /// Whether any has ever been a belt.
    pub has_belts: bool,
    /// Whether any body has ever had more than one solid.
    pub has_compounds: bool,
    /// Under 2 while the world has only ever had one solid that is static, or kinematic and no character's.
    pub ground_solids: u8,
    /// The bodies that were given a velocity since the last substep.
    pub launched: Vec<RigidBodyHandle>,
    /// How long ago the bodies that were about to sleep were last reviewed.
    pub substeps_since_review: u32,
    /// The bodies that are settling.
    pub settling: Vec<RigidBodyHandle>,
    /// By the index of a vehicle's handle; see `vehicles/driving.rs`.
    pub vehicles: Vec<VehicleData>,
    pub statics: StaticsData,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct BodyData {
    pub key: u64,
    /// Where the origin of Rapier's body is in the entity's frame. That of a dynamic body is its centre of mass, so
    /// that all else here can take the two for one.
    pub origin: [f64; 3],
    /// Where the body was as the substep began.
    pub pose: Isometry,
    /// Its mass as the solver has it, or 0 unless it is dynamic.
    pub mass: f32,
    /// Half the thinnest extent of its main solid, which is its thickest, or 0 without one.
    pub thickness: f32,
    /// The middle of that solid, in the body's frame. Where a comment speaks of a body's centre, it means this.
    pub core: Vector,
    /// Half the thinnest extent of any of its solids.
    pub thinnest: f32,
    /// How far turning it by a radian can move its surface.
    pub reach: f32,
    /// Whether any of its solids is a disc.
    pub has_rim: bool,
    pub ccd: bool,
    pub is_character: bool,
    /// As in its description, in the solver's unit.
    pub max_pushed_mass: Option<f32>,
    /// How many motors drive it.
    pub motors: u32,
    /// How far it can move before its centre could be too near the ground.
    pub free_travel: f32,
    /// How far it can move before it could be near a seam between two solids.
    pub seamless_travel: f32,
    /// Whether it has contacts with several solids that are not dynamic.
    pub is_on_seam: bool,
    /// The translations that the scene locks, and its position on those axes.
    pub locked: [bool; 3],
    pub locked_at: Vector,
    /// Whether a contact's normal has a part that only its locks would bear.
    pub leans_on_lock: bool,
    /// Its own locks, while it is buried and every axis is locked.
    pub locks_before_burial: Option<LockedAxes>,
    /// Whether it is already in this tick's list of bodies to report.
    pub listed: bool,
    /// Whether it was slow for long enough to sleep, but out of balance.
    pub is_settling: bool,
    /// Whether it is so near to sleep that its contacts may not be reused.
    pub needs_fresh_contacts: bool,
    pub sample: Sample,
    /// A pose that it has kept close to, and for how many seconds.
    pub stay: (Isometry, f32),
    /// The same, at any speed that counts as trembling.
    pub tremble: (Isometry, f32),
}

/// What we keep of a solid beside Rapier's collider.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SolidData {
    /// Its index in a compound.
    pub part: Option<u32>,
    /// Rapier's collider has none.
    pub restitution: (f32, CoefficientCombineRule),
    /// In its own frame.
    pub surface_velocity: Vector,
    pub impact_speed: Option<f32>,
    pub traction: f32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct VehicleData {
    /// How it stood at the end of the last tick in which it was awake.
    pub stance: Vector,
    /// The linear and the angular acceleration that its cargo, its trailer and the like gave it in the last step.
    pub load: [Vector; 2],
}

/// A body's motion at the last review of sleep.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub linear: Vector,
    pub angular: Vector,
    pub energy: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct JointData {
    pub handle: ImpulseJointHandle,
    /// Joints between the same bodies, each of which holds one limit.
    pub extras: Vec<ImpulseJointHandle>,
    pub bodies: [u64; 2],
    pub motorised: bool,
    pub contacts_disabled: bool,
    /// The axes that it locks, limits and drives, before any is left out as redundant.
    pub axes: [JointAxesMask; 3],
    pub easing: Easing,
}

/// How a joint fared in its last substep; see `loads/easing.rs`. All is 0 before the first.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Easing {
    /// Its gap as the substep began, and as the solver left it, in metres.
    pub gap: f32,
    pub solved_gap: f32,
    /// The share of its gap that each solver iteration was to close.
    pub share: f32,
    /// The passes of its island.
    pub passes: u32,
}

/// Whether a joint only helps another, as that of a twist or those of a gimbal do. Each marks itself in its user data.
pub(crate) fn is_helper_joint(joint: &ImpulseJoint) -> bool {
    joint.data.user_data > u128::from(u64::MAX)
}

impl JointData {
    pub fn handles(&self) -> impl Iterator<Item = ImpulseJointHandle> {
        std::iter::once(self.handle).chain(self.extras.iter().copied())
    }
}

/// Additional solver passes for a body's island.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Boost {
    pub body: RigidBodyHandle,
    pub extra_passes: u32,
    pub seconds_left: f32,
}

/// A hinge with limits. Its angles are in radians from the middle of its range.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct WideHinge {
    pub handle: ImpulseJointHandle,
    /// The rotation of the joint's frame on body A, at that middle.
    pub frame: [f64; 4],
    pub half_span: f64,
    pub motor_target: f64,
    pub motor_speed: f64,
    /// Its angle as the last substep began, unless a body has been put somewhere since.
    pub angle: Option<f64>,
}

/// Which static bodies the world holds; see `statics.rs`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct StaticsData {
    /// Whether the world may lack static bodies.
    pub is_partial: bool,
    /// The bodies whose surroundings are still to be searched for them.
    pub placed: Vec<RigidBodyHandle>,
    /// By the index of a body's handle: a box in which the world lacks none.
    pub searched: Vec<Option<Aabb>>,
    /// How many bodies the world held after it last let go of some.
    pub kept: u64,
}

impl WorldData {
    pub fn body(&self, handle: RigidBodyHandle) -> &BodyData {
        &self.bodies[handle.into_raw_parts().0 as usize]
    }

    pub fn body_mut(&mut self, handle: RigidBodyHandle) -> &mut BodyData {
        &mut self.bodies[handle.into_raw_parts().0 as usize]
    }

    pub fn solid(&self, handle: ColliderHandle) -> &SolidData {
        &self.solids[handle.into_raw_parts().0 as usize]
    }

    /// Whether a joint switches off the contacts between these bodies.
    pub fn has_contacts_disabled(&self, a: u64, b: u64) -> bool {
        self.contacts_disabled.range([a.min(b), a.max(b), 0]..=[a.min(b), a.max(b), u64::MAX]).next().is_some()
    }
}
