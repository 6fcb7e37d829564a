//! Entities, and what their components mean together.

use std::sync::LazyLock;

use serde::Serialize;

use super::component::{read_whole, setter};
#[cfg(feature = "rapier")]
use super::components::Vehicle;
use super::components::{
    BodyType, CharacterMovement, Collider, DEFAULT_HALF_HEIGHT, DEFAULT_RADIUS, InstanceSet, Joint, RigidBody,
    SKIPS_JOINTS, read_joint,
};
use super::material::{Collision, Settings};
use super::shape::{LastChecked, LastMirrored, Mirror, Part, Primitive, ScaledPart, ScaledShape};
use super::transform::Transform;
use crate::base::limits::{MAX_CHARACTER_SIZE, MAX_SPEED, MIN_SIZE};
use crate::base::{Digest, ErrorCode, Feed, Id, PhysicsError, Quat, Result, Vec3, check};
use crate::wire::{fields, nullable};

/// One thing in a room: an id and any of its components.
///
/// ```
/// use twinstep::{Collider, Entity, Primitive, RigidBody};
///
/// let barrel = Entity::new("barrel")
///     .position([0.0, 4.0, 0.0])
///     .rigid_body(RigidBody::new().mass(30.0))
///     .collider(Collider::new(Primitive::Disc).size([0.6, 0.9, 0.6]));
/// assert_eq!(barrel.transform.position.y, 4.0);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Entity {
    /// The host's name for it.
    pub id: Id,
    /// Where it is.
    #[serde(default)]
    pub transform: Transform,
    /// Its body in the rigid lane.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rigid_body: Option<RigidBody>,
    /// Its geometry and material.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collider: Option<Collider>,
    /// Many copies of a shape, which take the collider's place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance_set: Option<InstanceSet>,
    /// A joint between two bodies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joint: Option<Joint>,
    /// The velocity of a character or a host-moved entity. The kernel integrates only a governed character's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<Vec3>,
    /// Its tuning as a character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character_movement: Option<CharacterMovement>,
    /// Its wheels, on a dynamic body.
    #[cfg(feature = "rapier")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vehicle: Option<Vehicle>,
    /// The character lane has no use for wheels, so alone it passes over them.
    #[cfg(not(feature = "rapier"))]
    #[serde(skip)]
    pub(crate) vehicle: serde::de::IgnoredAny,
    #[serde(skip)]
    pub(crate) checked_instances: LastChecked,
    #[serde(skip)]
    pub(crate) mirrored_cells: LastMirrored,
}

fields! {
    Entity: "an entity" = Self::new(0);
    required {
        id "id",
    }
    optional {
        transform "transform" by nullable,
        rigid_body "rigidBody" by read_whole,
        collider "collider" by read_whole,
        instance_set "instanceSet",
        joint "joint" by read_joint,
        velocity "velocity",
        character_movement "characterMovement" by read_whole,
        vehicle "vehicle",
    }
}

impl Entity {
    /// An entity at the origin, with no other component.
    pub fn new(id: impl Into<Id>) -> Self {
        Self {
            id: id.into(),
            transform: Transform::new(),
            rigid_body: None,
            collider: None,
            instance_set: None,
            joint: None,
            velocity: None,
            character_movement: None,
            vehicle: Default::default(),
            checked_instances: LastChecked::default(),
            mirrored_cells: LastMirrored::default(),
        }
    }

    /// Where its origin is.
    #[must_use]
    pub fn position(mut self, position: impl Into<Vec3>) -> Self {
        self.transform.position = position.into();
        self
    }

    /// How it is turned.
    #[must_use]
    pub fn rotation(mut self, rotation: impl Into<Quat>) -> Self {
        self.transform.rotation = rotation.into();
        self
    }

