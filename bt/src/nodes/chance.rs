use crate::{Child, Decorator, Status, Tick};

/// Draws a random number when it starts. With the given probability it returns its child's status,
/// and otherwise it fails at once.
///
/// The draw is kept while the same later branch runs, so a `selector` does not repeat it on every
/// tick. Under a `throttle`, it is repeated in each interval.
#[derive(Decorator, Clone, Copy, Debug)]
#[decorator(memory = bool, resumes, preempts = false, save)]
pub struct Chance {
    /// How likely the child is to run.
    #[param(default = 0.5, min = 0.0, max = 1.0)]
    pub probability: f32,
}

impl<Ctx> Decorator<Ctx> for Chance {
    #[inline]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        if !child.is_running() && !child.is_repeat() {
            *tick.memory = tick.rng().chance(self.probability);
        }
        if child.is_running() || *tick.memory { child.tick(ctx, tick) } else { Status::Failure }
    }
}
