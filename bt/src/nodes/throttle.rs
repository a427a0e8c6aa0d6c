use crate::{Child, Decorator, Status, Tick, Timer};

/// Ticks its child at most once in each interval, and in between repeats the child's last status.
///
/// A running child's `dt` is the time since it was last ticked. An interrupted child starts again
/// without waiting.
#[derive(Decorator, Clone, Copy, Debug)]
// The run is the time of the child's last tick. The memory is the current interval and last status.
#[decorator(run = Timer, memory = Option<(Timer, Status)>, periodic, preempts = false, save)]
pub struct Throttle {
    /// The interval.
    #[param(default = 1.0, min = 0.0)]
    pub seconds: f32,
}

impl<Ctx> Decorator<Ctx> for Throttle {
    fn start(&self, _: &mut Ctx, tick: &mut Tick<Self>) {
        // Read only if the child is already running, as after a restore.
        *tick.run = tick.memory.map_or(Timer(tick.now()), |(interval, _)| interval);
    }

    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        let (now, mut dt) = (tick.now(), tick.dt());
        if let Some((interval, status)) = *tick.memory {
            let was_interrupted: bool = status == Status::Running && !child.is_running();
            if !was_interrupted && !tick.elapsed(interval, self.seconds) {
                return status;
            }
            if child.is_running() {
                dt = (now - tick.run.0) as f32;
            }
        }
        let interval: Timer = tick.timer();
        *tick.run = Timer(now);
        let status: Status = tick.with_clock(now, dt, |tick| child.tick(ctx, tick));
        *tick.memory = Some((interval, status));
        status
    }
}
