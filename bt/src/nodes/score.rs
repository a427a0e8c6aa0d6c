//! Decorators that rate their child for a random or utility composite above them.

use crate::{Decorator, Tick, Transition};

/// Gives its child a fixed weight or score, and returns the child's status.
#[derive(Decorator, Clone, Copy, Debug)]
#[decorator(transition = Transition::pass_through)]
pub struct Weight {
    /// The weight.
    #[param(default = 1.0, min = 0.0)]
    pub weight: f32,
}

impl<Ctx> Decorator<Ctx> for Weight {
    fn score(&self, _: &Ctx, _: &mut Tick<Self>) -> Option<f32> {
        Some(self.weight)
    }
}

/// Gives its child the weight or score that a closure finds, and returns the child's status.
#[derive(Decorator, Clone, Copy)]
#[decorator(transition = Transition::pass_through)]
pub struct Score<F>(#[param(skip)] pub(crate) F);

impl<Ctx, F: Fn(&Ctx) -> f32 + Send + Sync + 'static> Decorator<Ctx> for Score<F> {
    fn score(&self, ctx: &Ctx, _: &mut Tick<Self>) -> Option<f32> {
        Some(self.0(ctx))
    }
}