    setter!(#[doc = "Where it is."] transform: Transform => std::convert::identity);
    setter!(#[doc = "Its body in the rigid lane."] rigid_body: RigidBody => Some);
    setter!(#[doc = "Its geometry and material."] collider: Collider => Some);
    setter!(#[doc = "Many copies of a shape."] instance_set: InstanceSet => Some);
    setter!(#[doc = "A joint between two bodies."] joint: Joint => Some);
    setter!(#[doc = "Its velocity as a mover."] velocity: Vec3 => Some);
    setter!(#[doc = "Its tuning as a character."] character_movement: CharacterMovement => Some);
    #[cfg(feature = "rapier")]
    setter!(#[doc = "Its wheels."] vehicle: Vehicle => Some);

    /// Refuses an entity that a kernel would refuse, and otherwise makes it canonical: unit quaternions, clamped
    /// materials, no negative zero, and a `velocity` on a governed character.
    pub(crate) fn check(&mut self) -> Result<()> {
        self.id.check("id")?;
        self.check_components()
            .map_err(|error| if error.code() == ErrorCode::BudgetExceeded { error.caused_by(&self.id) } else { error })
    }

    fn check_components(&mut self) -> Result<()> {
        self.transform.check().map_err(|e| e.within("transform"))?;
        self.rigid_body.as_mut().map_or(Ok(()), RigidBody::check).map_err(|e| e.within("rigidBody"))?;
        self.collider.as_mut().map_or(Ok(()), Collider::check).map_err(|e| e.within("collider"))?;
        let checked = self.instance_set.as_mut().map_or(Ok(None), |set| set.check(&self.checked_instances));
        self.checked_instances = LastChecked(checked.map_err(|e| e.within("instanceSet"))?);
        self.mirrored_cells = match &self.instance_set {
            Some(InstanceSet::Grid { cells, .. }) => {
                LastMirrored::new(Mirror::of(self.transform.scale), cells, &self.mirrored_cells)
            }
            _ => LastMirrored::default(),
        };
        if self.instance_set.is_some()
            && let Some(index) = self.parts().iter().position(Part::has_own_settings)
        {
            let detail =
                "an instance set has one material and one list of layers, so its parts can have none of their own";
            return Err(PhysicsError::invalid("", detail).within_item("collider.shape.parts", index));
        }
        self.joint
            .as_mut()
            .filter(|_| !SKIPS_JOINTS)
            .map_or(Ok(()), |joint| joint.check(&self.id))
            .map_err(|e| e.within("joint"))?;
        self.velocity.as_mut().map_or(Ok(()), |velocity| check::vector(velocity, MAX_SPEED, "velocity"))?;
        let movement = self.character_movement.as_mut();
        movement.map_or(Ok(()), CharacterMovement::check).map_err(|e| e.within("characterMovement"))?;
        #[cfg(feature = "rapier")]
        if let (is_dynamic, Some(vehicle)) = (self.is_dynamic(), &mut self.vehicle) {
            vehicle.check(is_dynamic).map_err(|e| e.within("vehicle"))?;
        }
        self.authored_shape()?;

        let governed = self.owns_kcc_governance();
        if self.is_dynamic() && (governed || self.velocity.is_some()) {
            let path = if governed { "characterMovement.enableKcc" } else { "velocity" };
            let detail = "a dynamic body is moved by the solver alone; make it kinematic, or remove this field";
            return Err(PhysicsError::invalid(path, detail));
        }
        if governed {
            self.velocity.get_or_insert(Vec3::ZERO);
            let (mut radius, mut half_height) = self.character_size();
            check::range(&mut radius, MIN_SIZE, MAX_CHARACTER_SIZE, "characterMovement.radius")?;
            check::range(&mut half_height, 0.0, MAX_CHARACTER_SIZE, "characterMovement.halfHeight")?;
        }
        Ok(())
    }

    /// Whether the character controller steps this entity. Server and client both decide by this alone.
    pub fn owns_kcc_governance(&self) -> bool {
        self.character_movement.as_ref().is_some_and(|movement| movement.enable_kcc)
    }

    /// A string that changes exactly when the kernel recreates this entity's body: with the body's type, its geometry
    /// (but not the cells or instances of a set), its kind of collision, or its being a character.
    pub fn body_fingerprint(&self) -> Result<String> {
        let mut entity = self.clone();
        entity.check()?;
        Ok(entity.fingerprint().hex())
    }

    /// The fingerprint of a checked entity.
    pub(crate) fn fingerprint(&self) -> Digest {
        let mut digest = Digest::new("body");
        digest.put(&self.body_type()).put(&self.owns_kcc_governance());
        if let Some(scaled) = self.rigid_shape() {
            digest.put(&self.collision());
            scaled.feed_without_items(&mut digest);
        }
        digest
    }

    pub(crate) fn is_dynamic(&self) -> bool {
        self.rigid_body.as_ref().is_some_and(|body| body.body_type == BodyType::Dynamic)
    }

    /// Whether it is a dynamic body, or has `velocity` or `characterMovement`. Such an entity never blocks characters.
    pub(crate) fn is_mover(&self) -> bool {
        self.velocity.is_some() || self.character_movement.is_some() || self.is_dynamic()
    }

    /// The type of its body in the rigid lane, if it has one.
    pub(crate) fn body_type(&self) -> Option<BodyType> {
        match &self.rigid_body {
            _ if self.owns_kcc_governance() => Some(BodyType::Kinematic),
            Some(body) => Some(body.body_type),
            None if self.collider.is_none() && self.instance_set.is_none() => None,
            None => Some(if self.is_mover() { BodyType::Kinematic } else { BodyType::Static }),
        }
    }

    /// The parts of its collider, if that is a compound.
    fn parts(&self) -> &[Part] {
        self.collider.as_ref().map_or(&[], |collider| collider.shape.parts())
    }

    /// The settings of one of its parts, or else of its collider, or else the defaults.
    pub(crate) fn settings(&self, part: Option<u32>) -> Settings<'_> {
        static PLAIN: LazyLock<Collider> = LazyLock::new(|| Collider::new(Primitive::Box));
        let mut settings = self.collider.as_ref().unwrap_or_else(|| &PLAIN).settings(part);
        let velocity = &mut settings.material.surface_velocity;
        *velocity = velocity.scaled(Mirror::of(self.transform.scale).signs()).canonical();
        settings
    }

    /// How it takes part. A compound is solid if any part is, and else a trigger if any part is.
    pub(crate) fn collision(&self) -> Collision {
        let own = self.collider.as_ref().map_or(Collision::Solid, |collider| collider.collision);
        if self.parts().is_empty() || (own == Collision::Solid && self.owns_kcc_governance()) {
            return own;
        }
        let is_used = |kind: &Collision| self.parts().iter().any(|part| part.collision.unwrap_or(own) == *kind);
        [Collision::Solid, Collision::Trigger].into_iter().find(is_used).unwrap_or(Collision::None)
    }

    /// The geometry as authored and scaled, whether or not it takes part.
    fn authored_shape(&self) -> Result<Option<ScaledShape>> {
        let scale = self.transform.scale;
        let of_collider = |c: &Collider, scale| ScaledShape::of(&c.shape, c.size, c.collision, scale);
        match &self.instance_set {
            None => self.collider.as_ref().map(|collider| of_collider(collider, scale)).transpose(),
            Some(InstanceSet::Grid { cell_size, cells }) => {
                ScaledShape::grid(self.mirrored_cells.mirrored(Mirror::of(scale), cells), *cell_size, scale).map(Some)
            }
            Some(InstanceSet::Free { instances }) => {
                let unit_box = Ok(ScaledShape::Box { half_extents: Vec3::ONE * 0.5 });
                let unit = self.collider.as_ref().map_or(unit_box, |collider| of_collider(collider, Vec3::ONE));
                ScaledShape::instances(unit?, self.checked_instances.with(instances)?, scale).map(Some)
            }
        }
    }

    /// Whether its geometry is left out of both lanes, because a body of its type cannot have it.
    pub(crate) fn skips_geometry(&self) -> bool {
        let is_dynamic = self.body_type() == Some(BodyType::Dynamic);
        let can_move = self.collider.as_ref().is_none_or(|collider| collider.shape.can_move(is_dynamic));
        (!can_move || self.instance_set.is_some())
            && self.collision() != Collision::None
            && self.body_type() != Some(BodyType::Static)
    }

    /// The solid or trigger geometry of a checked entity, in its own frame.
    pub(crate) fn scaled_shape(&self) -> Option<ScaledShape> {
        if self.collision() == Collision::None || self.skips_geometry() {
            return None;
        }
        self.authored_shape().ok().flatten()
    }

    /// What the rigid lane collides: its shape, and a character's capsule where that gives it no solid.
    pub(crate) fn rigid_shape(&self) -> Option<ScaledShape> {
        let (shape, collision) = (self.scaled_shape(), self.collision());
        if !self.owns_kcc_governance() || collision == Collision::None {
            return shape;
        }
        let (radius, half_height) = self.character_size();
        let capsule = ScaledShape::Capsule { radius, half_height };
        let standing = match shape {
            Some(ScaledShape::Compound(parts))
                if collision == Collision::Solid && parts.iter().all(|p| p.is_trigger) =>
            {
                ScaledShape::Compound(parts.iter().cloned().chain([ScaledPart::whole(capsule, false)]).collect())
            }
            shape => shape.unwrap_or(capsule),
        };
        let crouch = self.character_movement.as_ref().and_then(|it| it.crouched.and(it.crouch_half_height));
        Some(match crouch.filter(|&lower| lower < half_height) {
            Some(lower) => standing.crouched(radius + half_height, radius + lower),
            None => standing,
        })
    }

    /// The radius and half height of a checked entity as a character.
    pub(crate) fn character_size(&self) -> (f64, f64) {
        let (mut radius, mut half_height) = (DEFAULT_RADIUS, DEFAULT_HALF_HEIGHT);
        if let Ok(Some(scaled)) = &self.authored_shape() {
            (radius, half_height) = scaled.fitted_capsule().unwrap_or((radius, half_height));
        }
        let movement = self.character_movement.as_ref();
        (movement.and_then(|m| m.radius).unwrap_or(radius), movement.and_then(|m| m.half_height).unwrap_or(half_height))
    }
}

impl Feed for Entity {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.id).put(&self.transform).put(&self.rigid_body).put(&self.collider).put(&self.instance_set);
        to.put(&self.joint).put(&self.velocity).put(&self.character_movement);
        // An entity without one keeps the hash that earlier releases gave it.
        #[cfg(feature = "rapier")]
        if let Some(vehicle) = &self.vehicle {
            to.put("vehicle").put(vehicle);
        }
    }
}
