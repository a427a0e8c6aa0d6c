//! Keeps an agent's route in step with its destination, by the cheapest means that will do: as it
//! is, a straight line, a patch of its end, or else a search.

use glam::{Vec3, Vec3Swizzles};

use super::{Agent, LocationState, MoveState, goal_hysteresis::GoalHysteresis, options_or_default};
use crate::{
    Point,
    math::plane::horizontal_distance,
    query::{
        endpoints::Endpoints,
        nav_query::NavQuery,
        path::{Reach, Waypoint},
        scratch::Scratch,
    },
};

/// As a share of the way that is left: how far a goal may move with nothing done about it, how far
/// an unreachable one may, how far before a search checks the patches, and how far for one patch.
const IGNORED_DRIFT: f32 = 0.03;
const IGNORED_DRIFT_OUT_OF_REACH: f32 = 0.1;
const CHECKED_DRIFT: f32 = 0.15;
const PATCHED_DRIFT: f32 = 0.25;

/// For how many seconds after it has moved a goal counts as a moving one.
const PURSUIT: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Need {
    #[default]
    Nothing,
    /// The route works, but there may be a better one.
    Check,
    Path,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Plan {
    pub need: Need,
    /// Whether the route was made for the level as it is, and its node numbers hold.
    pub is_current: bool,
    /// The goal that the route leads to.
    pub goal: Vec3,
    /// Where that was at the latest search.
    pub searched_goal: Vec3,
    /// What a metre of the route costs, on average.
    pub price: f32,
    /// The seconds for which the goal still counts as a moving one.
    pub pursuit: f32,
    /// Names the search that a crowd has under way for the agent, or is 0.
    pub ticket: u32,
    #[cfg_attr(feature = "serde", serde(rename = "dither"))]
    pub goal_hysteresis: GoalHysteresis,
}

impl<P: Point> Agent<P> {
    pub(super) fn forget_route(&mut self) {
        self.route.clear();
        self.plan = Plan::default();
        self.location_state = LocationState::Unknown;
    }

    /// Whether the route takes the agent about where it has been told to go.
    #[inline]
    pub(super) fn is_on_course(&self) -> bool {
        self.plan.need != Need::Path || {
            let drift = self.plan.goal.distance(self.order.destination);
            drift < PATCHED_DRIFT * self.route.remaining(self.position)
        }
    }

    /// Within `near` of its end, a complete path serves only the very goal it was made for.
    #[inline]
    pub(super) fn follow_goal(&mut self, level: &impl NavQuery, near: f32) {
        let is_unmoved = self.plan.is_current && self.plan.goal == self.order.destination;
        if !is_unmoved && self.plan.need != Need::Path {
            self.follow_moved_goal(level, near);
        }
    }

    fn follow_moved_goal(&mut self, level: &impl NavQuery, near: f32) {
        let (goal, options) = (self.order.destination, options_or_default(&self.options));
        let (drift, remaining) =
            (self.plan.goal.distance(goal), self.route.remaining(self.position));
        let end = self.route.path.waypoints.last().filter(|_| self.plan.is_current);
        let end = end.map(Waypoint::place);
        let is_patchable = end.is_some() && drift <= PATCHED_DRIFT * remaining + level.margin();
        self.plan.pursuit = if is_patchable { PURSUIT } else { 0.0 };

        let serves = end.is_some_and(|end| match self.route.path.is_complete() {
            true => drift <= IGNORED_DRIFT * (remaining - near),
            false => {
                let to_cover = remaining + horizontal_distance(end.position, self.plan.goal);
                drift <= IGNORED_DRIFT_OUT_OF_REACH * to_cover
                    && !level.is_reachable([self.position, goal], options)
            }
        });
        if serves {
            return;
        }
        let likely = [self.likely_node(), end.map(|end| end.node)];
        let Some(ends) = Endpoints::find_near(level, options, [self.position, goal], likely) else {
            return self.fail_for_want_of_a_path();
        };
        if end.is_some_and(|end| {
            self.plan.goal_hysteresis.holds(level, options, goal, [end, ends.end])
        }) {
            self.plan.goal = goal;
        } else if self.lay_directly(level, ends, None) {
            self.take_up_route(goal);
        } else if is_patchable && self.patch(level, ends) {
            self.plan.goal = goal;
        } else {
            (self.plan.need, self.plan.ticket) = (Need::Path, 0);
        }
    }

    /// Joins the new end to one of the route's last two corners, or else to its old end.
    fn patch(&mut self, level: &impl NavQuery, ends: Endpoints) -> bool {
        let anchors = {
            let corners = self.route.corners_ahead().rev();
            let mut corners = corners.filter(|(_, corner)| corner.is_corner());
            [(); 3].map(|()| corners.next().map(|(index, _)| index))
        };
        let mut earliest_first = anchors.into_iter().rev().flatten();
        let Some(anchor) = earliest_first.find(|&at| self.lay_directly(level, ends, Some(at)))
        else {
            return false;
        };
        self.route.path.waypoints.drain(..self.route.next);
        self.route.measure(0);
        let drift = self.plan.searched_goal.distance(self.order.destination);
        if Some(anchor) == anchors[0] || drift > CHECKED_DRIFT * self.route.remaining(self.position)
        {
            self.plan.need = Need::Check;
        }
        true
    }

    /// If a straight line leads to the end from a waypoint, or else from the start, makes that the
    /// rest of the path.
    fn lay_directly(
        &mut self,
        level: &impl NavQuery,
        ends: Endpoints,
        anchor: Option<usize>,
    ) -> bool {
        let (path, options) = (&mut self.route.path, options_or_default(&self.options));
        let from = anchor.map_or(ends.start, |anchor| path.waypoints[anchor].place());
        let old = path.waypoints.len();
        let cost = Scratch::with(|scratch| {
            level.direct_route([from, ends.end], options, scratch, &mut path.waypoints)
        });
        let Some(cost) = cost else {
            return false;
        };
        // Both the old part and the new have the anchor.
        path.waypoints.drain(anchor.map_or(0..old, |anchor| anchor + 1..old + 1));
        path.reach = if ends.complete { Reach::Complete } else { Reach::Partial };
        path.cost = anchor.map_or(cost, |_| self.plan.price * path.length());
        true
    }

    /// Sets out on a whole new path.
    pub(super) fn take_up_route(&mut self, goal: Vec3) {
        let start = self.route.path.waypoints[0].position;
        self.route.measure(1);
        self.plan = Plan {
            need: Need::Nothing,
            is_current: true,
            goal,
            searched_goal: goal,
            price: (self.route.path.cost / self.route.remaining(start).max(f32::MIN_POSITIVE))
                .min(f32::MAX),
            ticket: 0,
            ..self.plan
        };
        self.location_state = LocationState::OnPath;
        self.position = start;
        // A corner costs no speed, and an about-turn all of it.
        let turn = self.velocity.xz().normalize_or_zero().dot(self.route.heading(start));
        self.speed *= (1.0 + turn).clamp(0.0, 1.0);
    }

    pub(super) fn fail_for_want_of_a_path(&mut self) {
        self.forget_route();
        self.order.state = MoveState::Failed;
    }
}
