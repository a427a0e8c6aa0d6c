//! Chooses a velocity among others, in two stages. The first looks ahead, and makes a swerve that
//! the agent's inertia allows. The second keeps it from closing more than its share of any gap in
//! this step. Standing still always satisfies that, so no two come to overlap.

use glam::{Vec2, Vec3Swizzles};

use super::{
    half_planes::HalfPlanes,
    look_ahead::{HORIZON, LookAhead, Obstacle},
    neighbour::Neighbour,
    neighbours::Neighbours,
};
use crate::AgentSettings;

const MAX_NEIGHBOURS: usize = 8;

/// As shares of two radii: how far apart walkers like to be, and how near counts as touching.
const ELBOW_ROOM: f32 = 1.15;
const TOUCHING: f32 = 1.3;

/// A swerve may be this much sharper than the agent's acceleration.
const AGILITY: f32 = 1.5;

/// One agent and the nearest others, for one step.
pub(crate) struct ObstacleAvoidanceQuery<'a> {
    me: Neighbour,
    /// Nearest first, each with its distance squared.
    others: [Option<(f32, &'a Neighbour)>; MAX_NEIGHBOURS],
    settings: &'a AgentSettings,
}

/// What an agent would do if it were alone.
#[derive(Clone, Copy)]
pub(crate) struct Intent {
    pub velocity: Vec2,
    /// The length of the rest of the move.
    pub to_go: f32,
    /// Whether its latest step was a swerve, out of which it has yet to come.
    pub is_swerving: bool,
    pub dt: f32,
}

impl<'a> ObstacleAvoidanceQuery<'a> {
    /// There is none if no one is near.
    #[inline]
    pub fn new(crowd: &'a Neighbours, me: Neighbour, settings: &'a AgentSettings) -> Option<Self> {
        let mut others = [None; MAX_NEIGHBOURS];
        crowd.each_near(&me, f32::INFINITY, settings.height, |other, squared| {
            let is_farther = |entry: &Option<(f32, _)>| entry.is_none_or(|(far, _)| far > squared);
            if is_farther(&others[MAX_NEIGHBOURS - 1]) {
                let mut place = MAX_NEIGHBOURS - 1;
                while place > 0 && is_farther(&others[place - 1]) {
                    others[place] = others[place - 1];
                    place -= 1;
                }
                others[place] = Some((squared, other));
            }
        });
        others[0].map(|_| Self { me, others, settings })
    }

    fn others(&self) -> impl Iterator<Item = &'a Neighbour> {
        self.others.iter().map_while(|other| Some(other.as_ref()?.1))
    }

    /// Whether the agent is up against someone who stands on its goal, or against `enough` of those
    /// who have settled for the same.
    pub fn is_crowded_out(&self, stopping_distance: f32, enough: usize) -> bool {
        let me = &self.me;
        let to_goal = |of: &Neighbour| of.position.xz().distance(me.goal);
        let reach = |other: &Neighbour| TOUCHING * (me.radius + other.radius);
        let is_near = |other, distance| distance <= reach(other) + stopping_distance;
        let in_the_way = || {
            let standing =
                self.others().filter(|other| !other.is_walking && to_goal(other) < to_goal(me));
            standing.filter(|other| me.bearing(other).1 <= reach(other))
        };
        let settled = in_the_way().filter(|other| is_near(other, other.goal.distance(me.goal)));
        in_the_way().any(|other| is_near(other, to_goal(other))) || settled.count() >= enough
    }

    /// The intended velocity itself, if nothing is in its way. Each wall is its normal, and the
    /// speed with which it may be approached.
    pub fn velocity(
        &self,
        intent: Intent,
        walls: impl Iterator<Item = (Vec2, f32)> + Clone,
    ) -> Vec2 {
        let (me, Intent { velocity: desired_velocity, dt, .. }) = (&self.me, intent);
        let (mut obstacles, mut count) = ([Obstacle::default(); MAX_NEIGHBOURS], 0);
        let (mut push, mut overlap_push) = (Vec2::ZERO, Vec2::ZERO);
        for other in self.others() {
            let (direction, distance) = me.bearing(other);
            let room = me.room_from(other);
            let share = if other.is_walking && other.priority == me.priority { 0.5 } else { 1.0 };
            let mut velocity = Vec2::ZERO;
            if other.is_walking {
                let deference = me.deference_to(other);
                velocity = expected(other.velocity, direction, deference);
                push +=
                    Neighbour::push(direction, distance, ELBOW_ROOM * room, dt) * (1.0 + deference);
            }
            overlap_push += Neighbour::push(direction, distance, room, dt);
            obstacles[count] = Obstacle { direction, distance, room, velocity, share };
            count += usize::from(room > 0.0);
        }
        let (obstacles, speed) = (&obstacles[..count], desired_velocity.length());
        // What lies beyond the goal is in no one's way.
        let horizon = HORIZON.min(intent.to_go / speed).max(dt);
        let look_ahead = LookAhead {
            desired_velocity,
            present: me.velocity,
            delay: me.delay,
            horizon,
            obstacles,
        };
        let mut velocity = look_ahead.best(walls.clone()) + push + overlap_push;
        if velocity != desired_velocity || intent.is_swerving {
            velocity =
                me.velocity.move_towards(velocity, AGILITY * self.settings.acceleration * dt);
        }

        let closing = |other: &Obstacle| (other.distance - other.room).max(0.0) * other.share / dt;
        if velocity == desired_velocity
            && obstacles.iter().all(|other| desired_velocity.dot(other.direction) <= closing(other))
        {
            return desired_velocity;
        }
        let mut choice = HalfPlanes::new(velocity, self.settings.speed.max(speed));
        walls.for_each(|(normal, speed)| choice.demand(normal, -speed));
        obstacles.iter().for_each(|other| choice.demand(-other.direction, -closing(other)));
        choice.best
    }
}

/// The velocity to reckon with in another who is in this direction. One who gives way expects the
/// other to stop backing off and come on, and one who has the right of way expects it to halt.
#[inline]
fn expected(velocity: Vec2, direction: Vec2, deference: f32) -> Vec2 {
    let receding = velocity.dot(direction);
    let change = if deference > 0.0 { -2.0 * receding.max(0.0) } else { receding.min(0.0) };
    velocity + direction * change * deference
}
