//! Where a predicted room is drawn: between its last two ticks, with past corrections fading out.

use rustc_hash::FxHashMap;

use crate::base::limits::MAX_SIZE;
use crate::base::{Pose, Quat, Result, check};
use crate::kernel::Kernel;

/// An offset below this, in metres and in half radians, has been eased out.
const EASED_OUT: f64 = 1e-6;

pub(super) struct Easing {
    /// Where the entities that the latest tick moved began it.
    starts: FxHashMap<u64, Pose>,
    /// What is left of each entity's corrections: a shift, and a turn about its own origin.
    offsets: FxHashMap<u64, Pose>,
    half_life_seconds: f64,
    snap_distance: f64,
}

impl Default for Easing {
    fn default() -> Self {
        Self { starts: Default::default(), offsets: Default::default(), half_life_seconds: 0.1, snap_distance: 4.0 }
    }
}

fn offset_by(pose: Pose, offset: Pose) -> Pose {
    Pose { position: pose.position + offset.position, rotation: offset.rotation.after(pose.rotation) }
}

/// The offset that takes `from` to `to`.
fn offset_between(from: Pose, to: Pose) -> Pose {
    Pose { position: to.position - from.position, rotation: to.rotation.after(from.rotation.inverse()) }
}

impl Easing {
    pub fn configure(&mut self, mut half_life_seconds: f64, mut snap_distance: f64) -> Result<()> {
        check::range(&mut half_life_seconds, 0.0, 1e6, "halfLifeSeconds")?;
        check::range(&mut snap_distance, 0.0, MAX_SIZE, "snapDistance")?;
        (self.half_life_seconds, self.snap_distance) = (half_life_seconds, snap_distance);
        Ok(())
    }

    /// Takes the kernel's pending tick as the latest.
    pub fn follow(&mut self, kernel: &Kernel) {
        self.starts.clear();
        kernel.pending_starts().for_each(|(key, start)| _ = self.starts.insert(key, start));
    }

    /// Adds to each offset what the correction takes from the pose, so that nothing that is drawn jumps.
    pub fn correct(&mut self, guessed: &Kernel, corrected: &Kernel) {
        for (key, now) in corrected.poses() {
            let Some(was) = guessed.pose(key).filter(|&was| was != now) else { continue };
            let start = self.starts.get(&key).map(|&start| offset_by(start, offset_between(was, now)));
            let drawn = self.offsets.get(&key).map_or(was, |&offset| offset_by(was, offset));
            let offset = offset_between(now, drawn);
            let is_eased = offset.position.length() <= self.snap_distance && self.half_life_seconds > 0.0;
            self.offsets.insert(key, if is_eased { offset } else { Pose::default() });
            self.starts.insert(key, start.filter(|_| is_eased).unwrap_or(now));
        }
    }

    /// Forgets the latest tick's motion, when the present has jumped to another tick.
    pub fn stand_still(&mut self) {
        self.starts.clear();
    }

    /// Where to draw the entity with this key, which is at `now`.
    pub fn draw(&self, key: u64, now: Pose, alpha: f64) -> Pose {
        let start = self.starts.get(&key).filter(|_| alpha < 1.0);
        let pose = start.map_or(now, |start| start.towards(now, alpha.max(0.0)));
        let Pose { position, rotation } = self.offsets.get(&key).map_or(pose, |&offset| offset_by(pose, offset));
        Pose { position: position.canonical(), rotation: rotation.normalised() }
    }

    pub fn ease(&mut self, mut elapsed_seconds: f64) -> Result<()> {
        check::range(&mut elapsed_seconds, 0.0, f64::MAX, "elapsedSeconds")?;
        if elapsed_seconds > 0.0 {
            let left = libm::exp(-std::f64::consts::LN_2 * elapsed_seconds / self.half_life_seconds);
            self.offsets.retain(|_, offset| {
                *offset = Pose::default().towards(*offset, left);
                let Quat { x, y, z, .. } = offset.rotation;
                offset.position.length() + x.abs() + y.abs() + z.abs() >= EASED_OUT
            });
        }
        Ok(())
    }
}
