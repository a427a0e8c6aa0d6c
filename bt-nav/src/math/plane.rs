//! Geometry as seen from above.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// Squared as `f64`, which fills a SIMD register. As `f32` the compiler fills the spare lanes with
/// the node number beside a position, a subnormal that doubled the time of an agent's step.
#[inline]
pub(crate) fn horizontal_distance(a: Vec3, b: Vec3) -> f32 {
    ((a - b).xz().as_dvec2().length_squared() as f32).sqrt()
}

/// Positive when `point` is left of the line from `a` to `b`, negative when right of it.
///
/// In `f64` the products are as good as exact, so the sign holds far from the origin too.
#[inline]
pub(crate) fn side(a: Vec2, b: Vec2, point: Vec2) -> f64 {
    let a = a.as_dvec2();
    (b.as_dvec2() - a).perp_dot(point.as_dvec2() - a)
}

pub(crate) fn nearest_on_segment(a: Vec2, b: Vec2, point: Vec2) -> Vec2 {
    let along = (point - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
    a + (b - a) * along.clamp(0.0, 1.0)
}

/// Each item of a closed outline with the one after it.
pub(crate) fn edges<T: Copy>(outline: &[T]) -> impl Iterator<Item = (T, T)> {
    let next = |i: usize| if i + 1 == outline.len() { 0 } else { i + 1 };
    (0..outline.len()).map(move |i| (outline[i], outline[next(i)]))
}

/// How far rounding can move a point with coordinates as large as these.
#[inline]
pub(crate) fn rounding(point: Vec2) -> f32 {
    1e-5 + point.abs().max_element() * 2.0 * f32::EPSILON
}

/// By way of glam, whose trigonometry the `deterministic` feature makes the same everywhere.
#[inline]
pub(crate) fn cosine(degrees: f32) -> f32 {
    Vec2::from_angle(degrees.to_radians()).x
}

/// The rectangle around two, each given by its lowest and its highest corner.
pub(crate) fn union(a: [Vec2; 2], b: [Vec2; 2]) -> [Vec2; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}
