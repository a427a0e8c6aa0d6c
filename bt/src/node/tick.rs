use super::Environment;
use crate::{Deadline, Describe, Rng, Timer};

/// What every hook of node `N` gets: this agent's state for it, the time and randomness.
pub struct Tick<'t, N: Describe> {
    /// State that is fresh at each start, and is dropped after `stop`.
    pub run: &'t mut N::Run,
    /// State that outlives runs, such as a cooldown.
    pub memory: &'t mut N::Memory,
    pub(crate) env: &'t mut Environment,
}

impl<'t, N: Describe> Tick<'t, N> {
    /// Seconds since the previous tick. Never negative or NaN.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.env.dt
    }

    /// The agent's clock: the sum of every `dt` it has been given, in seconds.
    #[inline]
    pub fn now(&self) -> f64 {
        self.env.now
    }

    /// Starts a timer.
    ///
    /// If another timer has [`elapsed`](Self::elapsed) earlier in this tick, the new one starts at
    /// that expiry, so that a chain of timers takes equally long at every frame rate.
    #[inline]
    pub fn timer(&self) -> Timer {
        self.env.start_timer()
    }

    /// Whether `timer` has run for `seconds`.
    #[inline]
    pub fn elapsed(&self, timer: Timer, seconds: f32) -> bool {
        self.is_expired(timer.get_deadline(seconds))
    }

    /// As [`elapsed`](Self::elapsed), for a [`Deadline`].
    #[inline]
    pub fn is_expired(&self, deadline: Deadline) -> bool {
        self.env.check_deadline(deadline)
    }

    /// The agent's random generator.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.env.rng
    }

    /// Calls `hook` with the clock at `now`, which is at most the current time, and with a tick
    /// length of `dt`. Both are restored afterwards, also if `hook` panics.
    pub(crate) fn with_clock<R>(
        &mut self,
        now: f64,
        dt: f32,
        hook: impl FnOnce(&mut Self) -> R,
    ) -> R {
        struct ClockGuard<'g, 't, N: Describe>(&'g mut Tick<'t, N>, f64, f32);

        impl<N: Describe> Drop for ClockGuard<'_, '_, N> {
            fn drop(&mut self) {
                (self.0.env.now, self.0.env.dt) = (self.1, self.2);
            }
        }

        let outer_now: f64 = core::mem::replace(&mut self.env.now, now);
        let outer_dt: f32 = core::mem::replace(&mut self.env.dt, crate::model::sanitize_dt(dt));
        hook(ClockGuard(self, outer_now, outer_dt).0)
    }
}
