use super::tick_order::TickOrder;
use crate::{Branch, Children, Composite, Status, Tick, composite};

/// Ticks every child on every tick: also past running ones, and again those that had succeeded.
///
/// Fails at the first failure, and interrupts the rest. Runs while any child runs. Otherwise it
/// succeeds.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(concurrent, preempts = false)]
pub struct ConcurrentSequence;

/// Starts a [`ConcurrentSequence`].
pub fn concurrent_sequence() -> Branch<ConcurrentSequence> {
    composite(ConcurrentSequence)
}

impl<Ctx> Composite<Ctx> for ConcurrentSequence {
    #[inline]
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status {
        let mut status = Status::Success;
        for index in TickOrder::default().compute(tick, children) {
            match children.tick(index, ctx, tick) {
                Status::Failure => return Status::Failure,
                Status::Running => status = Status::Running,
                Status::Success => {}
            }
        }
        status
    }
}
