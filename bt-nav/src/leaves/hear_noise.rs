use bt::prelude::*;

use crate::{Senses, Slot, Target};

/// Succeeds while a noise on its layer reaches the agent, and records where the loudest comes from
/// as the target. Otherwise it fails, and leaves the target as it is.
#[derive(Condition, Clone, Debug, PartialEq)]
#[must_use]
pub struct HearNoise {
    /// The layer of noises to listen to.
    #[param(default = 0)]
    layer: u32,
    /// Where to record the target.
    #[param(default = Slot::DEFAULT)]
    slot: Slot,
}

impl HearNoise {
    /// Listens to this layer, and not to layer 0.
    pub fn layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// Writes this slot, and not the default one.
    pub fn slot(self, slot: impl Into<Slot>) -> Self {
        Self { slot: slot.into(), ..self }
    }
}

impl<Ctx: Senses> Condition<Ctx> for HearNoise {
    fn check(&self, ctx: &mut Ctx, _: &mut Tick<Self>) -> bool {
        let agent = ctx.walker().0;
        let heard =
            ctx.noises().and_then(|all| all.loudest(agent.position(), self.layer, agent.body()));
        let Some(place) = heard.map(|noise| noise.position) else {
            return false;
        };
        ctx.walker_mut().0.targets_mut().set(&self.slot, Some(Target::Point(place)));
        true
    }
}
