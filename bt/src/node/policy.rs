//! The logic of nodes that have children.

use super::{CompositeRole, DecoratorRole};
use crate::{Deadline, Describe, Outcome, Status, Tick};

/// The logic of a node with many children: which to tick, and what their results mean.
///
/// The driver knows which children are running. It starts them, and stops those that are
/// replaced or left over, so a composite cannot leak one. Put it in a tree with
/// [`composite`](crate::composite).
///
/// ```
/// use bt::prelude::*;
///
/// /// Runs one child each time: the one after the child that it ran last.
/// #[derive(Composite)]
/// #[composite(memory = usize, children = 1..)]
/// struct TakeTurns;
///
/// impl<Ctx> Composite<Ctx> for TakeTurns {
///     fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, children: &mut impl Children<Ctx>) -> Status {
///         children.tick(*tick.memory % children.count(), ctx, tick)
///     }
///
///     fn stop(&self, _: &mut Ctx, tick: &mut Tick<Self>, _: Outcome) {
///         *tick.memory += 1;
///     }
/// }
///
/// let tree = composite(TakeTurns).child(wait(0.0)).child(wait(9.0)).build::<()>();
/// let mut brain = tree.spawn(0);
/// assert_eq!(brain.tick(&mut (), 0.1), Status::Success);
/// assert_eq!(brain.tick(&mut (), 0.1), Status::Running);
/// ```
#[doc(alias = "ControlNode")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a composite for the context `{Ctx}`",
    note = "it needs `impl Composite<{Ctx}> for {Self}`"
)]
#[allow(unused_variables)]
pub trait Composite<Ctx>: Describe<Role = CompositeRole> {
    /// Called before the first `tick`. The branch that it replaces has been stopped, unless the
    /// node's first leaf is a test or the node is declared `preempts = false`.
    fn start(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) {}

    /// Ticks the children it chooses, and returns its own status.
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status;

    /// Called exactly once for each `start`, after the children have stopped.
    fn stop(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, why: Outcome) {}
}

/// The children of a [`Composite`].
///
/// Unless the composite is declared `concurrent`, one child runs at a time: once a child returns
/// [`Status::Running`], the composite should return too.
pub trait Children<Ctx> {
    /// How many children there are.
    fn count(&self) -> usize;

    /// The first child that is running.
    fn running(&self) -> Option<usize>;

    /// [`Status::Running`] for a running child. A composite that is declared `concurrent` or
    /// `records_results` is also told how each child last finished since the composite started.
    fn status(&self, index: usize) -> Option<Status>;

    /// Ticks one child, starting it unless it is running. An index past the end fails.
    fn tick(&mut self, index: usize, ctx: &mut Ctx, tick: &mut Tick<impl Describe>) -> Status;

    /// Ticks the children from `first` on, for as long as they return `status`. Gives the status
    /// of the one that did not, or `status` at the end.
    fn tick_while(
        &mut self,
        status: Status,
        first: usize,
        ctx: &mut Ctx,
        tick: &mut Tick<impl Describe>,
    ) -> Status {
        let mut statuses = (first..self.count()).map(|index| self.tick(index, ctx, tick));
        statuses.find(|&found| found != status).unwrap_or(status)
    }

    /// The earliest deadline that the running nodes of a child declare.
    fn get_deadline(&mut self, index: usize, tick: &mut Tick<impl Describe>) -> Option<Deadline>;

    /// A child's weight or score: that of the outermost of its decorators that gives one, else 1.
    fn score(&mut self, index: usize, ctx: &Ctx, tick: &mut Tick<impl Describe>) -> f32;

    /// Interrupts one child, if it is running.
    fn halt(&mut self, index: usize, ctx: &mut Ctx, tick: &mut Tick<impl Describe>);
}

/// The logic of a node with one child. Put it in a tree with
/// [`decorate`](crate::Modifiers::decorate).
///
/// If it finishes while its child is running, the driver interrupts the child.
///
/// ```
/// use bt::prelude::*;
///
/// #[derive(Context)]
/// struct Guard {
///     stamina: f32,
/// }
///
/// /// Spends stamina while its child runs, and fails when there is none left.
/// #[derive(Decorator)]
/// struct Tiring {
///     per_second: f32,
/// }
///
/// impl Decorator<Guard> for Tiring {
///     fn tick(&self, guard: &mut Guard, tick: &mut Tick<Self>, child: &mut impl Child<Guard>) -> Status {
///         guard.stamina -= self.per_second * tick.dt();
///         if guard.stamina > 0.0 { child.tick(guard, tick) } else { Status::Failure }
///     }
/// }
///
/// let mut brain = wait(9.0).decorate(Tiring { per_second: 1.0 }).build::<Guard>().spawn(0);
/// let mut guard = Guard { stamina: 1.5 };
/// assert_eq!(brain.tick(&mut guard, 1.0), Status::Running);
/// assert_eq!(brain.tick(&mut guard, 1.0), Status::Failure);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a decorator for the context `{Ctx}`",
    note = "it needs `impl Decorator<{Ctx}> for {Self}`"
)]
#[allow(unused_variables)]
pub trait Decorator<Ctx>: Describe<Role = DecoratorRole> {
    /// Rates this branch for a random or utility composite above it. It is asked whether or not
    /// the branch is running, with a fresh `run`.
    fn score(&self, ctx: &Ctx, tick: &mut Tick<Self>) -> Option<f32> {
        None
    }

    /// As [`Action::can_start`](crate::Action::can_start).
    fn can_start(&self, ctx: &Ctx, tick: &mut Tick<Self>) -> bool {
        true
    }

    /// As [`Composite::start`].
    fn start(&self, ctx: &mut Ctx, tick: &mut Tick<Self>) {}

    /// Ticks the child or does not, and returns its own status. By default it returns the child's.
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        child.tick(ctx, tick)
    }

    /// As [`Composite::stop`].
    fn stop(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, why: Outcome) {}
}

/// The child of a [`Decorator`].
pub trait Child<Ctx> {
    /// Whether it has started and not finished.
    fn is_running(&self) -> bool;

    /// Whether the decorator has already finished in one tick ahead of the branch that is running,
    /// as one under a `selector` does on every tick while a later branch runs.
    fn is_repeat(&self) -> bool;

    /// Ticks it, starting it unless it is running.
    fn tick(&mut self, ctx: &mut Ctx, tick: &mut Tick<impl Describe>) -> Status;

    /// Interrupts it, if it is running.
    fn halt(&mut self, ctx: &mut Ctx, tick: &mut Tick<impl Describe>);
}
