use bt::prelude::*;

use super::move_handle::MoveHandle;
use crate::{Level, Walks};

/// Rests, walks to a random reachable point near the agent's home, and rests again. It never
/// finishes.
///
/// Home is where the agent was spawned. With no walkable point in range, the agent stays put.
#[derive(Action, Clone, Debug, PartialEq)]
#[action(run = (Timer, MoveHandle), save)]
#[must_use]
pub struct Patrol {
    /// How far from home the points may lie, in metres.
    #[param(default = 1.0, min = 0.0)]
    range: f32,
    /// How long each rest lasts, in seconds.
    #[param(default = 1.0, min = 0.0)]
    rest: f32,
    /// How near to a point is near enough, in metres.
    #[param(default = 0.5, min = 0.0)]
    stopping_distance: f32,
    /// The share of the agent's top speed to walk at.
    #[param(default = 1.0, min = 0.0, max = 1.0)]
    pace: f32,
}

impl Patrol {
    /// Patrols within `range` of home; the default is 1 m.
    pub fn within(range: f32) -> Self {
        Self { range, ..Self::default() }
    }

    /// Rests for this long, and not for 1 s.
    pub fn rest(self, seconds: f32) -> Self {
        Self { rest: seconds, ..self }
    }

    /// Stops this far from each point, and not 0.5 m.
    pub fn stopping_distance(self, metres: f32) -> Self {
        Self { stopping_distance: metres, ..self }
    }

    /// Walks at this share of the agent's top speed.
    pub fn pace(self, share: f32) -> Self {
        Self { pace: share, ..self }
    }
}

impl<Ctx: Walks> Action<Ctx> for Patrol {
    fn start(&self, _: &mut Ctx, tick: &mut Tick<Self>) {
        tick.run.0 = tick.timer();
    }

    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        let ((agent, level), (resting, move_handle)) = (ctx.walker_mut(), *tick.run);
        if move_handle.has_begun() {
            if !move_handle.state(agent).is_moving() {
                *tick.run = (tick.timer(), MoveHandle::default());
            }
        } else if tick.elapsed(resting, self.rest) {
            let level = level.with(agent.options());
            let point = level.random_point(agent.home(), self.range, tick.rng());
            let move_handle =
                point.map(|point| MoveHandle::to(agent, point, self.stopping_distance, self.pace));
            *tick.run = (tick.timer(), move_handle.unwrap_or_default());
        }
        Status::Running
    }

    fn stop(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, _: Outcome) {
        tick.run.1.cancel(ctx);
    }
}
