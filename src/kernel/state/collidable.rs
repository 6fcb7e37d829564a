//! An entity's solids and triggers, as queries and events see them.

use super::layers::Layers;
use crate::backend::{Groups, SolidDesc};
use crate::base::{Arrange, Pose, Vec3};
use crate::character::Figure;
use crate::collision::{Geometry, PaddedBounds};
use crate::scene::{BodyType, Collision, Entity, Moments, ScaledPart, ScaledShape};

/// How far from what a character sweeps a solid counts as touching it, in metres: a few skins.
const CHARACTER_CONTACT_MARGIN: f64 = 0.005;

#[derive(Clone)]
pub(crate) struct Collidable {
    pub scaled: ScaledShape,
    /// Without those of which nothing is left, such as a grid with no cells.
    pub parts: Vec<BuiltPart>,
    pub class: Class,
    /// What a character sweeps, and a margin. Its collider may stand clear of a wall that stops it.
    pub probe: Option<Box<BuiltPart>>,
}

/// One part of a compound, or the whole of any other collider.
#[derive(Clone)]
pub(crate) struct BuiltPart {
    pub geometry: Geometry,
    pub groups: Groups,
    pub is_trigger: bool,
    /// Its index in a compound.
    pub index: Option<u32>,
    /// Where its geometry is in the entity's frame, unless that is at the origin.
    pub offset: Option<Pose>,
    pub source: ScaledPart,
}

/// Which of the query trees a collider is in. A solid with trigger parts is in the triggers' too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Dynamic,
    /// Static and kinematic solids, and characters.
    Placed,
    Trigger,
}

impl Collidable {
    /// The collider of a checked entity, sharing what it can with the previous one.
    pub fn of(entity: &Entity, character: Option<Figure>, previous: Option<&Self>, layers: &Layers) -> Option<Self> {
        let scaled = entity.rigid_shape()?;
        let class = match (entity.collision(), entity.body_type()) {
            (Collision::Trigger, _) => Class::Trigger,
            (_, Some(BodyType::Dynamic)) => Class::Dynamic,
            _ => Class::Placed,
        };
        let build = |source: ScaledPart, old: Option<&BuiltPart>| BuiltPart::new(source, old, entity, layers);
        let sources = scaled.clone().into_parts(class == Class::Trigger).into_iter().enumerate();
        let parts = sources.filter_map(|(i, source)| build(source, previous.and_then(|old| old.parts.get(i))));
        let mut parts = Vec::from_iter(parts);
        parts.shrink_to_fit();
        let probe = character.and_then(|figure| {
            let grown = Figure { half: figure.half + Vec3::ONE * CHARACTER_CONTACT_MARGIN, ..figure };
            build(ScaledPart::whole(grown.shape(), false), None).map(Box::new)
        });
        Some(Self { scaled, parts, class, probe })
    }

    fn solid_parts(&self) -> impl Iterator<Item = &BuiltPart> {
        self.parts.iter().filter(|part| !part.is_trigger)
    }

    /// What the solver gets, the thickest first.
    pub fn solids(&self, entity: &Entity) -> Vec<SolidDesc> {
        let describe = |part: &BuiltPart| SolidDesc {
            geometry: part.geometry.clone(),
            offset: part.offset.unwrap_or_default(),
            part: part.index,
            groups: part.groups,
            material: entity.settings(part.index).material,
        };
        let mut solids = Vec::from_iter(self.solid_parts().map(describe));
        solids.arrange_by(|a, b| b.geometry.thickness().total_cmp(&a.geometry.thickness()));
        solids.shrink_to_fit();
        solids
    }

    /// What a body's mass is spread through: its solid parts, or all of a trigger.
    pub fn moments(&self) -> Moments {
        let filled = self.parts.iter().filter(|part| !part.is_trigger || self.class == Class::Trigger);
        filled.map(|part| part.source.shape.moments().placed(part.source.pose)).fold(Moments::default(), Moments::plus)
    }

    /// Holds all that queries and events can see of it at `pose`.
    pub fn bounds(&self, pose: Pose) -> Option<PaddedBounds> {
        let own = self.parts.iter().map(|part| part.bounds_at(pose)).reduce(PaddedBounds::merged)?;
        let upright = Pose { position: pose.position, ..Pose::default() };
        Some(self.probe.as_ref().map_or(own, |probe| own.merged(probe.bounds_at(upright))))
    }
}

impl BuiltPart {
    fn new(source: ScaledPart, old: Option<&Self>, entity: &Entity, layers: &Layers) -> Option<Self> {
        let (geometry, offset) = match old {
            Some(old) if old.source == source => (old.geometry.clone(), old.offset),
            _ => {
                let offset = source.pose.shifted(Geometry::origin_of(&source.shape));
                let geometry = Geometry::reusing(&source.shape, old.map(|old| &old.geometry))?;
                (geometry, (offset != Pose::default()).then_some(offset))
            }
        };
        let groups = layers.groups(&entity.settings(source.index));
        Some(Self { geometry, groups, is_trigger: source.is_trigger, index: source.index, offset, source })
    }

    /// Where its geometry is when its entity is at `pose`.
    pub fn pose_at(&self, pose: Pose) -> Pose {
        self.offset.map_or(pose, |offset| pose.transform_pose(offset))
    }

    pub fn bounds_at(&self, pose: Pose) -> PaddedBounds {
        self.geometry.bounds(self.pose_at(pose))
    }

    /// A bound on the distance of any of it from its entity's origin.
    pub fn reach(&self) -> f64 {
        self.offset.map_or(0.0, |offset| offset.position.length()) + self.geometry.reach()
    }
}
