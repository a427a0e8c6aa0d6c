//! Tries a fan of velocities, four at a time, and weighs how far each strays from the desired
//! velocity against how soon it would meet someone.

use glam::{Vec2, Vec4};

/// How many seconds ahead agents look.
pub(super) const HORIZON: f32 = 1.2;

/// The turns from the desired velocity that are tried to either side, as their cosines and sines:
/// 5°, 12°, 22° and 35°, and then 52°, 75°, 105° and 145°. Backing off is what breaks up an arch of
/// agents.
const TURNS: [[Vec4; 2]; 2] = [
    [Vec4::new(0.9962, 0.9781, 0.9272, 0.8192), Vec4::new(0.0872, 0.2079, 0.3746, 0.5736)],
    [Vec4::new(0.6157, 0.2588, -0.2588, -0.8192), Vec4::new(0.7880, 0.9659, 0.9659, 0.5736)],
];

/// The shares of the wished speed that are tried straight on, and with each turn.
const STRAIGHT_PACES: Vec4 = Vec4::new(1.0, 0.8, 0.55, 0.3);
const TURNED_PACES: [f32; 2] = [1.0, 0.6];

/// Beside straying from the desired velocity, the costs of changing velocity and of meeting
/// someone.
const CHANGE: f32 = 0.5;
const DANGER: f32 = 4.0;

/// A meeting this many seconds away is half as dangerous as one at once.
const IMMINENT: f32 = 0.5;

/// All prefer the same side, a little at first and more when held up, so that ties are broken and
/// lanes form.
const SIDEDNESS: [f32; 2] = [0.1, 0.4];

/// Agents aim to pass at this share of the room that they need.
const PASSING: f32 = 1.05;

/// An agent counts on doing at least this much of the avoiding, since the other may be unable to.
const LEAST_SHARE: f32 = 0.8;

/// Another agent, as it bears on the choice.
#[derive(Clone, Copy, Default)]
pub(super) struct Obstacle {
    pub direction: Vec2,
    pub distance: f32,
    /// The distance to keep.
    pub room: f32,
    pub velocity: Vec2,
    /// How much of the avoiding falls to this agent.
    pub share: f32,
}

pub(super) struct LookAhead<'a> {
    pub desired_velocity: Vec2,
    pub present: Vec2,
    /// The seconds for which the agent has been held up, which make it bolder.
    pub delay: f32,
    pub horizon: f32,
    pub obstacles: &'a [Obstacle],
}

impl LookAhead<'_> {
    /// The desired velocity itself, if that meets no one.
    pub fn best(&self, walls: impl Iterator<Item = (Vec2, f32)> + Clone) -> Vec2 {
        let Self { desired_velocity, present, delay, horizon, obstacles } = *self;
        let (aside, scale) = (desired_velocity.perp(), desired_velocity.length_recip());
        let (change, danger) = (CHANGE / (1.0 + 2.0 * delay), DANGER / (1.0 + delay));
        let sidedness = SIDEDNESS[0] + SIDEDNESS[1] * delay.min(1.0);
        let mut best = (f32::INFINITY, desired_velocity);
        // Tells whether the first of the four meets no one.
        let mut weigh = |along: Vec4, across: Vec4| {
            let (mut x, mut y) = (
                along * desired_velocity.x + across * aside.x,
                along * desired_velocity.y + across * aside.y,
            );
            for (normal, speed) in walls.clone() {
                let excess = (-speed - x * normal.x - y * normal.y).max(Vec4::ZERO);
                (x, y) = (x + excess * normal.x, y + excess * normal.y);
            }
            let meetings = obstacles.iter().map(|other| other.time_to_meet(present, x, y));
            let soonest = meetings.fold(Vec4::splat(horizon), Vec4::min);
            let from = |to: Vec2| roots((x - to.x) * (x - to.x) + (y - to.y) * (y - to.y)) * scale;
            // What a wall leaves of the turn, or pressing against it would count as keeping to a
            // side.
            let across = (x * aside.x + y * aside.y) * (scale * scale);
            let costs =
                from(desired_velocity) + change * from(present) + danger / (soonest + IMMINENT)
                    - sidedness * across;
            let least = costs.min_position();
            if costs[least] < best.0 {
                best = (costs[least], Vec2::new(x[least], y[least]));
            }
            soonest.x == horizon
        };
        if weigh(STRAIGHT_PACES, Vec4::ZERO) {
            return desired_velocity;
        }
        for [cosines, sines] in TURNS {
            for pace in TURNED_PACES {
                weigh(cosines * pace, sines * pace);
                weigh(cosines * pace, sines * -pace);
            }
        }
        best.1
    }
}

impl Obstacle {
    /// For each of four velocities that the agent might change to, if the other does the rest.
    #[inline]
    fn time_to_meet(&self, present: Vec2, x: Vec4, y: Vec4) -> Vec4 {
        let gain = self.share.max(LEAST_SHARE).recip();
        let base = present - present * gain - self.velocity;
        let (x, y) = (x * gain + base.x, y * gain + base.y);
        let room = (PASSING * self.room).min(self.distance);
        let approach = (x * self.direction.x + y * self.direction.y) * self.distance;
        let (speed_squared, clearance) =
            (x * x + y * y, self.distance * self.distance - room * room);
        let discriminant = approach * approach - speed_squared * clearance;
        let meets = approach.cmpgt(Vec4::ZERO) & discriminant.cmpgt(Vec4::ZERO);
        Vec4::select(meets, (approach - roots(discriminant)) / speed_squared, Vec4::INFINITY)
    }
}

#[inline]
fn roots(numbers: Vec4) -> Vec4 {
    numbers.map(f32::sqrt)
}
