//! What an entity touches.

use serde::Serialize;

use crate::base::{Arrange, Id, Vec3};
use crate::kernel::room::Kernel;
use crate::kernel::state::{Record, Relation};

/// A solid that an entity touches, or touched in the last tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Contact {
    /// What is touched.
    pub entity: Id,
    /// The middle of where they press on each other.
    pub point: Vec3,
    /// Out of what is touched.
    pub normal: Vec3,
    /// What they gave each other along the normal over the tick, in newton seconds.
    pub impulse: f64,
}

impl Kernel {
    /// The solids that an entity touches, or bounced off within the newest tick, in the order of their ids.
    ///
    /// The impulse is 0 where the solver has none: between a character and what is not dynamic, and for all from an
    /// abort or a cold load until the next tick.
    pub fn contacts(&self, id: impl Into<Id>) -> Vec<Contact> {
        let id = id.into();
        let Some(own) = self.table.current(id.key()).filter(|record| record.is_called(&id)) else { return Vec::new() };
        let mut solved =
            self.world.as_ref().map(|world| world.read(|world| world.contacts(id.key()))).unwrap_or_default();
        // Between shapes of very different sizes the solver can lose its normal to rounding.
        solved.retain(|found| Vec3::from(found.normal).direction().is_some());
        let mut contacts = Vec::from_iter(solved.iter().filter_map(|found| {
            Some(Contact {
                entity: self.table.current(found.keys[1])?.id().clone(),
                point: Vec3::from(found.point).canonical(),
                normal: Vec3::from(found.normal).canonical(),
                impulse: found.impulse.max(0.0) + 0.0,
            })
        }));
        let changes = self.pending.as_ref().map_or(&[][..], |pending| &pending.pairs);
        let unsolved = self.touching.partners(id.key(), changes).into_iter();
        let unsolved = unsolved.filter(|&key| solved.binary_search_by_key(&key, |found| found.keys[1]).is_err());
        contacts.extend(unsolved.filter_map(|key| nearest_contact(own, self.table.current(key)?)));
        contacts.arrange_by_key(|contact| contact.entity.key());
        contacts
    }
}

/// The contact of two solids that are known to touch, at the point of one that is nearest to the middle of the other.
fn nearest_contact(own: &Record, other: &Record) -> Option<Contact> {
    Relation::between(&own.def, &other.def).filter(|&relation| relation != Relation::Trigger)?;
    let moves = |record: &Record| record.def.is_dynamic() || record.def.summary.is_character;
    let (mover, surface, side) = if moves(own) { (own, other, 1.0) } else { (other, own, -1.0) };
    let solids = surface.def.parts().iter().filter(|part| !part.is_trigger);
    let nearest = solids.filter_map(|part| {
        part.geometry.closest_point(part.pose_at(surface.pose()), mover.pose().position, f64::INFINITY)
    });
    let hit = nearest.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
    let (point, normal) = (hit.point.canonical(), (hit.normal * side).canonical());
    Some(Contact { entity: other.id().clone(), point, normal, impulse: 0.0 })
}
