//! Moving a cell at a time.

use std::collections::HashSet;

use glam::{IVec2, Vec3Swizzles};

use super::{Agent, LocationState, MoveState, plan::Plan};
use crate::{Grid, Point, query::nav_query::Parts};

/// After waiting for this many turns, an agent gives up.
const PATIENCE: f32 = 8.0;

/// The detour that an agent takes round an occupied cell, in cells. It doubles with each wait.
const DETOUR: f32 = 4.0;

impl<P: Point> Agent<P> {
    /// For a turn-based game, in place of [`step`](Self::step): moves to the middle of the next
    /// cell, and returns that cell. `occupied` holds the cells that no one may enter, and the
    /// agent moves its own entry there.
    ///
    /// It goes round those in its way, or waits if that is far. The longer it has waited, the
    /// farther it will go. Beside a destination that is occupied, it has arrived.
    ///
    /// ```
    /// use bt_nav::{Agent, Grid, glam::IVec2};
    ///
    /// let grid = Grid::from_ascii("...\n...")?;
    /// let mut occupied = [IVec2::new(0, 0), IVec2::new(1, 0)].into();
    /// let mut rat = Agent::new(grid.centre([0, 0]));
    /// rat.move_to(grid.centre([2, 0]), 0.0);
    /// assert_eq!(rat.take_turn(&grid, &mut occupied), Some([1, 1].into()));
    /// assert_eq!(rat.take_turn(&grid, &mut occupied), Some([2, 0].into()));
    /// # Ok::<(), bt_nav::GridError>(())
    /// ```
    pub fn take_turn(&mut self, grid: &Grid<P>, occupied: &mut HashSet<IVec2>) -> Option<IVec2> {
        let moves = self.order.state.is_moving() && !self.order.is_stopped;
        let cell = moves.then(|| self.next_cell(grid, occupied)).flatten();
        self.facing = self.gaze;
        cell
    }

    fn next_cell(&mut self, grid: &Grid<P>, occupied: &mut HashSet<IVec2>) -> Option<IVec2> {
        self.plan_cells(grid, occupied);
        self.route.path()?;
        self.order.state = MoveState::UnderWay;
        let Some(next) = self.route.ahead().filter(|_| !self.is_near_enough()) else {
            self.end_turns();
            return None;
        };
        self.turn_towards((next.position - self.position).xz());
        let cell = grid.cell_of(next.node);
        if !occupied.insert(cell) {
            self.stuck_detector.delay += 1.0;
            if self.route.next + 1 == self.route.path.waypoints.len() {
                self.end_turns();
            } else if self.stuck_detector.delay >= PATIENCE {
                self.give_up();
            }
            return None;
        }
        occupied.remove(&grid.cell_of(self.route.path.waypoints[self.route.next - 1].node));
        (self.position, self.stuck_detector.delay) = (next.position, 0.0);
        self.route.pass();
        if self.route.ahead().is_none() || self.is_near_enough() {
            self.end_turns();
        }
        Some(cell)
    }

    /// Keeps the route, which has a waypoint in each cell, for as long as its next cell is free.
    fn plan_cells(&mut self, grid: &Grid<P>, occupied: &HashSet<IVec2>) {
        let (level, goal) = (grid.parts().0, self.order.destination);
        self.check_path_validity(level);
        let is_free = |node| !occupied.contains(&grid.cell_of(node));
        let serves = self.plan.is_current
            && self.plan.goal == goal
            && self.location_state == LocationState::OnPath
            && self.route.ahead().is_none_or(|next| is_free(next.node));
        if serves {
            return;
        }
        let detour = DETOUR * (1 << self.stuck_detector.delay.min(PATIENCE) as u8) as f32;
        let Some(path) = grid.path_around([self.position, goal], occupied, detour) else {
            return self.fail_for_want_of_a_path();
        };
        self.route.path = path;
        self.route.measure(1);
        self.plan = Plan::default();
        (self.plan.is_current, self.plan.goal, self.location_state) =
            (true, goal, LocationState::OnPath);
    }

    fn is_near_enough(&self) -> bool {
        self.route.path.is_complete()
            && self.route.remaining(self.position) <= self.order.stopping_distance
    }

    fn end_turns(&mut self) {
        let is_complete = self.route.path.is_complete();
        self.order.state = if is_complete { MoveState::Arrived } else { MoveState::Failed };
        self.stuck_detector.delay = 0.0;
    }
}
