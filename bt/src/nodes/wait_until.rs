use crate::{Blueprint, Child, Decorated, Decorator, Modifiers, Status, Tick};

/// Checks its condition once a tick. Runs while that fails, and succeeds when it holds.
#[derive(Decorator, Clone, Copy, Debug, Default)]
#[decorator(resumes, never_fails_at_start, preempts = false)]
pub struct WaitUntil;

/// A [`WaitUntil`] for this condition.
pub fn wait_until<N: Blueprint>(condition: N) -> Decorated<WaitUntil, N> {
    condition.decorate(WaitUntil)
}

impl<Ctx> Decorator<Ctx> for WaitUntil {
    #[inline]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        match child.tick(ctx, tick) {
            Status::Failure => Status::Running,
            status => status,
        }
    }
}
