use bt::prelude::*;

use super::context::target;
use crate::{Senses, Slot, math::point::Embedded};

/// Succeeds when there is a target, and its position is within range in a straight line.
#[derive(Condition, Clone, Debug, PartialEq)]
#[must_use]
pub struct InRange {
    /// How far the target may be, in metres.
    #[param(default = 2.0, min = 0.0)]
    range: f32,
    /// Where to read the target.
    #[param(default = Slot::DEFAULT)]
    slot: Slot,
}

impl InRange {
    /// Succeeds within this range; the default is 2 m.
    pub fn of(range: f32) -> Self {
        Self { range, ..Self::default() }
    }

    /// Reads this slot, and not the default one.
    pub fn slot(self, slot: impl Into<Slot>) -> Self {
        Self { slot: slot.into(), ..self }
    }
}

impl<Ctx: Senses> Condition<Ctx> for InRange {
    fn check(&self, ctx: &mut Ctx, _: &mut Tick<Self>) -> bool {
        let position = ctx.walker().0.position().to_3d();
        target(ctx, &self.slot)
            .is_some_and(|target| target.to_3d().distance(position) <= self.range)
    }
}
