use glam::Vec2;

/// Eight neighbours, the eight cells around, and the wall that a step has met.
const CAPACITY: usize = 17;

/// Finds the velocity nearest to the desired one within limits that are added one by one, the most
/// important first. A limit that cannot be kept along with those before it is dropped.
pub(super) struct HalfPlanes {
    desired_velocity: Vec2,
    top_speed: f32,
    /// Each allows the velocities that go at least so far along its normal.
    limits: [(Vec2, f32); CAPACITY],
    count: usize,
    pub best: Vec2,
}

impl HalfPlanes {
    pub fn new(desired_velocity: Vec2, top_speed: f32) -> Self {
        Self {
            desired_velocity,
            top_speed,
            limits: [(Vec2::ZERO, 0.0); CAPACITY],
            count: 0,
            best: desired_velocity.clamp_length_max(top_speed),
        }
    }

    /// Demands `velocity.dot(normal) >= least`, for a unit vector.
    #[inline]
    pub fn demand(&mut self, normal: Vec2, least: f32) {
        if self.count == CAPACITY {
            return;
        }
        if self.best.dot(normal) < least {
            // The new best lies on the new limit.
            let Some(best) = self.best_on(normal, least) else {
                return;
            };
            self.best = best;
        }
        self.limits[self.count] = (normal, least);
        self.count += 1;
    }

    fn best_on(&self, normal: Vec2, least: f32) -> Option<Vec2> {
        let (origin, along) = (normal * least, normal.perp());
        let half_chord = (self.top_speed * self.top_speed - least * least).sqrt();
        let (mut low, mut high) = (-half_chord, half_chord);
        for &(other, least) in &self.limits[..self.count] {
            let (slope, short) = (along.dot(other), least - origin.dot(other));
            if slope > 1e-5 {
                low = low.max(short / slope);
            } else if slope < -1e-5 {
                high = high.min(short / slope);
            } else if short > 1e-5 {
                return None;
            }
        }
        let fits = half_chord >= 0.0 && low <= high + 1e-5;
        fits.then(|| origin + along * self.desired_velocity.dot(along).max(low).min(high))
    }
}
