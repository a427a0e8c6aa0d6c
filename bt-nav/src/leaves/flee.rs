use std::f32::consts::TAU;

use bt::prelude::*;
use glam::{Vec2, Vec3Swizzles};

use super::{context::target, move_handle::MoveHandle};
use crate::{
    Agent, Level, Senses, Slot,
    math::{plane::nearest_on_segment, point::Embedded},
};

/// How many directions are tried, and every how many seconds.
const DIRECTIONS: u8 = 16;
const RETHINK: f32 = 0.5;

/// How much the way that the agent already runs counts, so that it does not zigzag.
const MOMENTUM: f32 = 0.1;

/// Runs from the target, along the straight way that leads farthest from it.
///
/// It succeeds at a safe distance. It fails when there is no target, or the agent is cornered.
#[derive(Action, Clone, Debug, PartialEq)]
#[action(run = (Timer, MoveHandle), save)]
#[must_use]
pub struct Flee {
    /// How far from the target is safe, in metres.
    #[param(default = 10.0, min = 0.0)]
    distance: f32,
    /// Where to read the target.
    #[param(default = Slot::DEFAULT)]
    slot: Slot,
}

impl Flee {
    /// Runs until the target is this far; the default is 10 m.
    pub fn to_distance(distance: f32) -> Self {
        Self { distance, ..Self::default() }
    }

    /// Reads this slot, and not the default one.
    pub fn slot(self, slot: impl Into<Slot>) -> Self {
        Self { slot: slot.into(), ..self }
    }

    /// `turn` shifts the directions, so that a narrow way out is found in the end.
    fn refuge<L: Level>(
        &self,
        agent: &Agent<L::Point>,
        level: &L,
        threat: Vec2,
        turn: f32,
    ) -> Option<L::Point> {
        let (level, start) = (level.with(agent.options()), agent.position().to_3d());
        let (from, gap) = (start.xz(), start.xz().distance(threat));
        let ends = (0..DIRECTIONS).filter_map(|i| {
            let direction = Vec2::from_angle((f32::from(i) + turn) * TAU / f32::from(DIRECTIONS));
            let to = L::Point::from_3d(start + direction.to_3d() * self.distance);
            let end = level.raycast(agent.position(), to)?.end;
            let (at, heading) =
                (end.to_3d().xz(), agent.velocity().to_3d().xz().normalize_or_zero());
            let nearest = nearest_on_segment(from, at, threat).distance(threat);
            let gain = at.distance(threat) - gap;
            let score = gain * (1.0 + MOMENTUM * heading.dot(direction));
            (gain > agent.settings().radius && nearest >= gap / 2.0).then_some((score, end))
        });
        ends.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, end)| end)
    }
}

impl<Ctx: Senses> Action<Ctx> for Flee {
    fn can_start(&self, ctx: &Ctx, _: &mut Tick<Self>) -> bool {
        target(ctx, &self.slot).is_some()
    }

    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        let Some(threat) = target(ctx, &self.slot).map(Embedded::to_3d) else {
            return Status::Failure;
        };
        let ((agent, level), (since, move_handle)) = (ctx.walker_mut(), *tick.run);
        if agent.position().to_3d().distance(threat) >= self.distance {
            return Status::Success;
        }
        let is_running = move_handle.state(agent).is_moving();
        if !is_running || tick.elapsed(since, RETHINK) {
            match self.refuge(agent, level, threat.xz(), tick.rng().between(0.0, 1.0)) {
                Some(refuge) => tick.run.1 = MoveHandle::to(agent, refuge, 0.0, 1.0),
                None if !is_running => return Status::Failure,
                None => {}
            }
            tick.run.0 = tick.timer();
        }
        Status::Running
    }

    fn stop(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, _: Outcome) {
        tick.run.1.cancel(ctx);
    }
}
