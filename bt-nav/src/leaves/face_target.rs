use bt::prelude::*;
use glam::Vec3Swizzles;

use super::context::target;
use crate::{
    Senses, Slot,
    math::{plane::cosine, point::Embedded},
};

/// Turns a standing agent towards the target. It succeeds once the agent faces that, and fails
/// when there is none.
#[derive(Action, Clone, Debug, PartialEq)]
#[action(idempotent)]
#[must_use]
pub struct FaceTarget {
    /// How far off still counts as facing it, in degrees.
    #[param(default = 5.0, min = 0.1, max = 180.0)]
    tolerance: f32,
    /// Where to read the target.
    #[param(default = Slot::DEFAULT)]
    slot: Slot,
}

impl FaceTarget {
    /// Succeeds within this many degrees; the default is 5.
    pub fn within(degrees: f32) -> Self {
        Self { tolerance: degrees, ..Self::default() }
    }

    /// Reads this slot, and not the default one.
    pub fn slot(self, slot: impl Into<Slot>) -> Self {
        Self { slot: slot.into(), ..self }
    }
}

impl<Ctx: Senses> Action<Ctx> for FaceTarget {
    fn can_start(&self, ctx: &Ctx, _: &mut Tick<Self>) -> bool {
        target(ctx, &self.slot).is_some()
    }

    fn tick(&self, ctx: &mut Ctx, _: &mut Tick<Self>) -> Status {
        let Some(target) = target(ctx, &self.slot) else {
            return Status::Failure;
        };
        let agent = ctx.walker_mut().0;
        agent.face(target);
        let facing = agent.facing().to_3d().xz();
        let direction = (target.to_3d() - agent.position().to_3d()).xz().normalize_or(facing);
        match facing.dot(direction) >= cosine(self.tolerance) {
            true => Status::Success,
            false => Status::Running,
        }
    }
}
