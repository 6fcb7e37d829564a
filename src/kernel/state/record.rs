//! An entity inside the kernel: what changes every tick, apart from what seldom does.

use std::sync::{Arc, OnceLock};

use super::layers::Layers;
use crate::backend::{BodyDesc, BodyState, Groups, MassProperties, SolidDesc};
use crate::base::{Digest, Id, Pose, Result, Vec3};
use crate::character::{CharacterState, CollisionSnapshot, MovementParams, derive_movement_params};
use crate::collision::{Geometry, PaddedBounds};
use crate::scene::{BodyType, Collision, Entity, InstanceSet, ScaledShape};

/// How far from a character's box a solid counts as touching it, in metres: a few skins.
const CHARACTER_CONTACT_MARGIN: f64 = 0.005;

#[derive(Clone)]
pub(crate) struct Record {
    pub def: Arc<Definition>,
    pub motion: Motion,
    /// The tick since which its pose and definition have been what they are.
    pub since: u64,
}

/// The fields that the simulation writes. Those of a component that the entity lacks are zero.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Motion {
    pub body: BodyState,
    pub velocity: Vec3,
    pub on_floor: bool,
    /// The last sequence applied. It is part of the scene only for a character that has `lastSequence`.
    pub sequence: Option<u64>,
}

/// The rest of an entity, and all that follows from it. Forks and history share it.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Definition {
    /// First, so that it shares a cache line with the reference count.
    pub summary: Summary,
    digest: OnceLock<[u8; 32]>,
    /// The entity with its motion zeroed.
    pub entity: Entity,
    pub fingerprint: [u8; 32],
    pub body: Option<BodyDesc>,
    pub collider: Option<Collidable>,
    /// Present on governed characters.
    pub character: Option<MovementParams>,
}

/// All that a tick reads of a body that merely moves. The rest of a definition spans some twenty cache lines.
#[derive(Clone)]
pub(crate) struct Summary {
    id: Id,
    body_type: Option<BodyType>,
    class: Option<Class>,
    pub is_character: bool,
    pub has_joint: bool,
    pub has_velocity: bool,
    pub has_movement: bool,
    /// Whether it has a collider of which nothing is left.
    pub has_empty_collider: bool,
    /// Whether it is in the collision snapshot.
    pub blocks_characters: bool,
}

/// A solid or a trigger, as queries and events see it.
#[derive(Clone)]
pub(crate) struct Collidable {
    pub scaled: ScaledShape,
    /// Absent when the shape is empty, such as a grid with no cells.
    pub geometry: Option<Geometry>,
    pub groups: Groups,
    pub class: Class,
    /// A character's box and a margin. Its capsule may stand clear of a wall that its box is stopped by.
    pub probe: Option<Geometry>,
}

/// Which of the query trees a collider is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Dynamic,
    /// Static and kinematic solids, and characters.
    Placed,
    Trigger,
}

impl Record {
    /// Splits a checked entity, sharing what it can with `previous`.
    pub fn new(mut entity: Entity, previous: Option<&Self>, layers: &Layers) -> Result<Self> {
        let mut motion = Motion::take_from(&mut entity);
        let def = match previous {
            Some(previous) if previous.def.entity == entity && previous.def.has_bits_of(layers) => previous.def.clone(),
            _ => Arc::new(Definition::new(entity, previous.and_then(|p| p.def.collider.as_ref()), layers)?),
        };
        if def.character.is_some() && motion.sequence.is_none() {
            motion.sequence = previous.and_then(|previous| previous.motion.sequence);
        }
        Ok(Self { def, motion, since: previous.map_or(0, |previous| previous.since) })
    }

    pub fn id(&self) -> &Id {
        &self.def.summary.id
    }

    pub fn pose(&self) -> Pose {
        self.motion.body.pose
    }

    pub fn entity(&self) -> Entity {
        let (mut entity, motion) = (self.def.entity.clone(), &self.motion);
        (entity.transform.position, entity.transform.rotation) = (self.pose().position, self.pose().rotation);
        if let Some(body) = &mut entity.rigid_body {
            (body.linear_velocity, body.angular_velocity) = (motion.body.linear, motion.body.angular);
        }
        entity.velocity = entity.velocity.and(Some(motion.velocity));
        if let Some(movement) = &mut entity.character_movement {
            movement.on_floor = motion.on_floor;
            movement.last_sequence = movement.last_sequence.and(motion.sequence);
        }
        entity
    }

    pub fn character_state(&self) -> CharacterState {
        CharacterState {
            position: self.pose().position,
            velocity: self.motion.velocity,
            on_floor: self.motion.on_floor,
        }
    }

    /// Whether the two have one definition and one pose.
    pub fn is_placed_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.def, &other.def) && self.pose() == other.pose()
    }
}

impl Motion {
    fn take_from(entity: &mut Entity) -> Self {
        use std::mem::take;
        let mut motion = Self::default();
        let transform = &mut entity.transform;
        motion.body.pose = Pose { position: take(&mut transform.position), rotation: take(&mut transform.rotation) };
        if let Some(body) = &mut entity.rigid_body {
            motion.body.linear = take(&mut body.linear_velocity);
            motion.body.angular = take(&mut body.angular_velocity);
        }
        motion.velocity = entity.velocity.as_mut().map(take).unwrap_or_default();
        if let Some(movement) = &mut entity.character_movement {
            motion.on_floor = take(&mut movement.on_floor);
            motion.sequence = movement.last_sequence.as_mut().map(take);
        }
        motion
    }
}

