/// A stopwatch on an agent's clock, started by [`Tick::timer`](crate::Tick::timer).
///
/// It needs no ticking. The default one has been running for ever. Since it holds its start and
/// not its end, a node that is reloaded with another duration follows that at once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer(pub(crate) f64);

impl Default for Timer {
    fn default() -> Self {
        Self(f64::NEG_INFINITY)
    }
}

impl Timer {
    /// The deadline at which this timer has run for `seconds`. Negative and NaN count as 0.
    #[inline]
    pub fn get_deadline(self, seconds: f32) -> Deadline {
        Deadline { start: self.0, seconds }
    }
}

/// The time at which a [`Timer`] expires.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deadline {
    pub(crate) start: f64,
    pub(crate) seconds: f32,
}

impl Deadline {
    /// The time on the agent's clock, in seconds.
    #[inline]
    pub fn get_time(self) -> f64 {
        self.start + f64::from(self.seconds.max(0.0))
    }

    /// Whether the deadline has been reached at clock time `now`.
    #[inline]
    pub fn is_expired(self, now: f64) -> bool {
        // `dt` is an `f32`, so 100 ticks of 0.01 s sum to slightly less than 1 s.
        const RELATIVE_TOLERANCE: f32 = 1e-6;
        let is_pending: bool =
            ((now - self.start) as f32) < self.seconds * (1.0 - RELATIVE_TOLERANCE);
        !is_pending
    }
}

/// Returns `dt`, or 0 if it is negative, NaN, or so large that the clock would lose small steps.
#[inline]
pub fn sanitize_dt(dt: f32) -> f32 {
    const MAX_DT: f32 = 1e9;
    // As bits, negative numbers and NaN are greater than any positive number.
    if dt.to_bits() <= MAX_DT.to_bits() { dt } else { 0.0 }
}
