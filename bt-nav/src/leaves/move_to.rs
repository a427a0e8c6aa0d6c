use bt::prelude::*;
use glam::Vec3;

use super::move_handle::MoveHandle;
use crate::{IntoPoint, Level, MoveState, Point, Walks};

/// Walks to a position. It succeeds on arrival, and fails if the agent cannot get there or is
/// given another move.
#[derive(Action, Clone, Debug, PartialEq)]
#[action(run = MoveHandle, save, idempotent)]
#[must_use]
pub struct MoveTo<P: Point = Vec3> {
    /// Where to go.
    position: P,
    /// How near is near enough, in metres.
    #[param(default = 0.0, min = 0.0)]
    stopping_distance: f32,
    /// The share of the agent's top speed to walk at.
    #[param(default = 1.0, min = 0.0, max = 1.0)]
    pace: f32,
}

impl<P: Point> MoveTo<P> {
    /// Walks all the way to this position, at full speed.
    pub fn position(position: impl IntoPoint<P>) -> Self {
        Self { position: position.into_point(), stopping_distance: 0.0, pace: 1.0 }
    }

    /// Succeeds this far from the position.
    pub fn stopping_distance(self, metres: f32) -> Self {
        Self { stopping_distance: metres, ..self }
    }

    /// Walks at this share of the agent's top speed.
    pub fn pace(self, share: f32) -> Self {
        Self { pace: share, ..self }
    }
}

impl<P: Point, Ctx: Walks<Level: Level<Point = P>>> Action<Ctx> for MoveTo<P> {
    fn start(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) {
        *tick.run =
            MoveHandle::to(ctx.walker_mut().0, self.position, self.stopping_distance, self.pace);
    }

    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        // A reload may have given it another position.
        let agent = ctx.walker().0;
        if tick.run.state(agent).is_moving() && agent.destination() != Some(self.position) {
            self.start(ctx, tick);
        }
        match tick.run.state(ctx.walker().0) {
            MoveState::Pending | MoveState::UnderWay => Status::Running,
            MoveState::Arrived => Status::Success,
            MoveState::Idle | MoveState::Failed => Status::Failure,
        }
    }

    fn stop(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, why: Outcome) {
        if why == Outcome::Interrupted {
            tick.run.cancel(ctx);
        }
    }
}
