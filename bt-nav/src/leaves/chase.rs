use bt::prelude::*;

use super::{context::target, move_handle::MoveHandle};
use crate::{
    Agent, Level, MoveState, Path, Senses, Slot,
    math::{plane::horizontal_distance, point::Embedded},
    query::nav_query::NavQuery,
};

/// The agent walks on to this share of the stopping distance. Were it to stop on the very line, a
/// target that keeps walking would have it start and stop on alternate ticks.
const CLOSE_IN: f32 = 0.8;

/// For how many seconds after it last met an unreachable target a chase declines such targets.
const GIVE_UP_FOR: f32 = 10.0;

/// Heads for the walkable point nearest the target, follows it as it moves, and faces it.
///
/// It succeeds within the stopping distance, measured horizontally except on a graph, and leaves the agent to close
/// the last fifth of that. It fails when there is no target, or when the agent is as near as it
/// can get to an unreachable one. It then declines unreachable targets until it has been offered
/// none for ten seconds, so that the agent gets on with something else.
#[derive(Action, Clone, Debug, PartialEq)]
#[action(run = MoveHandle, memory = Timer, save, idempotent)]
#[must_use]
pub struct Chase {
    /// How near is near enough, in metres.
    #[param(default = 1.0, min = 0.0)]
    stopping_distance: f32,
    /// Where to read the target.
    #[param(default = Slot::DEFAULT)]
    slot: Slot,
}

impl Chase {
    /// Succeeds this far from the target, and not 1 m.
    pub fn stopping_distance(self, metres: f32) -> Self {
        Self { stopping_distance: metres, ..self }
    }

    /// Reads this slot, and not the default one.
    pub fn slot(self, slot: impl Into<Slot>) -> Self {
        Self { slot: slot.into(), ..self }
    }

    /// Along the ground, since the target may be just behind a wall or on the floor above.
    fn has_caught<L: Level>(&self, agent: &Agent<L::Point>, level: &L, target: L::Point) -> bool {
        let gap = |from: L::Point| measure_gap(level, from, target);
        let by_path = || {
            let (left, end) = (agent.remaining_distance()?, agent.destination()?);
            let drift = end.to_3d().distance(target.to_3d());
            agent.path().is_some_and(Path::is_complete).then_some(left + drift)
        };
        let is_in_line = || {
            let ray = level.with(agent.options()).raycast(agent.position(), target);
            let rise = |end: L::Point| (end.to_3d().y - target.to_3d().y).abs();
            ray.is_some_and(|ray| ray.is_clear() && rise(ray.end) <= agent.settings().height)
        };
        by_path().is_some_and(|way| way <= self.stopping_distance)
            || (gap(agent.position()) <= self.stopping_distance && is_in_line())
    }
}

/// The straight distance, which is horizontal except on a graph.
fn measure_gap<L: Level>(level: &L, from: L::Point, to: L::Point) -> f32 {
    let (from, to) = (from.to_3d(), to.to_3d());
    if level.parts().0.has_free_space() { horizontal_distance(from, to) } else { from.distance(to) }
}

impl<Ctx: Senses> Action<Ctx> for Chase {
    fn can_start(&self, ctx: &Ctx, tick: &mut Tick<Self>) -> bool {
        let Some(target) = target(ctx, &self.slot) else {
            return false;
        };
        let (agent, level) = ctx.walker();
        let declines = !tick.elapsed(*tick.memory, GIVE_UP_FOR)
            && !level.with(agent.options()).is_reachable(agent.position(), target);
        if declines {
            *tick.memory = tick.timer();
        }
        !declines
    }

    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        let Some(target) = target(ctx, &self.slot) else {
            return Status::Failure;
        };
        let (agent, level) = ctx.walker_mut();
        // As near as it gets, which may do for a target on a crate.
        let has_failed = agent.state() == MoveState::Failed
            && (tick.run.state(agent) == MoveState::Failed || agent.destination() == Some(target));
        let gap = measure_gap(level, agent.position(), target);
        let status = if (has_failed && gap <= self.stopping_distance)
            || self.has_caught(agent, level, target)
        {
            Status::Success
        } else if tick.run.state(agent) == MoveState::Failed {
            *tick.memory = tick.timer();
            return Status::Failure;
        } else {
            Status::Running
        };
        *tick.run = MoveHandle::to(agent, target, self.stopping_distance * CLOSE_IN, 1.0);
        agent.face(target);
        status
    }

    fn stop(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, why: Outcome) {
        if why != Outcome::Succeeded {
            tick.run.cancel(ctx);
        }
    }
}
