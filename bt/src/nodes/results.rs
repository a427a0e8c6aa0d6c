//! Decorators that only change their child's result.

use crate::{Decorator, Status, Transition};

/// Runs while its child runs. Fails when it succeeds, and succeeds when it fails.
#[derive(Decorator, Clone, Copy, Debug, Default)]
#[decorator(transition = |_, status| match status {
    Status::Success => Transition::Fail,
    _ => Transition::Succeed,
})]
pub struct Invert;

impl<Ctx> Decorator<Ctx> for Invert {}

/// Runs while its child runs, and then succeeds whatever its result.
#[derive(Decorator, Clone, Copy, Debug, Default)]
#[decorator(transition = |_, _| Transition::Succeed)]
pub struct ForceSuccess;

impl<Ctx> Decorator<Ctx> for ForceSuccess {}

/// Runs while its child runs, and then fails whatever its result.
#[derive(Decorator, Clone, Copy, Debug, Default)]
#[decorator(transition = |_, _| Transition::Fail)]
pub struct ForceFailure;

impl<Ctx> Decorator<Ctx> for ForceFailure {}