impl Definition {
    fn new(entity: Entity, previous: Option<&Collidable>, layers: &Layers) -> Result<Self> {
        let character = entity.owns_kcc_governance().then(|| derive_movement_params(&entity)).transpose()?;
        let body_type = entity.body_type();
        let collider = entity.rigid_shape().map(|scaled| {
            let geometry = Collidable::geometry_of(&scaled, previous);
            let class = match (entity.collision(), body_type) {
                (Collision::Trigger, _) => Class::Trigger,
                (_, Some(BodyType::Dynamic)) => Class::Dynamic,
                _ => Class::Placed,
            };
            let probe = character.as_ref().and_then(|params| {
                Geometry::new(&ScaledShape::Box {
                    half_extents: params.half_extents() + Vec3::ONE * CHARACTER_CONTACT_MARGIN,
                })
            });
            Collidable { scaled, geometry, groups: layers.groups(entity.collider.as_ref()), class, probe }
        });
        let body = body_type.map(|body_type| {
            let settings = entity.rigid_body.clone().unwrap_or_default();
            let ccd = settings.ccd_enabled.unwrap_or(body_type == BodyType::Dynamic);
            BodyDesc {
                body_type,
                mass: MassProperties::scalar(settings.mass),
                settings,
                ccd,
                is_character: character.is_some(),
                solid: None,
            }
        });
        let summary = Summary {
            id: entity.id.clone(),
            body_type,
            class: collider.as_ref().map(|collider| collider.class),
            is_character: character.is_some(),
            has_joint: entity.joint.is_some(),
            has_velocity: entity.velocity.is_some(),
            has_movement: entity.character_movement.is_some(),
            has_empty_collider: false,
            blocks_characters: CollisionSnapshot::is_solid(&entity),
        };
        let mut def = Self {
            summary,
            digest: OnceLock::new(),
            fingerprint: entity.fingerprint().finish(),
            entity,
            body,
            collider,
            character,
        };
        def.follow_geometry();
        Ok(def)
    }

    /// The entity's hash. It is made on demand, since that of a free set reads every instance.
    pub fn digest(&self) -> &[u8; 32] {
        self.digest.get_or_init(|| Digest::new("entity").put(&self.entity).finish())
    }

    /// False once a name of its collider that was dropped has been given a bit.
    fn has_bits_of(&self, layers: &Layers) -> bool {
        self.groups().is_none_or(|groups| groups == layers.groups(self.entity.collider.as_ref()))
    }

    pub fn groups(&self) -> Option<Groups> {
        self.collider.as_ref().map(|collider| collider.groups)
    }

    /// Whether a query of these layers sees it. Names are compared, since a bit may have had another name in the past.
    pub fn is_on_any(&self, layers: &[String]) -> bool {
        let misses = |own: &[String]| !own.is_empty() && !own.iter().any(|name| layers.contains(name));
        layers.is_empty() || !self.entity.collider.as_ref().is_some_and(|collider| misses(&collider.layers))
    }

    fn follow_geometry(&mut self) {
        self.summary.has_empty_collider = self.collider.as_ref().is_some_and(|collider| collider.geometry.is_none());
        let (Some(body), Some(collider)) = (&mut self.body, &self.collider) else { return };
        let (friction, restitution) = self.entity.collider.as_ref().map_or((0.5, 0.0), |c| (c.friction, c.restitution));
        let solid = collider.geometry.clone().filter(|_| collider.class != Class::Trigger);
        body.solid = solid.map(|geometry| SolidDesc { geometry, groups: collider.groups, friction, restitution });
    }

    /// The memory of its mesh or instance set, as authored and as built.
    pub fn geometry_bytes(&self) -> usize {
        let Entity { collider, instance_set, .. } = &self.entity;
        collider.as_ref().map_or(0, |collider| collider.shape.memory_bytes())
            + instance_set.as_ref().map_or(0, InstanceSet::memory_bytes)
            + self.shape().map_or(0, |(_, geometry)| geometry.view().memory_bytes())
    }

    pub fn body_type(&self) -> Option<BodyType> {
        self.summary.body_type
    }

    pub fn is_dynamic(&self) -> bool {
        self.body_type() == Some(BodyType::Dynamic)
    }

    pub fn class(&self) -> Option<Class> {
        self.summary.class
    }

    /// The collider and its geometry, if there is any.
    pub fn shape(&self) -> Option<(&Collidable, &Geometry)> {
        self.collider.as_ref().and_then(|collider| Some((collider, collider.geometry.as_ref()?)))
    }

    /// Holds all that queries and events can see of it at `pose`.
    pub fn bounds(&self, pose: Pose) -> Option<PaddedBounds> {
        let (collider, geometry) = self.shape()?;
        let bounds = geometry.bounds(pose);
        let upright = Pose { position: pose.position, ..Pose::default() };
        Some(collider.probe.as_ref().map_or(bounds, |probe| bounds.merged(probe.bounds(upright))))
    }
}

impl Collidable {
    /// The geometry of `scaled`, sharing what it can with the previous one.
    fn geometry_of(scaled: &ScaledShape, previous: Option<&Self>) -> Option<Geometry> {
        match previous {
            Some(previous) if previous.scaled == *scaled => previous.geometry.clone(),
            _ => Geometry::reusing(scaled, previous.and_then(|previous| previous.geometry.as_ref())),
        }
    }
}
