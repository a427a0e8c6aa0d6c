use crate::{Child, Deadline, Decorator, Status, Tick, Timer};

/// Returns its child's status. If the child is still running when the time is up, interrupts it
/// and fails.
///
/// In the tick in which the time is up, the child runs for the part of `dt` before that.
#[derive(Decorator, Clone, Copy, Debug)]
#[decorator(run = Timer, resumes, keeps_run, timeout = Self::get_deadline, preempts = false, save)]
pub struct Timeout {
    /// The time allowed.
    #[param(default = 1.0, min = 0.0)]
    pub seconds: f32,
}

impl Timeout {
    #[inline]
    fn get_deadline(&self, timer: &Timer) -> Deadline {
        timer.get_deadline(self.seconds)
    }
}

impl<Ctx> Decorator<Ctx> for Timeout {
    fn start(&self, _: &mut Ctx, tick: &mut Tick<Self>) {
        *tick.run = tick.timer();
    }

    #[inline]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        let deadline: Deadline = self.get_deadline(tick.run);
        if !child.is_running() || !tick.is_expired(deadline) {
            return child.tick(ctx, tick);
        }
        let remainder: f32 = tick.env.get_remainder().max(0.0);
        let lateness: f64 = (tick.now() - deadline.get_time()).clamp(0.0, tick.dt().into());
        let (now, dt) = (tick.now() - lateness, tick.dt() - lateness as f32);
        tick.env.clear_remainder();
        let (status, child_remainder) = match tick.with_clock(now, dt, |tick| child.tick(ctx, tick))
        {
            Status::Running => (Status::Failure, 0.0),
            status => (status, tick.env.get_remainder().max(0.0)),
        };
        tick.env.set_remainder(remainder + child_remainder);
        status
    }
}
