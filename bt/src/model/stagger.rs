use super::sanitize_dt;

/// Lets one agent think less often than the game draws, out of step with the others.
///
/// Keep one beside each brain. On frames when it gives nothing, the game need not even build the
/// agent's context.
///
/// ```
/// use bt::{Stagger, prelude::*};
///
/// let tree = wait(60.0).build::<()>();
/// let mut agents: Vec<_> = (0..600).map(|id| (tree.spawn(id), Stagger::new(10.0, id))).collect();
///
/// let mut thought = 0;
/// for (brain, stagger) in &mut agents {
///     if let Some(dt) = stagger.advance(1.0 / 60.0) {
///         brain.tick(&mut (), dt);
///         thought += 1;
///     }
/// }
/// assert!((98..=102).contains(&thought));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "tick_rate")]
pub struct Stagger {
    interval: f64,
    until_due: f64,
    since_due: f64,
}

impl Stagger {
    /// Due `per_second` times a second, or on every frame if that is not positive.
    ///
    /// Consecutive `agent` numbers are spread most evenly, however many there are.
    pub fn new(per_second: f32, agent: u64) -> Self {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let phase = agent.wrapping_mul(GOLDEN_RATIO) as f64 / u64::MAX as f64;
        let interval = if per_second > 0.0 { 1.0 / f64::from(per_second) } else { 0.0 };
        Self { interval, until_due: interval * (1.0 - phase), since_due: 0.0 }
    }

    /// Counts a frame of `dt` seconds. If the agent is due, gives the time since it last was.
    ///
    /// A long frame makes it due once, and keeps its place among the others.
    #[inline]
    pub fn advance(&mut self, dt: f32) -> Option<f32> {
        let dt = f64::from(sanitize_dt(dt));
        self.since_due += dt;
        self.until_due -= dt;
        if self.until_due > 0.0 {
            return None;
        }
        if self.interval > 0.0 {
            self.until_due = self.until_due % self.interval + self.interval;
        }
        Some(core::mem::take(&mut self.since_due) as f32)
    }
}
