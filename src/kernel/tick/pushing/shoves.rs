//! Characters that shove each other.
//!
//! A shove moves the other character and gives it no velocity, which its own deceleration would take away at once.

use super::lane::{Lane, Stride};

/// A shove is no faster than the shover's force would make the other character in this time.
const SHOVE_SECONDS: f64 = 0.25;

/// Lets one character shove the one that it walks into most directly, and follow. `strides` are everybody's, by key.
pub(super) fn shove_neighbour(lane: &mut Lane, stride: &Stride, strides: &[Stride]) -> Option<()> {
    let own = lane.pusher(stride.key)?;
    lane.look_around(own.key, 0.0);
    let characters = lane.neighbours.obstacles.iter().filter(|other| other.is_character());
    let touched = characters.filter_map(|other| Some((other.id.key(), own.way_into(other)?)));
    let (key, way) = touched.max_by(|a, b| stride.wanted.dot(a.1).total_cmp(&stride.wanted.dot(b.1)))?;
    let (other, theirs) = (lane.pusher(key)?, strides[strides.binary_search_by_key(&key, |it| it.key).ok()?]);
    // Two that lean on each other with equal momentum stay where they are.
    let momentum = own.mass * stride.urge(way) - other.mass * theirs.urge(-way).max(0.0);
    let speed = (momentum / (own.mass + other.mass)).min(own.max_force * SHOVE_SECONDS / other.mass);
    let distance = speed * stride.seconds - stride.made.dot(way).max(0.0);
    if distance > 0.0 {
        let gained = lane.displace(key, way * distance, None).dot(way).max(0.0);
        lane.displace(own.key, way * gained, None);
        lane.speed_up(own.key, way, gained / stride.seconds);
    }
    Some(())
}
