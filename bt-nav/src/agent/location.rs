//! Where on the level an agent stands, and how it finds that out again.

use glam::{Vec3, Vec3Swizzles};

use super::{Agent, MoveState, options_or_default, plan::Need};
use crate::{
    IntoPoint, Point,
    math::{
        plane::horizontal_distance,
        point::{is_usable, storable},
    },
    query::{
        nav_query::{NavLocation, NavQuery},
        path::{Kind, Waypoint},
    },
};

/// From how many times the level's margin an agent walks back onto the level.
const WAY_BACK: f32 = 4.0;

/// How often an agent beside its path checks that the corner ahead is still in line, in seconds.
const CHECK_EVERY: f32 = 0.25;

/// How many radii from a corner an agent beside its path starts to look round it.
const CORNER_RADII: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum LocationState {
    /// The agent is new or has been moved, or the level has changed.
    Unknown,
    /// Exactly on its path, which is known to be walkable and gives the ground's height.
    OnPath,
    /// In this node, from where each step is checked against the level.
    Beside(u32),
    /// On the off-mesh link that ends at the waypoint ahead.
    OnLink,
}

impl<P: Point> Agent<P> {
    /// Tells the agent where the game's controller, physics or animation has moved it. It keeps its
    /// speed and its move, and plans again only if it cannot get back onto its path.
    ///
    /// On an off-mesh link that the agent crosses by itself, this does nothing.
    pub fn set_position(&mut self, position: impl IntoPoint<P>) {
        let position = storable(position);
        if self.location_state == LocationState::OnLink {
            if self.settings.links_by_game {
                self.position = position;
            }
        } else if position != self.position {
            if position.distance(self.position) > self.settings.radius {
                self.stuck_detector.next_check = 0.0;
            }
            (self.position, self.location_state) = (position, LocationState::Unknown);
        }
    }

    /// Puts the agent somewhere else, at rest. Its move starts afresh there, and its home stays.
    #[doc(alias = "teleport")]
    pub fn warp(&mut self, position: impl IntoPoint<P>) {
        (self.position, self.velocity, self.speed) = (storable(position), Vec3::ZERO, 0.0);
        self.stuck_detector = Default::default();
        self.forget_route();
        if self.order.state.is_moving() {
            self.order.state = MoveState::Pending;
        }
    }

    /// Where the agent stands, if on the level.
    #[inline]
    pub(super) fn get_location(&self, level: &impl NavQuery) -> Option<NavLocation> {
        match self.location_state {
            LocationState::Beside(node) => Some(NavLocation { position: self.position, node }),
            _ => (level.locate_near(self.position, self.likely_node(), self.options()))
                .filter(|&place| !self.is_walled_off(level, place)),
        }
    }

    /// The nearest ground can be in the next room, when the agent's own has gone.
    #[inline]
    fn is_walled_off(&self, level: &impl NavQuery, place: NavLocation) -> bool {
        let waist = Vec3::Y * self.settings.height / 2.0;
        horizontal_distance(self.position, place.position) > level.margin() / 10.0
            && level.enters_wall([self.position + waist, place.position + waist])
    }

    /// The nearest ground on the agent's own side of any wall.
    fn refuge(&self, level: &impl NavQuery) -> Option<NavLocation> {
        let (from, margin) = (Some(self.position).filter(|&at| is_usable(at))?, level.margin());
        let nearest = level.nearest(from, WAY_BACK * margin, None, self.options())?;
        if !self.is_walled_off(level, nearest) {
            return Some(nearest);
        }
        let steps = -WAY_BACK as i8..=WAY_BACK as i8;
        let around =
            steps.clone().flat_map(|x| steps.clone().map(move |z| [x, 0, z].map(f32::from)));
        let places = around
            .filter_map(|step| level.locate(from + Vec3::from(step) * margin, self.options()));
        let distance = |place: &NavLocation| place.position.distance(from);
        places
            .filter(|&place| !self.is_walled_off(level, place))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// A node of open ground that the agent may well stand in.
    #[inline]
    pub(super) fn likely_node(&self) -> Option<u32> {
        match self.location_state {
            LocationState::Beside(node) => Some(node),
            LocationState::OnPath => {
                let near = self.route.ahead().or_else(|| self.route.path.waypoints.last().copied());
                near.filter(|near| !near.is_landing()).map(|near| near.node)
            }
            LocationState::Unknown | LocationState::OnLink => None,
        }
    }

    /// As [`get_location`](Self::get_location), and from now on it does not count as on its path.
    #[inline]
    pub(super) fn leave_path(&mut self, level: &impl NavQuery) -> Option<NavLocation> {
        let place = self.get_location(level)?;
        self.stand(place);
        Some(place)
    }

    #[inline]
    pub(super) fn stand(&mut self, place: NavLocation) {
        (self.position, self.location_state) = (place.position, LocationState::Beside(place.node));
        self.route.pass_crossings();
    }

    /// For an agent that is off the level: heads for the nearest ground, or else fails.
    pub(super) fn walk_back(&mut self, level: &impl NavQuery, dt: f32) {
        match self.refuge(level) {
            Some(ground) => {
                self.turn_towards((ground.position - self.position).xz());
                self.position =
                    self.position.move_towards(ground.position, self.settings.speed * dt);
            }
            None => self.fail_for_want_of_a_path(),
        }
    }

    /// For an agent beside its path: drops the corner ahead once the next one is in line, and asks
    /// for a new path if neither is.
    pub(super) fn optimize_path_visibility(
        &mut self,
        level: &impl NavQuery,
        place: NavLocation,
        dt: f32,
    ) {
        let options = options_or_default(&self.options);
        let is_in_line = |to| level.can_walk(place, to, options);
        let Some(corner) = self.route.ahead().filter(Waypoint::is_corner) else {
            return;
        };
        let (corner, radius) = (corner.position, self.settings.radius);
        let gap = horizontal_distance(place.position, corner);
        let after = self.route.corners_ahead().nth(1);
        let is_passed = after.is_some_and(|(_, after)| match after.kind {
            Kind::Landing(_) => gap <= radius,
            _ => {
                let is_beyond =
                    (place.position - corner).xz().dot((after.position - corner).xz()) > 0.0;
                (is_beyond || gap <= CORNER_RADII * radius) && is_in_line(after.position)
            }
        });
        self.stuck_detector.next_check -= dt;
        if is_passed {
            self.route.pass();
            self.route.pass_crossings();
        } else if self.stuck_detector.next_check <= 0.0 {
            self.stuck_detector.next_check = CHECK_EVERY;
            if self.plan.need != Need::Path
                && (self.stuck_detector.is_snagged() || !is_in_line(corner))
            {
                (self.plan.need, self.plan.ticket) = (Need::Path, 0);
            }
        }
    }
}
