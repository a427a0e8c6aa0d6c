use super::tick_order::TickOrder;
use crate::{Branch, Children, Composite, Status, Tick, composite};

/// Ticks its children on every tick, in order, and the first to finish decides.
///
/// Returns that child's result and interrupts the rest. Until then it runs. With no children it
/// fails.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(concurrent, resumes, preempts = false)]
pub struct Race;

/// Starts a [`Race`].
pub fn race() -> Branch<Race> {
    composite(Race)
}

impl<Ctx> Composite<Ctx> for Race {
    #[inline]
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status {
        for index in TickOrder::default().compute(tick, children) {
            let status: Status = children.tick(index, ctx, tick);
            if status != Status::Running {
                return status;
            }
        }
        if children.count() == 0 { Status::Failure } else { Status::Running }
    }
}
