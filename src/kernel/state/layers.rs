//! The rigid lane's 16 layer bits, and which name holds each.

use std::sync::Arc;

use crate::backend::Groups;
use crate::base::limits::MAX_RIGID_LAYERS;
use crate::base::{PhysicsError, Result, check};
use crate::scene::Collider;

/// Stands for every name that has no bit. Only an empty list, which means all, is on it.
const UNNAMED: u32 = 1 << MAX_RIGID_LAYERS;
const ALL: u32 = 2 * UNNAMED - 1;

/// Names in the order of first use. A name keeps its bit for good, so a collider's bits never change under it.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Layers(Arc<Vec<String>>);

fn names_of(collider: &Collider) -> impl Iterator<Item = &String> {
    collider.layers.iter().chain(collider.meets())
}

impl Layers {
    pub fn restore(names: Vec<String>) -> Result<Self> {
        check::count(names.len(), MAX_RIGID_LAYERS, "layers", "layers")?;
        check::layers(&names, "layers")?;
        match (0..names.len()).find(|&i| names[..i].contains(&names[i])) {
            Some(i) => {
                Err(PhysicsError::invalid("", format!("\"{}\" is listed twice", names[i])).within_item("layers", i))
            }
            None => Ok(Self(Arc::new(names))),
        }
    }

    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// Gives the free bits to the new names of one tick, in the order of the names.
    pub fn admit<'a>(&mut self, colliders: impl Iterator<Item = &'a Collider>) {
        let mut new: Vec<_> = colliders.flat_map(names_of).filter(|name| !self.0.contains(name)).collect();
        new.sort_unstable();
        new.dedup();
        for name in new.into_iter().take(MAX_RIGID_LAYERS - self.0.len()) {
            Arc::make_mut(&mut self.0).push(name.clone());
        }
    }

    /// The collider's names that got no bit.
    pub fn dropped<'a>(&self, collider: Option<&'a Collider>) -> Vec<&'a String> {
        let mut names: Vec<_> = collider.into_iter().flat_map(names_of).filter(|name| !self.0.contains(name)).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn bits(&self, names: &[String]) -> u32 {
        if names.is_empty() {
            return ALL;
        }
        self.0.iter().zip(0..).filter(|(name, _)| names.contains(name)).map(|(_, bit)| 1 << bit).sum()
    }

    pub fn groups(&self, collider: Option<&Collider>) -> Groups {
        collider.map_or(Groups { on: ALL, meets: ALL }, |c| Groups {
            on: self.bits(&c.layers),
            meets: self.bits(c.meets()),
        })
    }

    /// The bits that a query with these layers sees, or `None` if it sees everything.
    pub fn filter(&self, names: &[String]) -> Option<u32> {
        (!names.is_empty()).then(|| self.bits(names) | UNNAMED)
    }
}
