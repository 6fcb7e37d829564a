//! The small checks that every component is validated with.
//!
//! Each one also makes its value canonical (no negative zero, unit quaternions), so equal values have equal bits.

use std::fmt;

use super::error::{ErrorCode, PhysicsError, Result};
use super::limits::{MAX_COORDINATE, MAX_LAYERS_PER_LIST, MAX_NAME_BYTES, MAX_SAFE_INTEGER, MAX_SIZE, MIN_SIZE};
use super::quat::Quat;
use super::vec3::Vec3;

/// A number as a message shows it: plain where that is short, else with an exponent.
pub(crate) struct Shown(pub f64);

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_infinite() {
            return f.write_str(if self.0 < 0.0 { "-Infinity" } else { "Infinity" });
        }
        // Ryu is smaller than the standard library's formatting, and a browser downloads it.
        let mut buffer = ryu::Buffer::new();
        let text = buffer.format(self.0);
        f.write_str(text.strip_suffix(".0").unwrap_or(text))
    }
}

#[cold]
fn out_of_range(value: f64, min: f64, max: f64, path: &str) -> PhysicsError {
    let wanted = match (min, max) {
        (f64::MIN, f64::MAX) => "a finite number".into(),
        (f64::MIN, _) => format!("a finite number up to {}", Shown(max)),
        _ => format!("a number from {} to {}", Shown(min), Shown(max)),
    };
    PhysicsError::invalid(path, format!("expected {wanted}, got {}", Shown(value)))
}

#[inline]
pub(crate) fn range(value: &mut f64, min: f64, max: f64, path: &str) -> Result<()> {
    *value += 0.0;
    if (min..=max).contains(value) { Ok(()) } else { Err(out_of_range(*value, min, max, path)) }
}

pub(crate) fn optional(value: &mut Option<f64>, min: f64, max: f64, path: &str) -> Result<()> {
    value.as_mut().map_or(Ok(()), |value| range(value, min, max, path))
}

pub(crate) fn finite(value: &mut f64, path: &str) -> Result<()> {
    range(value, f64::MIN, f64::MAX, path)
}

#[inline]
pub(crate) fn components(v: &mut Vec3, min: f64, max: f64, path: &str) -> Result<()> {
    [(&mut v.x, "x"), (&mut v.y, "y"), (&mut v.z, "z")]
        .into_iter()
        .try_for_each(|(value, axis)| range(value, min, max, axis))
        .map_err(|e| e.within(path))
}

/// Every component within `limit`, either way.
#[inline]
pub(crate) fn vector(v: &mut Vec3, limit: f64, path: &str) -> Result<()> {
    components(v, -limit, limit, path)
}

#[inline]
pub(crate) fn point(v: &mut Vec3, path: &str) -> Result<()> {
    vector(v, MAX_COORDINATE, path)
}

pub(crate) fn size(value: &mut f64, path: &str) -> Result<()> {
    range(value, MIN_SIZE, MAX_SIZE, path)
}

pub(crate) fn extents(v: &mut Vec3, path: &str) -> Result<()> {
    components(v, MIN_SIZE, MAX_SIZE, path)
}

/// Like [`extents`], but a component may be negative.
pub(crate) fn scale(v: &mut Vec3, path: &str) -> Result<()> {
    for (value, axis) in [(&mut v.x, "x"), (&mut v.y, "y"), (&mut v.z, "z")] {
        let (min, max) = if *value < 0.0 { (-MAX_SIZE, -MIN_SIZE) } else { (MIN_SIZE, MAX_SIZE) };
        range(value, min, max, axis).map_err(|e| e.within(path))?;
    }
    Ok(())
}

/// The unit vector along `v`.
pub(crate) fn direction(mut v: Vec3, path: &str) -> Result<Vec3> {
    vector(&mut v, f64::MAX, path)?;
    v.direction().ok_or_else(|| PhysicsError::invalid(path, "expected a direction, got a vector of length 0"))
}

pub(crate) fn rotation(q: &mut Quat, path: &str) -> Result<()> {
    [(&mut q.x, "x"), (&mut q.y, "y"), (&mut q.z, "z"), (&mut q.w, "w")]
        .into_iter()
        .try_for_each(|(value, axis)| range(value, -MAX_COORDINATE, MAX_COORDINATE, axis))
        .map_err(|e| e.within(path))?;
    if q.length_squared() < MIN_SIZE * MIN_SIZE {
        let detail =
            format!("expected a quaternion of length {} or more; no rotation is [0, 0, 0, 1]", Shown(MIN_SIZE));
        return Err(PhysicsError::invalid(path, detail));
    }
    *q = q.normalised();
    Ok(())
}

pub(crate) fn as_safe_integer(number: f64) -> Option<u64> {
    let whole = number as u64;
    (whole as f64 == number && whole <= MAX_SAFE_INTEGER).then_some(whole)
}

pub(crate) fn safe_integer(value: u64, path: &str) -> Result<()> {
    at_most(value, MAX_SAFE_INTEGER, path)
}

pub(crate) fn at_most(value: u64, max: u64, path: &str) -> Result<()> {
    if value <= max {
        return Ok(());
    }
    Err(PhysicsError::invalid(path, format!("expected a whole number from 0 to {max}, got {value}")))
}

/// Refuses more than `limit` of `things`.
pub(crate) fn count(count: usize, limit: usize, things: &str, path: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(PhysicsError::new(ErrorCode::BudgetExceeded, path, format!("{count} {things} are over the limit of {limit}")))
}

pub(crate) fn name(name: &str, path: &str) -> Result<()> {
    if name.len() <= MAX_NAME_BYTES {
        return Ok(());
    }
    Err(PhysicsError::invalid(path, format!("a name of {} bytes is over the limit of {MAX_NAME_BYTES}", name.len())))
}

pub(crate) fn layers(names: &[String], path: &str) -> Result<()> {
    count(names.len(), MAX_LAYERS_PER_LIST, "layers", path)?;
    names.iter().enumerate().try_for_each(|(i, layer)| name(layer, "").map_err(|e| e.within_item(path, i)))
}
