//! The rigid lane's 16 layer bits, and which name holds each.

use std::sync::Arc;

use crate::backend::Groups;
use crate::base::limits::MAX_RIGID_LAYERS;
use crate::base::{Arrange, PhysicsError, Result, check};
use crate::scene::{Collider, Settings};

// An empty list means all, even the names that got no bit. So every list carries one more bit, which only an empty list
// on the other side shares: two lists of dropped names still do not meet.
const ON_SOMETHING: u32 = 1 << MAX_RIGID_LAYERS;
const MEETS_SOMETHING: u32 = 2 * ON_SOMETHING;
const ALL: u32 = 2 * MEETS_SOMETHING - 1;

/// A name keeps its bit while any collider uses it, and after that until another name needs it.
#[derive(Clone, Default)]
pub(crate) struct Layers {
    /// The name of each bit.
    names: Arc<Vec<String>>,
    /// How often colliders list each bit's name.
    uses: [usize; MAX_RIGID_LAYERS],
    /// How often they list a name that has no bit.
    dropped_uses: usize,
}

impl Layers {
    pub fn restore(names: Vec<String>) -> Result<Self> {
        check::count(names.len(), MAX_RIGID_LAYERS, "layers", "layers")?;
        check::layers(&names, "layers")?;
        match (0..names.len()).find(|&i| names[..i].contains(&names[i])) {
            Some(i) => {
                Err(PhysicsError::invalid("", format!("\"{}\" is listed twice", names[i])).within_item("layers", i))
            }
            None => Ok(Self { names: Arc::new(names), ..Self::default() }),
        }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Counts a collider in, with a `sign` of 1, or out, with -1.
    pub fn count(&mut self, collider: &Collider, sign: isize) {
        for name in collider.layer_names() {
            let bit = self.names.iter().position(|known| known == name);
            let uses = bit.map_or(&mut self.dropped_uses, |bit| &mut self.uses[bit]);
            *uses = uses.wrapping_add_signed(sign);
        }
    }

    /// Whether a counted collider has a name without a bit.
    pub fn drops_any(&self) -> bool {
        self.dropped_uses > 0
    }

    /// The bits that a new name can have: first those that never had a name, then, if `reuse`, those of unused names.
    pub fn free_bits(&self, reuse: bool) -> impl Iterator<Item = usize> {
        let named = self.names.len();
        (named..MAX_RIGID_LAYERS).chain((0..named).filter(move |&bit| reuse && self.uses[bit] == 0))
    }

    /// Gives the free bits to the dropped names of these counted colliders, in the order of the names. Every collider
    /// that has a dropped name must be among them.
    pub fn admit<'a>(&mut self, colliders: impl Iterator<Item = &'a Collider>, reuse: bool) {
        let mut waiting: Vec<_> =
            colliders.flat_map(Collider::layer_names).filter(|name| !self.names.contains(name)).collect();
        waiting.arrange();
        let free: Vec<_> = self.free_bits(reuse).collect();
        for (bit, uses) in free.into_iter().zip(waiting.chunk_by(|a, b| a == b)) {
            let names = Arc::make_mut(&mut self.names);
            names.resize(names.len().max(bit + 1), String::new());
            names[bit].clone_from(uses[0]);
            self.uses[bit] = uses.len();
            self.dropped_uses -= uses.len();
        }
    }

    /// The collider's names that got no bit.
    pub fn dropped<'a>(&self, collider: Option<&'a Collider>) -> Vec<&'a String> {
        let mut names: Vec<_> =
            collider.into_iter().flat_map(Collider::layer_names).filter(|name| !self.names.contains(name)).collect();
        names.arrange();
        names.dedup();
        names
    }

    fn bits(&self, names: &[String], extra: u32) -> u32 {
        if names.is_empty() {
            return ALL;
        }
        self.names
            .iter()
            .zip(0..)
            .filter(|(name, _)| names.contains(name))
            .fold(extra, |bits, (_, bit)| bits | 1 << bit)
    }

    pub fn groups(&self, settings: &Settings) -> Groups {
        Groups { on: self.bits(settings.layers, ON_SOMETHING), meets: self.bits(settings.meets, MEETS_SOMETHING) }
    }
}
