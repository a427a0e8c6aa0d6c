/// The quickest way to cover a distance: speed up, cruise, and brake to rest at its end. It is
/// worked out exactly, so that one long step ends where many short ones do.
pub(super) struct TrapezoidalProfile {
    pub speed: f32,
    pub top_speed: f32,
    pub acceleration: f32,
    /// Infinite for one who does not brake.
    pub to_go: f32,
}

impl TrapezoidalProfile {
    /// The distance covered in that time, and the speed then.
    #[inline]
    pub fn after(self, dt: f32) -> (f32, f32) {
        let Self { speed, top_speed, acceleration, to_go } = self;
        let cruised = speed * dt;
        if speed == top_speed && speed * speed < 2.0 * acceleration * (to_go - cruised) {
            return (cruised, speed);
        }
        if acceleration == 0.0 {
            return (0.0, 0.0);
        }
        let speed = speed.min((2.0 * acceleration * to_go).sqrt());
        let peak = top_speed.min((acceleration * to_go + speed * speed / 2.0).sqrt());
        let changing = (peak - speed).abs() / acceleration;
        if dt < changing {
            let reached = speed + (peak - speed) * dt / changing;
            return (speed.midpoint(reached) * dt, reached);
        }
        let (changed, braking) = (speed.midpoint(peak) * changing, peak / acceleration);
        if peak == 0.0 {
            return (changed, 0.0);
        }
        let cruising = ((to_go - changed) / peak - braking / 2.0).max(0.0);
        if dt - changing < cruising {
            return (changed + peak * (dt - changing), peak);
        }
        let until_rest = (braking - (dt - changing - cruising)).max(0.0);
        (to_go - acceleration * until_rest * until_rest / 2.0, acceleration * until_rest)
    }
}
