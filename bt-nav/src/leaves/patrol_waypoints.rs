use bt::prelude::*;
use glam::Vec3;

use super::move_handle::MoveHandle;
use crate::{IntoPoint, Level, MoveState, Point, Walks};

/// Walks from waypoint to waypoint, and rests at each. After an interruption it goes on to the one
/// that it was bound for.
///
/// It skips a waypoint that it cannot reach, and fails only if there are none at all.
#[derive(Action, Clone, Debug, PartialEq)]
#[action(run = (Timer, MoveHandle), memory = u32, save)]
#[must_use]
pub struct PatrolWaypoints<P: Point = Vec3> {
    /// Where to go, in order.
    waypoints: Vec<P>,
    /// Whether to turn back at either end, and not to loop from the last to the first.
    #[param(default = false)]
    back_and_forth: bool,
    /// How long each rest lasts, in seconds.
    #[param(default = 1.0, min = 0.0)]
    rest: f32,
    /// How near to a waypoint is near enough, in metres.
    #[param(default = 0.0, min = 0.0)]
    stopping_distance: f32,
    /// The share of the agent's top speed to walk at.
    #[param(default = 1.0, min = 0.0, max = 1.0)]
    pace: f32,
}

impl<P: Point> PatrolWaypoints<P> {
    /// Goes round these in a loop.
    pub fn through(waypoints: impl IntoIterator<Item = impl IntoPoint<P>>) -> Self {
        let waypoints = waypoints.into_iter().map(IntoPoint::into_point).collect();
        Self { waypoints, back_and_forth: false, rest: 1.0, stopping_distance: 0.0, pace: 1.0 }
    }

    /// Turns back at either end.
    pub fn back_and_forth(self) -> Self {
        Self { back_and_forth: true, ..self }
    }

    /// Rests for this long, and not for 1 s.
    pub fn rest(self, seconds: f32) -> Self {
        Self { rest: seconds, ..self }
    }

    /// Stops this far from each waypoint.
    pub fn stopping_distance(self, metres: f32) -> Self {
        Self { stopping_distance: metres, ..self }
    }

    /// Walks at this share of the agent's top speed.
    pub fn pace(self, share: f32) -> Self {
        Self { pace: share, ..self }
    }

    /// Where the walk with this number leads, counted from 0.
    fn waypoint(&self, walk: u32) -> Option<P> {
        let count = self.waypoints.len();
        let round = if self.back_and_forth { (2 * count).saturating_sub(2) } else { count };
        let leg = walk as usize % round.max(1);
        self.waypoints.get(leg).or_else(|| self.waypoints.get(round - leg)).copied()
    }
}

impl<P: Point, Ctx: Walks<Level: Level<Point = P>>> Action<Ctx> for PatrolWaypoints<P> {
    fn can_start(&self, _: &Ctx, _: &mut Tick<Self>) -> bool {
        !self.waypoints.is_empty()
    }

    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        let ((agent, level), (resting, move_handle)) = (ctx.walker_mut(), *tick.run);
        let Some(waypoint) = self.waypoint(*tick.memory) else {
            return Status::Failure;
        };
        let state = move_handle.state(agent);
        if move_handle.has_begun() && !state.is_moving() {
            *tick.memory = tick.memory.wrapping_add(u32::from(state != MoveState::Idle));
            *tick.run = (tick.timer(), MoveHandle::default());
        } else if !move_handle.has_begun() && tick.elapsed(resting, self.rest) {
            if level.with(agent.options()).is_reachable(agent.position(), waypoint) {
                tick.run.1 = MoveHandle::to(agent, waypoint, self.stopping_distance, self.pace);
            } else {
                *tick.memory = tick.memory.wrapping_add(1);
            }
        }
        Status::Running
    }

    fn stop(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, _: Outcome) {
        tick.run.1.cancel(ctx);
    }
}
