//! An agent among others: giving way and settling.

use glam::{Vec2, Vec3Swizzles};

use super::{Agent, MoveState};
use crate::{
    Point,
    agent::avoidance::{Intent, Neighbour, Neighbours, ObstacleAvoidanceQuery},
    query::nav_query::NavQuery,
};

/// The seconds of being held up after which an agent settles between two who have arrived, and
/// behind one. Waiting for two makes a heap and not a queue, but a corridor leaves no choice.
const SETTLE_AFTER: [f32; 2] = [0.3, 1.0];

impl<P: Point> Agent<P> {
    /// How the others in a crowd see the agent, if they do.
    pub(crate) fn as_neighbour(&self) -> Option<Neighbour> {
        let has_goal = !matches!(self.order.state, MoveState::Idle | MoveState::Failed);
        (self.settings.avoidance && self.position.is_finite()).then(|| Neighbour {
            position: self.position,
            velocity: self.velocity.xz(),
            goal: if has_goal && !self.order.is_stopped { self.plan.goal } else { self.position }
                .xz(),
            radius: self.settings.radius,
            delay: self.stuck_detector.delay,
            seat: self.seat,
            priority: self.settings.priority,
            is_walking: self.stuck_detector.is_walking,
        })
    }

    pub(crate) fn take_seat(&mut self, seat: u32) {
        self.seat = seat;
    }

    /// For an agent that stands: steps out of anyone who overlaps it.
    pub(super) fn make_room(&mut self, level: &impl NavQuery, crowd: &Neighbours, dt: f32) {
        let Some(me) = self.as_neighbour() else {
            return;
        };
        let push =
            crowd.push_on(&me, self.settings.height, dt).clamp_length_max(self.settings.speed);
        if push != Vec2::ZERO
            && let Some(from) = self.leave_path(level)
        {
            self.stand(
                level.move_along_surface(from, from.position.xz() + push * dt, self.options()).0,
            );
        }
    }

    /// Unless the way is free, moves the agent in place of a walk of this `distance`. Then tells
    /// whether it has come as near to its goal as others let it.
    pub(super) fn steer(
        &mut self,
        level: &impl NavQuery,
        crowd: &Neighbours,
        distance: f32,
        to_go: f32,
        dt: f32,
    ) -> Option<bool> {
        let is_swerving = self.stuck_detector.take_swerve();
        self.stuck_detector.is_walking = distance > 0.0;
        if self.may_take_link() {
            return None;
        }
        if distance == 0.0 {
            self.make_room(level, crowd, dt);
            return None;
        }
        let avoidance_query =
            ObstacleAvoidanceQuery::new(crowd, self.as_neighbour()?, &self.settings)?;
        let desired_velocity = self.route.heading(self.position) * (distance / dt);
        let [nestles, queues] = SETTLE_AFTER.map(|seconds| self.stuck_detector.delay > seconds);
        if nestles
            && avoidance_query
                .is_crowded_out(self.order.stopping_distance, if queues { 1 } else { 2 })
        {
            self.speed = 0.0;
            self.stuck_detector.stand();
            return Some(true);
        }
        let intent = Intent { velocity: desired_velocity, to_go, is_swerving, dt };
        let mut velocity = avoidance_query.velocity(intent, std::iter::empty());
        if velocity == desired_velocity {
            return None;
        }

        let (from, options) = (self.get_location(level)?, self.options());
        // The route itself may lead nearer to a wall than a swerve should.
        let approach =
            |(normal, gap): (Vec2, f32)| (normal, (gap / dt).max(-desired_velocity.dot(normal)));
        let walls = || level.walls_near(from).map(approach);
        let move_along_surface =
            |velocity| level.move_along_surface(from, from.position.xz() + velocity * dt, options);
        if walls().next().is_some() {
            velocity = avoidance_query.velocity(intent, walls());
        }
        let (mut to, wall) = move_along_surface(velocity);
        if let Some(normal) = wall {
            velocity = avoidance_query.velocity(intent, walls().chain([(normal, 0.0)]));
            (to, _) = move_along_surface(velocity);
        }
        self.stand(to);
        self.stuck_detector.is_swerving = true;
        // One who is let go does not shoot off, and one who shuffles does not spin.
        self.speed = self.speed.min(velocity.length().max(self.settings.speed / 2.0));
        self.turn_towards(velocity + desired_velocity / 2.0);
        Some(false)
    }
}
