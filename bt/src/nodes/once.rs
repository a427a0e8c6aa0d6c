use crate::{Child, Decorator, Outcome, Status, Tick};

/// Runs its child to the end, and from then on returns that result without ticking it, until the
/// brain is reset. At the root, it makes a tree that does not restart.
#[derive(Decorator, Clone, Copy, Debug, Default)]
#[decorator(memory = Option<Status>, resumes, preempts = false, save)]
pub struct RunOnce;

impl<Ctx> Decorator<Ctx> for RunOnce {
    #[inline]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        let status = tick.memory.unwrap_or_else(|| child.tick(ctx, tick));
        *tick.memory = Some(status).filter(|&status| status != Status::Running);
        status
    }
}

/// Returns its child's status until the child has succeeded once. From then on it fails, until
/// the brain is reset.
#[derive(Decorator, Clone, Copy, Debug, Default)]
#[decorator(gate, memory = bool, save)]
pub struct Once;

impl<Ctx> Decorator<Ctx> for Once {
    #[inline]
    fn can_start(&self, _: &Ctx, tick: &mut Tick<Self>) -> bool {
        !*tick.memory
    }

    fn stop(&self, _: &mut Ctx, tick: &mut Tick<Self>, why: Outcome) {
        *tick.memory = why == Outcome::Succeeded;
    }
}
