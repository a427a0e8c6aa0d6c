//! Detects a move that makes no progress.

use super::Agent;
use crate::{Point, math::clamp_non_negative};

/// An agent is held up while it covers less than this share of what it means to.
const HELD_UP: f32 = 0.25;

/// The seconds after which it stops easing out of a swerve, and tries its path as it is.
const SNAGGED_AFTER: f32 = 0.5;

/// Timeout, in seconds, after which a move without progress fails. The timer advances three times
/// as fast while the agent is not avoiding a neighbour.
const STUCK_AFTER: f32 = 12.0;

/// Timeout, in seconds, after which a move that waits for a tile to load fails.
const TILE_TIMEOUT: f32 = 30.0;

/// A knock, a new path or the throng can take an agent any distance back. It has to make up this
/// many radii of that.
const MAX_SETBACK: f32 = 2.0;

/// A longer step counts as this many seconds, so that one setback is not taken for being stuck.
const LONGEST_STEP: f32 = 0.25;

/// Accumulates the time without progress.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct StuckDetector {
    /// The seconds for which it has been held up. Progress works them off.
    pub delay: f32,
    /// The seconds until it checks that the next corner is visible.
    pub next_check: f32,
    /// What was left of the route before the latest step, and that step's length and time.
    remaining: f32,
    stride: f32,
    dt: f32,
    /// The ground that it has lost, in metres.
    setback: f32,
    pub is_walking: bool,
    pub is_swerving: bool,
}

impl StuckDetector {
    /// Whether the agent gets nowhere although no one is in its way, as at a gap between two cells
    /// that only its very path leads through.
    pub fn is_snagged(&self) -> bool {
        self.delay > SNAGGED_AFTER && !self.is_swerving
    }

    /// Whether the latest step was a swerve to ease out of. The next is none until it is set again.
    #[inline]
    pub fn take_swerve(&mut self) -> bool {
        std::mem::take(&mut self.is_swerving) && self.delay <= SNAGGED_AFTER
    }

    #[inline]
    pub fn expect(&mut self, remaining: f32, stride: f32, dt: f32) {
        (self.remaining, self.stride, self.dt) = (remaining, stride, dt);
    }

    /// Counts `dt` seconds of waiting for a tile, and returns whether the timeout is still to come.
    pub fn add_wait(&mut self, dt: f32) -> bool {
        (self.delay, self.stride) = (self.delay + dt * (STUCK_AFTER / TILE_TIMEOUT), 0.0);
        let has_expired: bool = self.delay > STUCK_AFTER;
        if has_expired {
            *self = Self::default();
        }
        !has_expired
    }

    #[cfg(feature = "serde")]
    pub fn get_floats(&self) -> [f32; 6] {
        [self.delay, self.next_check, self.remaining, self.stride, self.dt, self.setback]
    }

    #[inline]
    pub fn relax(&mut self, dt: f32) {
        (self.delay, self.setback) = ((self.delay - dt).max(0.0), 0.0);
        self.stand();
    }

    #[inline]
    pub fn stand(&mut self) {
        (self.stride, self.is_walking) = (0.0, false);
    }
}

impl<P: Point> Agent<P> {
    /// Compares the latest step with what came of it, once the game has had its say.
    #[inline]
    pub(super) fn update_stuck_detector(&mut self) {
        let stuck_detector = &mut self.stuck_detector;
        let stride = std::mem::take(&mut stuck_detector.stride);
        if stride > 0.0 {
            let gain = stuck_detector.remaining - self.route.remaining(self.position);
            // Ground that was lost has to be made up first, or pacing in a pen would be progress.
            let net = if gain.is_finite() { gain - stuck_detector.setback } else { 0.0 };
            // One who is jostled about at its goal has lost nothing.
            let limit = MAX_SETBACK * self.settings.radius;
            let is_there = stuck_detector.remaining <= self.order.stopping_distance + limit;
            stuck_detector.setback = if is_there { 0.0 } else { clamp_non_negative(-net, limit) };
            let (share, weight) = (
                clamp_non_negative(net / stride, 4.0),
                if stuck_detector.is_swerving { 1.0 } else { 3.0 },
            );
            let change = weight * stuck_detector.dt.min(LONGEST_STEP) * (1.0 - share / HELD_UP);
            stuck_detector.delay = (stuck_detector.delay + change).max(0.0);
            if stuck_detector.delay > STUCK_AFTER && self.order.state.is_moving() {
                self.give_up();
            }
        }
    }
}
