use std::f32::consts::TAU;

use bt::prelude::*;
use glam::{Vec2, Vec3Swizzles};

use super::move_handle::MoveHandle;
use crate::{MoveState, Slot, Walks, math::point::Embedded};

/// How far the agent looks to either side, in radians.
const SWEEP: f32 = 2.0;

/// Walks to where the target was last seen or heard, looks to either side, and then forgets the
/// place and succeeds.
///
/// It fails when no such place is known. It turns to a newer one at once, and looks from as near
/// as it can get to one that is out of reach.
#[derive(Action, Clone, Debug, PartialEq)]
#[action(run = Progress, save)]
#[doc(alias = "search")]
#[must_use]
pub struct Investigate {
    /// How long to look around, in seconds.
    #[param(default = 3.0, min = 0.0)]
    seconds: f32,
    /// How near to the place is near enough, in metres.
    #[param(default = 0.5, min = 0.0)]
    stopping_distance: f32,
    /// The share of the agent's top speed to walk at.
    #[param(default = 1.0, min = 0.0, max = 1.0)]
    pace: f32,
    /// Where to read the place.
    #[param(default = Slot::DEFAULT)]
    slot: Slot,
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Progress {
    #[serde(rename = "errand")]
    move_handle: MoveHandle,
    /// For how long the agent has looked around, and how it faced before.
    looked: f32,
    facing: [f32; 2],
}

impl Investigate {
    /// Looks around for this long; the default is 3 s.
    pub fn for_seconds(seconds: f32) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// Stops this far from the place, and not 0.5 m.
    pub fn stopping_distance(self, metres: f32) -> Self {
        Self { stopping_distance: metres, ..self }
    }

    /// Walks at this share of the agent's top speed.
    pub fn pace(self, share: f32) -> Self {
        Self { pace: share, ..self }
    }

    /// Reads this slot, and not the default one.
    pub fn slot(self, slot: impl Into<Slot>) -> Self {
        Self { slot: slot.into(), ..self }
    }
}

impl<Ctx: Walks> Action<Ctx> for Investigate {
    fn can_start(&self, ctx: &Ctx, _: &mut Tick<Self>) -> bool {
        ctx.walker().0.targets().last_known(&self.slot).is_some()
    }

    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        let (agent, dt) = (ctx.walker_mut().0, tick.dt());
        let Some(place) = agent.targets().last_known(&self.slot) else {
            return Status::Failure;
        };
        let run = &mut *tick.run;
        if run.move_handle.state(agent) == MoveState::Idle || agent.destination() != Some(place) {
            (run.move_handle, run.looked) =
                (MoveHandle::to(agent, place, self.stopping_distance, self.pace), 0.0);
        }
        if agent.state().is_moving() {
            return Status::Running;
        }
        if run.looked == 0.0 {
            run.facing = agent.facing().to_3d().xz().into();
        }
        run.looked += dt;
        if run.looked >= self.seconds {
            agent.targets_mut().forget(&self.slot);
            return Status::Success;
        }
        let turn = Vec2::from_angle(SWEEP * Vec2::from_angle(TAU * run.looked / self.seconds).y);
        agent.turn_towards(turn.rotate(run.facing.into()));
        Status::Running
    }

    fn stop(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, _: Outcome) {
        tick.run.move_handle.cancel(ctx);
    }
}
