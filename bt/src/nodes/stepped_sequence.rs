use crate::{Branch, Children, Composite, Status, Tick, composite};

/// A sequence that ticks one child a tick.
///
/// Runs while a child runs, and after each success but the last. Fails at the first failure.
/// Succeeds with its last child, or if it has none.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(run = u32, resumes, ordered, preempts = false, save)]
pub struct SteppedSequence;

/// Starts a [`SteppedSequence`].
pub fn stepped_sequence() -> Branch<SteppedSequence> {
    composite(SteppedSequence)
}

impl<Ctx> Composite<Ctx> for SteppedSequence {
    #[inline]
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status {
        let index = children.running().unwrap_or(*tick.run as usize);
        if index >= children.count() {
            return Status::Success;
        }
        match children.tick(index, ctx, tick) {
            Status::Success if index + 1 < children.count() => {
                *tick.run = index as u32 + 1;
                Status::Running
            }
            status => status,
        }
    }
}
