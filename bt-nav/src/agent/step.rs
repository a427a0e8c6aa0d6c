//! One frame of an agent's life.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Agent, LocationState, MoveState, options_or_default, plan::Need,
    velocity_profile::TrapezoidalProfile,
};
use crate::{
    Level, Point,
    agent::avoidance::Neighbours,
    math::{clamp_non_negative, plane::rounding, point::Embedded},
    query::{
        nav_query::{NavLocation, NavQuery},
        path::{Kind, Waypoint},
        scratch::Scratch,
    },
};

/// An agent has arrived when no more than this is left to walk.
const ARRIVAL_TOLERANCE: f32 = 1e-4;

const MAX_SECONDS: f32 = 1e9;

/// The share of its distance from the level that a body beside it is asked to make up in a second.
const PULL_ONTO_LEVEL: f32 = 2.0;

impl<P: Point> Agent<P> {
    /// Finds a path if the move needs one, and walks it for `dt` seconds. To avoid others or to
    /// plan on a budget, use [`Crowd::step`](crate::Crowd::step) instead.
    ///
    /// However long the step, it follows the path and ends no farther than the move does. With a
    /// `dt` that is zero, negative or NaN the agent plans but does not walk.
    pub fn step(&mut self, level: &impl Level<Point = P>, dt: f32) {
        self.step_among(level.parts().0, None, dt);
    }

    /// With no `crowd`, the agent does its own searches.
    #[inline]
    pub(crate) fn step_among(
        &mut self,
        level: &impl NavQuery,
        crowd: Option<&Neighbours>,
        dt: f32,
    ) {
        let dt = clamp_non_negative(dt, MAX_SECONDS);
        self.check_path_validity(level);
        let is_busy = self.order.state.is_moving() || self.location_state == LocationState::OnLink;
        if is_busy || self.speed > 0.0 {
            self.travel(level, crowd, dt);
        } else {
            self.rest(level, crowd, dt);
        }
        if self.facing != self.gaze {
            self.facing = turned(self.facing, self.gaze, self.settings.turn_rate.to_radians() * dt);
        }
    }

    #[inline]
    fn rest(&mut self, level: &impl NavQuery, crowd: Option<&Neighbours>, dt: f32) {
        self.velocity = Vec3::ZERO;
        self.stuck_detector.relax(dt);
        if let Some(crowd) = crowd.filter(|_| self.settings.avoidance && level.has_free_space()) {
            let start = self.position;
            self.make_room(level, crowd, dt);
            self.report(start, start, dt);
        }
    }

    fn travel(&mut self, level: &impl NavQuery, crowd: Option<&Neighbours>, dt: f32) {
        self.update_stuck_detector();
        let body = self.position;
        if self.location_state == LocationState::Unknown && self.leave_path(level).is_none() {
            self.speed = 0.0;
            if self.order.state.is_moving() && !self.order.is_stopped {
                self.walk_back(level, dt);
            }
            return self.report(body, body, dt);
        }
        let (start, mut left) = (self.position, dt);
        let mut has_crossed = false;
        loop {
            if self.location_state == LocationState::OnLink {
                (left, has_crossed) = (self.cross_link(left), true);
            }
            if self.location_state == LocationState::OnLink
                || (has_crossed && self.location_state == LocationState::Unknown)
            {
                break;
            }
            left = self.go(level, crowd, left);
            if self.location_state != LocationState::OnLink {
                break;
            }
        }
        // A controller cannot be expected to jump or to climb.
        self.report(if has_crossed { self.position } else { body }, start, dt);
    }

    /// Sets the velocity from the step that began at `start`. If the game moves the agent, takes
    /// that step back, to where the `body` is.
    #[inline]
    fn report(&mut self, body: Vec3, start: Vec3, dt: f32) {
        let velocity = (self.position - start) * dt.recip();
        if dt > 0.0 {
            self.velocity = if velocity.is_finite() { velocity } else { Vec3::ZERO };
        }
        if self.settings.moved_by_game && self.position != body {
            if self.position != start && self.location_state != LocationState::OnLink {
                self.velocity += (start - body).xz().to_3d() * PULL_ONTO_LEVEL;
            }
            (self.position, self.location_state) = (body, LocationState::Unknown);
        }
    }

