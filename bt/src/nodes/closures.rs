//! The constructors put no `Fn` bound on the closure: it would fix the context's lifetimes.

use crate::node::Completion;
use crate::{Action, Condition, IntoStatus, Status, Tick};

/// Calls a closure on every tick, and returns its result.
#[derive(Action, Clone, Copy)]
#[action(name = "action")]
pub struct ActionFn<F>(#[param(skip)] F);

/// An action from a closure such as `|guard: &mut Guard| ..`, whose argument needs its type.
///
/// The closure returns a [`Status`], a `bool` or nothing. One that can fail is a test, and never
/// interrupts the running branch. One that returns nothing interrupts it first, unless the next leaf
/// is a test.
pub fn action<F>(closure: F) -> ActionFn<F> {
    ActionFn(closure)
}

impl<Ctx, R: IntoStatus, F> Action<Ctx> for ActionFn<F>
where
    F: Fn(&mut Ctx) -> R + Send + Sync + 'static,
{
    const COMPLETION: Completion = Completion::of_function(R::CAN_FAIL);

    #[inline]
    fn tick(&self, ctx: &mut Ctx, _: &mut Tick<Self>) -> Status {
        self.0(ctx).into_status()
    }
}

/// Calls a closure: succeeds on true, and fails on false.
#[derive(Condition, Clone, Copy)]
#[condition(name = "condition")]
pub struct ConditionFn<F>(#[param(skip)] F);

/// A condition from a closure such as `|guard: &Guard| ..`, whose argument needs its type.
pub fn condition<F>(closure: F) -> ConditionFn<F> {
    ConditionFn(closure)
}

impl<Ctx, F> Condition<Ctx> for ConditionFn<F>
where
    F: Fn(&Ctx) -> bool + Send + Sync + 'static,
{
    #[inline]
    fn check(&self, ctx: &mut Ctx, _: &mut Tick<Self>) -> bool {
        self.0(ctx)
    }
}
