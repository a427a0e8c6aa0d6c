//! Points, plane geometry and hashing. Imports no other module of the crate.

pub(crate) mod content_hash;
pub(crate) mod convex;
#[cfg(feature = "serde")]
pub(crate) mod large_integer;
pub(crate) mod plane;
pub(crate) mod point;
#[cfg(feature = "serde")]
pub(crate) mod validation;

/// Clamps `value` to `0..=limit`. NaN becomes 0.
#[inline]
pub(crate) fn clamp_non_negative(value: f32, limit: f32) -> f32 {
    if value > 0.0 { value.min(limit) } else { 0.0 }
}
