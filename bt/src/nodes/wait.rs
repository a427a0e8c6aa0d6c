use crate::{Action, Deadline, Status, Tick, Timer};

/// Runs until its time has passed, and then succeeds. With no time to wait it succeeds at once.
#[derive(Action, Clone, Copy, Debug)]
#[action(run = (Timer, f32), deadline = Self::get_deadline, keeps_run, preempts = false, save)]
pub struct Wait {
    /// The time to wait.
    #[param(default = 1.0, min = 0.0)]
    pub seconds: f32,
    /// Unless this is 0, each wait takes a random time from `seconds` up to this.
    #[param(default = 0.0, min = 0.0, zero_or_at_least = seconds)]
    pub up_to: f32,
}

/// A [`Wait`] of a fixed time.
#[doc(alias = "sleep")]
pub fn wait(seconds: f32) -> Wait {
    Wait { seconds, up_to: 0.0 }
}

/// A [`Wait`] of a random time.
pub fn wait_between(seconds: f32, up_to: f32) -> Wait {
    Wait { seconds, up_to }
}

impl Wait {
    /// `fraction` is the position of this run's duration between `seconds` and `up_to`.
    #[inline]
    fn get_deadline(&self, &(timer, fraction): &(Timer, f32)) -> Deadline {
        timer.get_deadline(self.seconds + ((self.up_to - self.seconds) * fraction).max(0.0))
    }
}

impl<Ctx> Action<Ctx> for Wait {
    fn start(&self, _: &mut Ctx, tick: &mut Tick<Self>) {
        let fraction: f32 =
            if self.up_to > self.seconds { tick.rng().between(0.0, 1.0) } else { 0.0 };
        *tick.run = (tick.timer(), fraction);
    }

    #[inline]
    fn tick(&self, _: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        if tick.is_expired(self.get_deadline(tick.run)) { Status::Success } else { Status::Running }
    }
}
