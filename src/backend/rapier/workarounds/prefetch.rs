//! Asks the processor early for the contacts that the narrow phase is about to read.
//!
//! Rapier 0.36 goes through its pairs in the order of one array (geometry/narrow_phase/pair_update.rs), but each pair's
//! manifold and points lie elsewhere on the heap, so in a large pile it mostly waits for memory. This remembers where
//! they were in the substep before. The addresses are hints and are never read through, so a stale one costs only time.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rapier3d::prelude::{ContactManifold, NarrowPhase};

/// The contacts of fewer pairs stay in the cache anyway.
const LEAST_PAIRS: usize = 2048;
/// How many pairs ahead it asks.
const DISTANCE: usize = 12;
const CACHE_LINE: usize = 64;

pub(crate) struct Prefetcher {
    /// The bytes from one pair to the next.
    stride: usize,
    /// A ring with a slot for each pair, chosen by the pair's address. Each holds the addresses of a manifold, its
    /// points and its solver contacts.
    seen: Box<[[AtomicUsize; 3]]>,
    /// The last slot that was prefetched.
    asked: AtomicUsize,
}

impl Prefetcher {
    /// A larger prefetcher, if the narrow phase has outgrown the slots of the current one.
    pub fn grown(phase: &NarrowPhase, slots: usize) -> Option<Self> {
        let pairs = phase.contact_graph().raw_graph().raw_edges();
        (cfg!(target_arch = "x86_64") && pairs.len() >= LEAST_PAIRS && pairs.len() > slots).then(|| Self {
            stride: size_of_val(&pairs[0]),
            seen: (0..(pairs.len() + 1).next_power_of_two()).map(|_| Default::default()).collect(),
            asked: AtomicUsize::new(0),
        })
    }

    pub fn slots(&self) -> usize {
        self.seen.len()
    }

    /// Notes the pair that holds `manifolds`, and asks for those that follow it.
    #[inline]
    pub fn pass(&self, manifolds: &Vec<ContactManifold>) {
        let seen = |place: usize| &self.seen[place & (self.seen.len() - 1)];
        let place = std::ptr::from_ref(manifolds).addr() / self.stride;
        let asked = Some(self.asked.load(Relaxed)).filter(|asked| (place..=place + DISTANCE).contains(asked));
        for next in asked.unwrap_or(place)..place + DISTANCE {
            let [manifold, points, contacts] = seen(next + 1).each_ref().map(|address| address.load(Relaxed));
            (0..3).for_each(|line| prefetch(manifold + line * CACHE_LINE));
            [points, points + CACHE_LINE, contacts].into_iter().for_each(prefetch);
        }
        self.asked.store(place + DISTANCE, Relaxed);
        if let Some(manifold) = manifolds.first() {
            let (own, contacts) = (manifolds.as_ptr().addr(), &manifold.data.solver_contacts);
            let points = if manifold.points.is_empty() { own } else { manifold.points.as_ptr().addr() };
            let contacts = if contacts.is_empty() { own } else { contacts.as_ptr().addr() };
            seen(place).iter().zip([own, points, contacts]).for_each(|(slot, address)| slot.store(address, Relaxed));
        }
    }
}

#[inline(always)]
fn prefetch(_address: usize) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "the instruction has no safe form")]
    // SAFETY: every x86-64 processor has it, and it neither reads nor faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(_address));
    }
}
