use super::tick_order::TickOrder;
use crate::{Branch, Children, Composite, Status, Tick, composite};

/// Ticks each unfinished child on every tick, in order, until enough have succeeded or failed.
///
/// Succeeds as soon as `successes` children have. Fails as soon as `failures` have, or so many
/// that it cannot succeed. Either interrupts the rest. Until then it runs.
#[derive(Composite, Clone, Copy, Debug)]
#[composite(concurrent, resumes, preempts = false)]
pub struct Parallel {
    /// The successes that it needs; 0 is all.
    #[param(default = 0, at_most_child_count)]
    pub successes: usize,
    /// The failures at which it gives up; 0 is as long as it can still succeed.
    #[param(default = 0)]
    pub failures: usize,
}

/// Starts a [`Parallel`] that needs every child to succeed.
pub fn parallel() -> Branch<Parallel> {
    composite(Parallel::default())
}

impl<L> Branch<Parallel, L> {
    /// Sets [`Parallel::successes`].
    pub fn successes(mut self, successes: usize) -> Self {
        self.policy.successes = successes;
        self
    }

    /// Sets [`Parallel::failures`].
    pub fn failures(mut self, failures: usize) -> Self {
        self.policy.failures = failures;
        self
    }
}

impl Parallel {
    fn get_status(&self, count: usize, succeeded: usize, failed: usize) -> Status {
        let needed = if self.successes == 0 { count } else { self.successes };
        if succeeded >= needed {
            Status::Success
        } else if count - failed < needed || (1..=failed).contains(&self.failures) {
            Status::Failure
        } else {
            Status::Running
        }
    }
}

impl<Ctx> Composite<Ctx> for Parallel {
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status {
        let count = children.count();
        let [mut succeeded, mut failed] = [Status::Success, Status::Failure]
            .map(|status| (0..count).filter(|&i| children.status(i) == Some(status)).count());
        for index in TickOrder::default().compute(tick, children) {
            if self.get_status(count, succeeded, failed) != Status::Running {
                break;
            }
            if matches!(children.status(index), None | Some(Status::Running)) {
                match children.tick(index, ctx, tick) {
                    Status::Running => {}
                    Status::Success => succeeded += 1,
                    Status::Failure => failed += 1,
                }
            }
        }
        self.get_status(count, succeeded, failed)
    }
}
