//! An agent's searches, which it does itself or a crowd does for it.

use glam::Vec3;

use super::{Agent, LocationState, plan::Need};
use crate::{
    Path, Point,
    math::point::is_usable,
    query::{endpoints::Endpoints, nav_query::NavQuery, scratch::Scratch},
};

/// Another way replaces the one in use only at this share of its cost.
const CLEARLY_BETTER: f32 = 0.9;

/// What a plan costs besides its steps and its waypoints, counted in steps.
const OVERHEAD: u32 = 8;

/// A search that an agent wants.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Request {
    ends: Endpoints,
    goal: Vec3,
}

impl Request {
    /// A saved request may hold anything.
    pub fn fits(&self, level: &impl NavQuery) -> bool {
        [self.ends.start, self.ends.end]
            .iter()
            .all(|end| is_usable(end.position) && level.has_node(end.node, false))
    }
}

impl<P: Point> Agent<P> {
    #[inline]
    pub(crate) fn wants_search(&self) -> bool {
        self.plan.need != Need::Nothing
            && self.order.state.is_moving()
            && self.location_state != LocationState::OnLink
    }

    pub(crate) fn ticket(&mut self) -> &mut u32 {
        &mut self.plan.ticket
    }

    /// There is none if the agent or its destination is nowhere, which its next step deals with.
    pub(crate) fn request(&mut self, level: &impl NavQuery) -> Option<Request> {
        let goal = self.order.destination;
        let ends = Endpoints::find(level, self.options(), self.position, goal);
        if ends.is_none() {
            self.forget_route();
        }
        Some(Request { ends: ends?, goal })
    }

    /// As [`search`](Self::search), between steps.
    pub(crate) fn search_between_steps(
        &mut self,
        level: &impl NavQuery,
        request: Request,
        budget: u32,
        scratch: &mut Scratch,
    ) -> u32 {
        // The path begins where the agent was, on the level, when the search began.
        let (position, stays) = (self.position, scratch.is_paused || self.settings.moved_by_game);
        let work = self.search(level, request, budget, scratch);
        if stays && position != self.position {
            (self.position, self.location_state) = (position, LocationState::Unknown);
        }
        work
    }

    /// Searches for up to `budget` steps, and takes the path if that ends the search. Returns the
    /// work that it did.
    pub(super) fn search(
        &mut self,
        level: &impl NavQuery,
        Request { ends, goal }: Request,
        budget: u32,
        scratch: &mut Scratch,
    ) -> u32 {
        let mut found = Path::<P>::empty();
        found.waypoints = std::mem::take(&mut scratch.draft);
        ends.connect(level, &self.options().clone().budget(budget), scratch, &mut found);
        if !found.is_cut_short() {
            self.consider(&found, goal);
        }
        scratch.draft = found.waypoints;
        scratch.frontier.spent.saturating_add(scratch.draft.len() as u32 + OVERHEAD)
    }

    fn consider(&mut self, found: &Path<P>, goal: Vec3) {
        if self.plan.need == Need::Check && !self.prefers(found) {
            (self.plan.need, self.plan.searched_goal, self.plan.ticket) = (Need::Nothing, goal, 0);
        } else {
            let path = &mut self.route.path;
            path.waypoints.clone_from(&found.waypoints);
            (path.reach, path.cost) = (found.reach, found.cost);
            self.take_up_route(goal);
        }
    }

    /// Whether a path is the route in use pulled tight, or clearly beats it.
    fn prefers(&self, found: &Path<P>) -> bool {
        let corner = self.route.corners_ahead().next().map(|(_, corner)| corner.position);
        let cost = self.plan.price * self.route.remaining(self.position);
        found.corners().nth(1).map(P::to_3d) == corner || found.cost < CLEARLY_BETTER * cost
    }
}
