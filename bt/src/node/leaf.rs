//! The logic of leaves.

use super::{ActionRole, Completion, ConditionRole};
use crate::{Describe, Outcome, Status, Tick};

/// The logic of a leaf that takes time.
///
/// The node itself is shared by every agent. What differs per agent is in [`Tick::run`] and
/// [`Tick::memory`].
///
/// ```
/// use bt::prelude::*;
///
/// #[derive(Context)]
/// struct Guard {
///     ammo: u32,
/// }
///
/// /// Refills the magazine.
/// #[derive(Action)]
/// #[action(run = Timer)]
/// struct Reload {
///     #[param(default = 1.5, min = 0.0)]
///     seconds: f32,
/// }
///
/// impl Action<Guard> for Reload {
///     fn start(&self, _: &mut Guard, tick: &mut Tick<Self>) {
///         *tick.run = tick.timer();
///     }
///
///     fn tick(&self, guard: &mut Guard, tick: &mut Tick<Self>) -> Status {
///         if !tick.elapsed(*tick.run, self.seconds) {
///             return Status::Running;
///         }
///         guard.ammo = 6;
///         Status::Success
///     }
/// }
///
/// let mut brain = Reload::default().build::<Guard>().spawn(0);
/// let mut guard = Guard { ammo: 0 };
/// assert_eq!(brain.tick(&mut guard, 0.0), Status::Running);
/// assert_eq!(brain.tick(&mut guard, 1.5), Status::Success);
/// ```
#[doc(alias = "task", alias = "StatefulActionNode")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an action for the context `{Ctx}`",
    label = "this tree holds a node for another context, or one with no logic",
    note = "it needs `impl Action<{Ctx}> for {Self}`"
)]
#[allow(unused_variables)]
pub trait Action<Ctx>: Describe<Role = ActionRole> {
    #[doc(hidden)]
    const COMPLETION: Completion = Completion::Unknown;

    /// Asked before each start. On `false` the action fails with no hook called, and the running
    /// branch is not disturbed.
    fn can_start(&self, ctx: &Ctx, tick: &mut Tick<Self>) -> bool {
        true
    }

    /// Called before the first `tick`, after the branch that it replaces has been stopped.
    #[doc(alias = "onStart", alias = "enter")]
    fn start(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) {}

    /// Called on every tick from the start on, until it returns success or failure.
    #[doc(alias = "onRunning", alias = "update")]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) -> Status;

    /// Called exactly once for each `start`.
    #[doc(alias = "onHalted", alias = "exit")]
    fn stop(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, why: Outcome) {}
}

/// The logic of a leaf that answers at once.
///
/// It may write to the context, for instance to record what it saw. Trying it never disturbs the
/// running branch. For a check with no state, [`condition`](macro@crate::condition) is shorter.
///
/// ```
/// use bt::prelude::*;
///
/// #[derive(Context)]
/// struct Guard {
///     health: f32,
/// }
///
/// /// Holds from when health falls below a third until it is above two thirds.
/// #[derive(Condition)]
/// #[condition(memory = bool)]
/// struct Wounded;
///
/// impl Condition<Guard> for Wounded {
///     fn check(&self, guard: &mut Guard, tick: &mut Tick<Self>) -> bool {
///         *tick.memory = guard.health < if *tick.memory { 0.67 } else { 0.33 };
///         *tick.memory
///     }
/// }
///
/// let mut brain = Wounded.build::<Guard>().spawn(0);
/// assert_eq!(brain.tick(&mut Guard { health: 0.2 }, 0.1), Status::Success);
/// assert_eq!(brain.tick(&mut Guard { health: 0.5 }, 0.1), Status::Success);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a condition for the context `{Ctx}`",
    label = "this tree holds a node for another context, or one with no logic",
    note = "it needs `impl Condition<{Ctx}> for {Self}`"
)]
pub trait Condition<Ctx>: Describe<Role = ConditionRole> {
    /// True is success, and false is failure.
    fn check(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) -> bool;
}
