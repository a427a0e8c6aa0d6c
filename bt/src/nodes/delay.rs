use crate::{Child, Decorator, Status, Tick, Timer};

/// Runs until its time has passed, and from then on returns its child's status.
#[derive(Decorator, Clone, Copy, Debug)]
#[decorator(run = Timer, resumes, keeps_run, never_fails_at_start, preempts = false, save)]
#[decorator(deadline = |node, timer| timer.get_deadline(node.seconds))]
pub struct Delay {
    /// The time before the child starts.
    #[param(default = 1.0, min = 0.0)]
    pub seconds: f32,
}

impl<Ctx> Decorator<Ctx> for Delay {
    fn start(&self, _: &mut Ctx, tick: &mut Tick<Self>) {
        *tick.run = tick.timer();
    }

    #[inline]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        if child.is_running() || tick.elapsed(*tick.run, self.seconds) {
            child.tick(ctx, tick)
        } else {
            Status::Running
        }
    }
}
