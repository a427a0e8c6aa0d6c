//! The points at which a path may cross a portal between polygons of different prices.

use glam::{DVec2, Vec2};

/// Samples are this fraction of the distance from start to goal apart, and at least
/// `MIN_SPACING` metres.
const SPACING_FRACTION: f64 = 1.0 / 24.0;
const MIN_SPACING: f64 = 0.2;

/// The most intervals into which a portal is divided.
const MAX_INTERVAL_COUNT: f64 = 64.0;

/// Each halves the interval that holds the point of refraction.
const BISECTION_COUNT: usize = 14;

/// A straight line from `origin`, which ends on a portal.
pub(super) struct BorderCrossing {
    pub origin: DVec2,
    pub goal: DVec2,
    pub portal: [Vec2; 2],
    /// The part of the portal that is seen from the origin, in the same order.
    pub visible_ends: [DVec2; 2],
    /// Of the ground before the portal, and after it.
    pub prices: [f64; 2],
}

impl BorderCrossing {
    /// Evenly spaced points, and the one that would be best if the second price held all the way to
    /// the goal. Each has a number that is the same from every origin, for about the same position.
    /// With `needs_point` there is at least one.
    pub fn get_samples(
        &self,
        query_length: f64,
        needs_point: bool,
    ) -> impl Iterator<Item = (u32, DVec2)> {
        let [left, right]: [DVec2; 2] = self.portal.map(|end| end.as_dvec2());
        let spacing: f64 = (query_length * SPACING_FRACTION).max(MIN_SPACING);
        let count: f64 = (left.distance(right) / spacing).ceil().clamp(1.0, MAX_INTERVAL_COUNT);
        let get_offset = |point: DVec2| count * point.distance(left) / right.distance(left);
        let [first, last]: [f64; 2] = self.visible_ends.map(get_offset);
        let indices = (first.ceil() as u32).max(1)..=(last as u32).min(count as u32 - 1);
        let samples = indices.map(move |it| (2 * it, left.lerp(right, f64::from(it) / count)));
        let middle = needs_point.then(|| self.visible_ends[0].midpoint(self.visible_ends[1]));
        let refraction: Option<DVec2> = self.find_refraction_point().or(middle);
        samples.chain(refraction.map(|point| (2 * get_offset(point) as u32 + 1, point)))
    }

    /// `None` if the cost falls all the way to an end. A corner lies there, or on the line to it.
    fn find_refraction_point(&self) -> Option<DVec2> {
        let [mut low, mut high]: [DVec2; 2] = self.visible_ends;
        let direction: DVec2 = high - low;
        let is_cost_rising = |point: DVec2| {
            let [before, after]: [DVec2; 2] = [point - self.origin, point - self.goal];
            direction.dot(before) * after.length() * self.prices[0]
                + direction.dot(after) * before.length() * self.prices[1]
                > 0.0
        };
        // The origin may be at an end, where the cost has no gradient.
        if is_cost_rising(low + direction * 1e-6) || !is_cost_rising(high - direction * 1e-6) {
            return None;
        }
        for _ in 0..BISECTION_COUNT {
            let middle: DVec2 = low.midpoint(high);
            *(if is_cost_rising(middle) { &mut high } else { &mut low }) = middle;
        }
        Some(low.midpoint(high))
    }
}
