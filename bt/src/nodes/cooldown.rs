use crate::{Decorator, Outcome, Tick, Timer};

/// Fails while it is cooling down, and otherwise returns its child's status.
///
/// It cools from when the child ends, also by interruption, and whether or not it is ticked. A
/// child that fails on its first tick starts no cooldown.
#[derive(Decorator, Clone, Copy, Debug)]
#[decorator(gate, memory = Timer, save)]
pub struct Cooldown {
    /// The time before the child may run again.
    #[param(default = 1.0, min = 0.0)]
    pub seconds: f32,
}

impl<Ctx> Decorator<Ctx> for Cooldown {
    #[inline]
    fn can_start(&self, _: &Ctx, tick: &mut Tick<Self>) -> bool {
        tick.elapsed(*tick.memory, self.seconds)
    }

    #[inline]
    fn stop(&self, _: &mut Ctx, tick: &mut Tick<Self>, _: Outcome) {
        *tick.memory = tick.timer();
    }
}
