use bt::prelude::*;

use super::context::target;
use crate::{Level, Senses, Slot};

/// Succeeds when there is a target, and a complete path leads to it under the agent's options.
#[derive(Condition, Clone, Debug, PartialEq)]
#[must_use]
pub struct IsReachable {
    /// Where to read the target.
    #[param(default = Slot::DEFAULT)]
    slot: Slot,
}

impl IsReachable {
    /// Reads this slot, and not the default one.
    pub fn slot(self, slot: impl Into<Slot>) -> Self {
        Self { slot: slot.into() }
    }
}

impl<Ctx: Senses> Condition<Ctx> for IsReachable {
    fn check(&self, ctx: &mut Ctx, _: &mut Tick<Self>) -> bool {
        let (agent, level) = ctx.walker();
        // An agent on an off-mesh link is not on the ground, and continues from the link's end.
        let start = agent.link().map_or(agent.position(), |link| link.to);
        target(ctx, &self.slot)
            .is_some_and(|target| level.with(agent.options()).is_reachable(start, target))
    }
}
