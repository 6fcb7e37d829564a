//! Rays against balls, and upright capsules and discs, in closed form. Parry 0.31 iterates for these
//! (query/ray/ray_support_map.rs), and reports near misses as hits.

use crate::base::Vec3;

/// Where a line is inside a convex solid, as distances along it, and the normal where it goes in.
#[derive(Clone, Copy)]
struct Span {
    enters: f64,
    leaves: f64,
    normal: Vec3,
}

const EVERYWHERE: Span = Span { enters: f64::NEG_INFINITY, leaves: f64::INFINITY, normal: Vec3::ZERO };

/// The distance to a solid disc or capsule about Y along the unit vector `heading`, and its normal, of any length.
/// A ray that leaves it within `skin` of its start does not hit it.
pub(crate) fn cast_upright(
    start: Vec3,
    heading: Vec3,
    [radius, half_height]: [f64; 2],
    has_caps: bool,
    skin: f64,
) -> Option<(f64, Vec3)> {
    let flat = |v: Vec3| Vec3::new(v.x, 0.0, v.z);
    let disc = round(flat(start), flat(heading), radius)
        .zip(slab(start.y, heading.y, half_height))
        .map(|(a, b)| Span { leaves: a.leaves.min(b.leaves), ..if a.enters >= b.enters { a } else { b } });
    let cap = |y: f64| has_caps.then(|| round(start - Vec3::new(0.0, y, 0.0), heading, radius)).flatten();
    [cap(half_height), cap(-half_height), disc]
        .into_iter()
        .flatten()
        .filter(|span| span.enters.max(skin) <= span.leaves)
        .map(|span| (span.enters.max(0.0), span.normal))
        .min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Within `radius` of the origin.
fn round(start: Vec3, heading: Vec3, radius: f64) -> Option<Span> {
    let pace = heading.dot(heading);
    if pace < 1e-30 {
        return (start.dot(start) <= radius * radius).then_some(EVERYWHERE);
    }
    let middle = -start.dot(heading) / pace;
    let nearest = start + heading * middle;
    let room = radius * radius - nearest.dot(nearest);
    let half = (room >= 0.0).then(|| (room / pace).sqrt())?;
    Some(Span { enters: middle - half, leaves: middle + half, normal: nearest - heading * half })
}

/// Within `half` of the plane y = 0.
fn slab(start: f64, heading: f64, half: f64) -> Option<Span> {
    if heading == 0.0 {
        return (start.abs() <= half).then_some(EVERYWHERE);
    }
    let far = half.copysign(heading);
    Some(Span { enters: (-far - start) / heading, leaves: (far - start) / heading, normal: Vec3::new(0.0, -far, 0.0) })
}
