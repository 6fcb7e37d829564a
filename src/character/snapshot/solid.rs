//! One entity's geometry, or one part's, placed in the world.

use std::sync::Arc;

use super::cost::Cost;
use super::geometry::{SolidShape, TrueShape};
use super::prepared::PreparedTriangles;
use crate::base::{Bounds, Digest, Feed, Id, Pose, Vec3, place_key};
use crate::character::params::MovementParams;

pub(crate) struct Solid {
    pub id: Id,
    /// A box keeps its rotation here too: the box does not turn, but it turns the characters who ride it.
    pub pose: Pose,
    pub geometry: SolidShape,
    /// The solid parts of a compound.
    pub parts: Vec<Solid>,
    pub traits: Traits,
    /// Of what boxes sweep.
    pub bounds: Bounds,
    /// Holds its true shape too.
    pub outer_bounds: Bounds,
    /// For a surface that stands still in a small snapshot.
    pub(super) prepared: Option<Arc<PreparedTriangles>>,
}

/// All of a solid but where it is and what characters sweep.
#[derive(Clone)]
pub(crate) struct Traits {
    /// Its index in a compound.
    pub part: Option<u32>,
    pub layers: Vec<String>,
    pub collides_with: Vec<String>,
    /// In its own frame.
    pub surface_velocity: Vec3,
    pub traction: f64,
    /// Whether its triangles are placed only where somebody looks, so that a move has nothing to rebuild.
    pub moves: bool,
    pub true_shape: TrueShape,
}

impl Solid {
    /// `total` is the cost of its whole snapshot. It takes over what `old` has prepared of the same triangles in the same
    /// place.
    pub fn new(
        id: Id,
        pose: Pose,
        (geometry, parts): (SolidShape, Vec<Self>),
        traits: Traits,
        (total, old): (&Cost, Option<&Self>),
    ) -> Self {
        let mut prepared = None;
        let bounds = match &geometry {
            SolidShape::Box { half_extents } => Bounds::around(pose.position, *half_extents),
            SolidShape::Grid { cells, cell_size, is_turned, .. } => {
                let reach = cell_size.scaled(cells.reach().into());
                if *is_turned {
                    Bounds::around(Vec3::ZERO, reach).placed(pose)
                } else {
                    Bounds::around(pose.position, reach)
                }
            }
            SolidShape::Terrain { field, scale } => field.bounds(*scale).placed(pose),
            SolidShape::Compound => parts.iter().fold(Bounds::EMPTY, |all, part| all.union(&part.bounds)),
            SolidShape::FreeSet(set) if set.instances.instance_count() == 0 => Bounds::EMPTY,
            SolidShape::FreeSet(set) => set.instances.bounds().placed(pose),
            SolidShape::Surface(surface) if traits.moves => surface.tree.bounds().placed(pose),
            SolidShape::Surface(surface) => {
                let is_same = |old: &&Self| {
                    old.pose == pose && matches!(&old.geometry, SolidShape::Surface(it) if Arc::ptr_eq(it, surface))
                };
                let old = old.filter(is_same);
                prepared = old.and_then(|old| old.prepared.clone());
                if prepared.is_none() && total.is_small() {
                    prepared = Some(Arc::new(PreparedTriangles::new(surface, pose)));
                }
                let measure = || Bounds::of_points(surface.each().flatten().map(|corner| pose.transform_point(corner)));
                old.map_or_else(measure, |old| old.bounds)
            }
        };
        let turned = |reach: Vec3| Bounds::around(Vec3::ZERO, reach).placed(pose);
        let outer_bounds = bounds.union(&match (&traits.true_shape, &geometry) {
            (_, SolidShape::FreeSet(_)) => bounds,
            (TrueShape::Primitive(shape), _) => turned(shape.reach()),
            (_, SolidShape::Grid { cells, cell_size, .. }) => turned(cell_size.scaled(cells.reach().into())),
            _ => parts.iter().fold(bounds, |all, part| all.union(&part.outer_bounds)),
        });
        Self { id, pose, geometry, parts, traits, bounds, outer_bounds, prepared }
    }

    pub fn place_key(&self) -> u128 {
        place_key(&self.bounds, self.id.key())
    }

    /// Its parts, or else itself.
    #[inline]
    pub fn leaves(&self) -> &[Self] {
        if matches!(self.geometry, SolidShape::Compound) { &self.parts } else { std::slice::from_ref(self) }
    }

    /// Those of its leaves that block a character and may meet the region.
    #[inline]
    pub fn blocking<'a>(&'a self, region: &Bounds, params: &MovementParams) -> impl Iterator<Item = &'a Self> {
        let blocks = |leaf: &&Self| params.meets_layers(&leaf.traits.layers, &leaf.traits.collides_with);
        self.leaves().iter().filter(|leaf| leaf.outer_bounds.meets(region)).filter(blocks)
    }

    pub fn blocks(&self, params: &MovementParams) -> bool {
        self.blocking(&Bounds::ALL, params).next().is_some()
    }

    /// Whether it does more to a character that stands on it than bear it.
    pub fn has_footing(&self) -> bool {
        self.leaves().iter().any(|leaf| (leaf.traits.surface_velocity, leaf.traits.traction) != (Vec3::ZERO, 1.0))
    }

    pub fn cost(&self) -> Cost {
        self.leaves().iter().map(|leaf| leaf.geometry.cost()).fold(Cost::default(), Cost::plus)
    }

    /// Without a grid's cells or a heightfield's samples, which belong to its entity.
    pub fn memory_bytes(&self) -> usize {
        let Traits { layers, collides_with, .. } = &self.traits;
        let names = layers.iter().chain(collides_with).map(|name| size_of::<String>() + name.len());
        let surface = match &self.geometry {
            SolidShape::Surface(surface) => {
                surface.memory_bytes() + self.prepared.as_ref().map_or(0, |it| it.memory_bytes())
            }
            SolidShape::FreeSet(set) => set.memory_bytes(),
            SolidShape::Box { .. } | SolidShape::Grid { .. } | SolidShape::Terrain { .. } | SolidShape::Compound => 0,
        };
        size_of::<Self>() + names.chain(self.parts.iter().map(Self::memory_bytes)).sum::<usize>() + surface
    }
}

/// Of what boxes meet. A solid of the first format has the hash that it had.
impl Feed for Solid {
    fn feed(&self, to: &mut Digest) {
        let Traits { layers, collides_with, surface_velocity, traction, moves, .. } = &self.traits;
        to.put(&self.id).put(&self.pose.position).put(&self.pose.rotation).put(&self.geometry);
        to.put(layers).put(collides_with);
        if self.has_footing() || *moves || !self.parts.is_empty() {
            to.put("more").put(surface_velocity).put(traction).put(moves).put(&self.parts);
        }
    }
}
