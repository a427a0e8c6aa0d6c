use bt::prelude::*;

use crate::{Senses, Sight, Slot, Target};

/// Succeeds when the agent sees a collider on its layer, and records the nearest as the target.
/// When it loses sight of that, it fails and clears the target; the place where it was last seen
/// stays known.
///
/// Walls block the view. The agent's own body does not count, and a target is kept until another
/// is clearly nearer.
#[derive(Condition, Clone, Debug, PartialEq)]
#[condition(memory = Option<Timer>, save)]
#[must_use]
pub struct SeeTarget {
    /// How far the agent sees, in metres.
    #[param(default = 2.0, min = 0.0)]
    range: f32,
    /// The whole width of the view cone, in degrees.
    #[param(default = 360.0, min = 0.0, max = 360.0)]
    angle: f32,
    /// For how many seconds after losing sight it still succeeds, with the place where the target
    /// was last seen as the target.
    #[param(default = 0.0, min = 0.0)]
    memory: f32,
    /// Whether the agent senses colliders behind walls too.
    #[param(default = false)]
    through_walls: bool,
    /// The layer of colliders to look at.
    #[param(default = 0)]
    layer: u32,
    /// Where to record the target.
    #[param(default = Slot::DEFAULT)]
    slot: Slot,
}

impl SeeTarget {
    /// Sees as far as `range`; the default is 2 m.
    pub fn within(range: f32) -> Self {
        Self { range, ..Self::default() }
    }

    /// Sees in a cone this many degrees wide, and not all round.
    pub fn angle(self, degrees: f32) -> Self {
        Self { angle: degrees, ..self }
    }

    /// Takes the place where a target was last seen for the target, for this long.
    pub fn memory(self, seconds: f32) -> Self {
        Self { memory: seconds, ..self }
    }

    /// Senses colliders behind walls too.
    pub fn through_walls(self) -> Self {
        Self { through_walls: true, ..self }
    }

    /// Looks at this layer, and not at layer 0.
    pub fn layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// Writes this slot, and not the default one.
    pub fn slot(self, slot: impl Into<Slot>) -> Self {
        Self { slot: slot.into(), ..self }
    }
}

impl<Ctx: Senses> Condition<Ctx> for SeeTarget {
    fn check(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) -> bool {
        let Self { range, angle, layer, through_walls, ref slot, .. } = *self;
        let ((agent, level), last_seen) = (ctx.walker(), *tick.memory);
        let present = last_seen.and_then(|_| agent.targets().get(slot)?.collider());
        let sight = Sight { range, angle, layer, through_walls };
        let seen = sight.nearest(agent, level, ctx.colliders(), present);
        let seen = seen.and_then(|id| Some((id, ctx.colliders().position(id)?)));

        let targets = ctx.walker_mut().0.targets_mut();
        if let Some((id, position)) = seen {
            targets.sighted(slot, id, position);
            *tick.memory = Some(tick.timer());
        } else if let Some(last_seen) = last_seen {
            let place = targets.last_known(slot).filter(|_| !tick.elapsed(last_seen, self.memory));
            targets.set(slot, place.map(Target::Point));
            *tick.memory = place.map(|_| last_seen);
        }
        tick.memory.is_some()
    }
}
