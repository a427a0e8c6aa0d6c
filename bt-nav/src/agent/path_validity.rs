//! An agent's reaction to a change of its level.

use glam::Vec3Swizzles;

use super::{Agent, LocationState, options_or_default, plan::Need};
use crate::{
    Point,
    math::{content_hash::ContentHash, plane::horizontal_distance},
    query::{nav_query::NavQuery, path::Kind},
};

/// A way through a new opening is looked for only if it might be at most this share as long.
const WORTH_A_LOOK: f32 = 0.98;

impl<P: Point> Agent<P> {
    /// Brings the route and the location up to date, if the level is not the one they were made
    /// for.
    #[inline]
    pub(crate) fn check_path_validity(&mut self, level: &impl NavQuery) {
        if self.level != level.get_content_hash() || !self.is_vetted {
            self.catch_up(level);
        }
    }

    #[cold]
    fn catch_up(&mut self, level: &impl NavQuery) {
        if !std::mem::replace(&mut self.is_vetted, true) {
            self.vet(level);
        }
        let since = std::mem::replace(&mut self.level, level.get_content_hash());
        if since == self.level {
            return;
        }
        let options = options_or_default(&self.options);
        let remap_node = level.get_node_remap(since, options);
        let has_opened = level.may_shorten(since, [self.position.xz(); 2], f32::INFINITY);
        if self.plan.is_current && !self.route.renumber(remap_node) {
            // Where something has gone, the path may bend round nothing.
            self.plan.is_current =
                !has_opened && self.route.repair_path(level, options, self.position);
            if self.location_state != LocationState::OnLink {
                self.location_state = LocationState::Unknown;
            }
        }
        self.plan.ticket = 0;
        self.location_state = match self.location_state {
            LocationState::Beside(node) => {
                remap_node(node).map_or(LocationState::Unknown, LocationState::Beside)
            }
            location_state => location_state,
        };
        if !self.plan.is_current {
            if self.plan.need == Need::Check {
                self.plan.need = Need::Path;
            }
        } else if self.plan.need == Need::Nothing && has_opened {
            self.weigh_openings(level, since);
        }
    }

    fn weigh_openings(&mut self, level: &impl NavQuery, since: ContentHash) {
        let (path, ends) = (&self.route.path, [self.position.xz(), self.plan.goal.xz()]);
        let remaining = self.route.remaining(self.position);
        if !path.is_complete() {
            self.plan.is_current = false;
            if self.location_state == LocationState::OnPath {
                self.location_state = LocationState::Unknown;
            }
        } else if remaining * WORTH_A_LOOK > horizontal_distance(self.position, self.plan.goal)
            && level.may_shorten(since, ends, remaining * WORTH_A_LOOK)
        {
            self.plan.need = Need::Check;
        }
    }

    /// A saved agent may hold anything. Drops a route or a location that does not fit its level.
    fn vet(&mut self, level: &impl NavQuery) {
        self.settings = self.settings.usable();
        let (waypoints, next) = (&self.route.path.waypoints, self.route.next);
        let fits = |node, kind| {
            self.level != level.get_content_hash()
                || level.has_node(node, matches!(kind, Kind::Landing(_)))
        };
        let ahead = waypoints.iter().skip(next.min(waypoints.len().saturating_sub(1)));
        let is_sound = next <= waypoints.len()
            && waypoints.get(next).copied() == self.route.ahead()
            && waypoints.last().is_none_or(|end| end.is_corner())
            && (!self.plan.is_current || ahead.clone().all(|to| fits(to.node, to.kind)))
            && match self.location_state {
                LocationState::Unknown => true,
                LocationState::OnPath => self.plan.is_current,
                LocationState::Beside(node) => fits(node, Kind::Corner),
                LocationState::OnLink => self.link().is_some(),
            };
        if !is_sound {
            self.forget_route();
        }
    }
}