    /// Plans and walks, until the time is up or a link begins. Returns the time that is left then.
    #[inline]
    fn go(&mut self, level: &impl NavQuery, crowd: Option<&Neighbours>, dt: f32) -> f32 {
        if self.order.state.is_moving() {
            self.update_route(level, crowd.is_none(), dt);
        }
        let is_under_way = self.order.state.is_moving() && self.is_on_course();
        if is_under_way {
            self.order.state = MoveState::UnderWay;
        }
        let goes = is_under_way && !self.order.is_stopped;
        let is_complete = self.route.path.is_complete();
        let stop = if is_complete { self.order.stopping_distance } else { 0.0 };
        let stop = stop.min(self.route.after_last_link);
        let remaining = self.route.remaining(self.position);
        let to_go = (remaining - stop).max(0.0);

        // One who brakes for a moving goal never catches up with it.
        let pursues = self.plan.pursuit > 0.0;
        self.plan.pursuit -= dt;
        let stride = TrapezoidalProfile {
            speed: self.speed,
            top_speed: if goes { self.settings.speed * self.order.pace } else { 0.0 },
            acceleration: self.settings.acceleration,
            to_go: if pursues { f32::INFINITY } else { to_go },
        };
        let (mut distance, speed) = stride.after(dt);
        self.speed = speed;
        let finishes = to_go <= distance + ARRIVAL_TOLERANCE;
        if finishes {
            (distance, self.speed) = (to_go, if pursues { speed.min(to_go / dt) } else { 0.0 });
        }
        // The time spent in a crowd's queue for a new path does not count as being stuck.
        let expects_progress: bool = goes && self.plan.need != Need::Path;
        self.stuck_detector.expect(remaining, if expects_progress { distance } else { 0.0 }, dt);

        let crowd = crowd.filter(|_| self.settings.avoidance && level.has_free_space() && dt > 0.0);
        let is_over = match crowd.and_then(|crowd| self.steer(level, crowd, distance, to_go, dt)) {
            Some(is_crowded_out) => is_crowded_out || to_go <= ARRIVAL_TOLERANCE,
            None => {
                // Summed lengths are rounded, so the very end is reached by asking for everything.
                let left =
                    self.walk(level, if finishes && stop == 0.0 { f32::MAX } else { distance });
                if goes && self.may_take_link() && dt > 0.0 {
                    self.location_state = LocationState::OnLink;
                    let walked = remaining - self.route.remaining(self.position);
                    return clamp_non_negative(
                        dt - walked / self.settings.speed.max(f32::MIN_POSITIVE),
                        dt,
                    );
                }
                finishes && left.is_none()
            }
        };
        if is_over && is_under_way && self.plan.need != Need::Path && !self.wait_for_tile(level, dt)
        {
            self.order.state = if is_complete { MoveState::Arrived } else { MoveState::Failed };
            self.plan.goal_hysteresis = Default::default();
        }
        0.0
    }

    /// Returns whether an agent at the end of its path keeps its move, until a tile is loaded.
    fn wait_for_tile(&mut self, level: &impl NavQuery, dt: f32) -> bool {
        let Some(end) = self.route.path.waypoints.last() else {
            return false;
        };
        !self.route.path.is_complete()
            && level.awaits_tile(end.position, self.order.destination)
            && self.stuck_detector.add_wait(dt)
    }

    #[inline]
    fn update_route(&mut self, level: &impl NavQuery, searches: bool, dt: f32) {
        self.follow_goal(level, self.order.stopping_distance + self.settings.speed * dt);
        if let LocationState::Beside(node) = self.location_state {
            self.optimize_path_visibility(level, NavLocation { position: self.position, node }, dt);
        }
        if searches
            && self.wants_search()
            && let Some(request) = self.request(level)
        {
            Scratch::with(|scratch| self.search(level, request, u32::MAX, scratch));
        }
    }

    #[inline]
    pub(super) fn may_take_link(&self) -> bool {
        self.route.after_last_link < f32::MAX
            && self.plan.is_current
            && self.route.ahead().as_ref().is_some_and(Waypoint::is_landing)
    }

    /// Walks a horizontal distance, round as many corners as it takes. Returns what is left of it
    /// if a link or a wall comes first.
    #[inline]
    fn walk(&mut self, level: &impl NavQuery, mut distance: f32) -> Option<f32> {
        while let Some(ahead) = self.route.ahead() {
            if ahead.is_landing() {
                return Some(distance);
            }
            if ahead.kind == Kind::Vertex {
                distance = self.move_along_edge(ahead, distance)?;
                continue;
            }
            let offset = (ahead.position - self.position).xz();
            let length = offset.length();
            let reaches = distance >= length;
            if !reaches && distance == 0.0 {
                break;
            }
            // The direction of a leg of next to no length is only rounding.
            if length > 1e-3 {
                self.gaze = offset / length;
            }
            let to = match reaches {
                true => ahead.position.xz(),
                false => self.position.xz() + offset * (distance / length),
            };
            if let LocationState::Beside(node) = self.location_state {
                let from = NavLocation { position: self.position, node };
                self.stand(level.move_along_surface(from, to, options_or_default(&self.options)).0);
                let is_there = self.position.xz().distance(to)
                    <= 1e-3 * level.margin() + 4.0 * rounding(to)
                    && (!reaches || (self.position.y - ahead.position.y).abs() <= level.margin());
                if !is_there {
                    return Some(distance);
                } else if reaches && self.plan.is_current {
                    self.location_state = LocationState::OnPath;
                }
            }
            if self.location_state == LocationState::OnPath {
                self.position =
                    if reaches { ahead.position } else { self.route.ground(level, ahead, to) };
            }
            if !reaches {
                break;
            }
            distance -= length;
            self.route.pass();
            if self.location_state != LocationState::OnPath {
                self.route.pass_crossings();
            }
        }
        None
    }

    /// Moves up to `distance` straight towards `vertex`. Returns the rest if it gets there.
    fn move_along_edge(&mut self, vertex: Waypoint, distance: f32) -> Option<f32> {
        let rest: f32 = distance - vertex.get_distance_from(self.position);
        if distance > 0.0 {
            self.turn_towards((vertex.position - self.position).xz());
        }
        if self.plan.is_current {
            self.location_state = LocationState::OnPath;
        }
        self.position = if rest < 0.0 {
            self.position.move_towards(vertex.position, distance)
        } else {
            vertex.position
        };
        (rest >= 0.0).then(|| {
            self.route.pass();
            rest
        })
    }
}

/// One unit vector, turned towards another by at most an angle.
#[inline]
fn turned(from: Vec2, to: Vec2, radians: f32) -> Vec2 {
    // The chord is a little shorter than the arc, and needs no trigonometry.
    if from.distance_squared(to) <= radians * radians {
        return to;
    }
    Vec2::from_angle(radians.copysign(from.perp_dot(to))).rotate(from).normalize()
}
