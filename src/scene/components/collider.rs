//! What an entity collides as.

use crate::base::{Result, Vec3, check};
use crate::scene::component::component;
use crate::scene::material::{CharacterShape, Collision, CombineRule, Material, MaterialFields, Settings};
use crate::scene::shape::{Part, Primitive, Shape};

component! {
    /// An entity's geometry and material. Without a rigid body it is static, unless the entity is a mover.
    Collider / ColliderPatch {
        required {
            /// The geometry: a name that takes its extents from `size`, or an object with its own.
            shape "shape": Shape = Primitive::Box,
        }
        defaults {
            /// The full extents of a named shape. Round ones take x as their diameter, and y as their whole height.
            size "size": Vec3 = Vec3::ONE,
            /// Whether it blocks, senses or does neither.
            collision "collision": Collision = Collision::Solid,
            /// The layers that it is on. An empty list means all.
            layers "layers": Vec<String> = Vec::new(),
            /// Clamped to 0 to 1. A pair combines its two by `frictionCombine`.
            friction "friction": f64 = 0.5,
            /// Clamped to 0 to 1. A pair combines its two by `restitutionCombine`.
            restitution "restitution": f64 = 0.0,
            /// What characters sweep.
            character_shape "characterShape": CharacterShape = CharacterShape::Bounds,
        }
        optional {
            /// The layers that it meets; `layers` when absent. An empty list means all.
            collides_with "collidesWith": Vec<String>,
            /// How its friction and another's combine; by their mean when absent.
            friction_combine "frictionCombine": CombineRule,
            /// How its restitution and another's combine; by their mean when absent.
            restitution_combine "restitutionCombine": CombineRule,
            /// Makes it a belt: how fast its surface runs, in its own frame. It carries bodies by friction, and
            /// characters that have `ridePlatforms`.
            surface_velocity "surfaceVelocity": Vec3,
            /// Multiplies the acceleration of a character that stands on it; 1 when absent.
            traction "traction": f64,
            /// Reports each blow on it at this closing speed or more, in metres a second, in a tick's `impacts`.
            impact_speed "impactSpeed": f64,
        }
    }
}

impl Collider {
    /// The layers that this collider meets.
    pub(crate) fn meets(&self) -> &[String] {
        self.collides_with.as_deref().unwrap_or(&self.layers)
    }

    pub(crate) fn check(&mut self) -> Result<()> {
        self.shape.check().map_err(|e| e.within("shape"))?;
        check::extents(&mut self.size, "size")?;
        check::layers(&self.layers, "layers")?;
        check::layers(self.meets(), "collidesWith")?;
        let Self { friction, restitution, surface_velocity, traction, impact_speed, .. } = self;
        let coefficients = [Some(friction), Some(restitution)];
        MaterialFields { coefficients, surface_velocity, traction, impact_speed }.check()
    }

    /// The settings of one of its parts, or else its own.
    pub(crate) fn settings(&self, part: Option<u32>) -> Settings<'_> {
        let part = part.and_then(|index| self.shape.parts().get(index as usize));
        fn own<'a, T>(part: Option<&'a Part>, field: fn(&'a Part) -> Option<T>) -> Option<T> {
            part.and_then(field)
        }
        let rule = |own: Option<CombineRule>, inherited| own.or(inherited).unwrap_or(CombineRule::Average);
        let layers = own(part, |part| part.layers.as_deref()).unwrap_or(&self.layers);
        Settings {
            layers,
            meets: own(part, |part| part.collides_with.as_deref()).or(self.collides_with.as_deref()).unwrap_or(layers),
            character_shape: own(part, |part| part.character_shape).unwrap_or(self.character_shape),
            material: Material {
                friction: (
                    own(part, |part| part.friction).unwrap_or(self.friction),
                    rule(own(part, |part| part.friction_combine), self.friction_combine),
                ),
                restitution: (
                    own(part, |part| part.restitution).unwrap_or(self.restitution),
                    rule(own(part, |part| part.restitution_combine), self.restitution_combine),
                ),
                surface_velocity: own(part, |part| part.surface_velocity).or(self.surface_velocity).unwrap_or_default(),
                traction: own(part, |part| part.traction).or(self.traction).unwrap_or(1.0),
                impact_speed: own(part, |part| part.impact_speed).or(self.impact_speed),
            },
        }
    }

    /// Every layer name that it or a part lists, as often as it is listed.
    pub(crate) fn layer_names(&self) -> impl Iterator<Item = &String> {
        let of_parts = self.shape.parts().iter().flat_map(|part| [&part.layers, &part.collides_with]);
        self.layers.iter().chain(self.meets()).chain(of_parts.flatten().flatten())
    }
}
