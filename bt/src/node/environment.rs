use super::{Resumption, Variables};
use crate::{Deadline, NodeId, Rng, Timer};
use alloc::{boxed::Box, vec::Vec};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// An agent's state that belongs to no node: its clock, random generator and variables.
pub struct Environment {
    pub(crate) now: f64,
    pub(crate) dt: f32,
    /// The bits of [`Self::get_remainder`]. Atomic because `Tick::elapsed` takes `&self`.
    remainder: AtomicU32,
    pub(crate) rng: Rng,
    /// `None` in a tree without variables.
    pub(crate) variables: Option<Box<Variables>>,
    /// The brain's deepest running node. Stored here because it fits in the padding. While there are
    /// unstarted nodes it is [`NodeId::DEFERRED`], which has no fast path.
    pub(crate) active_node: NodeId,
    /// Whether a signal or a repeat flag may have to be reset at the end of the tick.
    pub(crate) needs_cleanup: bool,
    /// False until the first repeat flag is set.
    pub(crate) has_repeat_flags: bool,
}

/// The remainder while no timer has expired. It is the bits of a NaN, which `f32::min` and
/// `f32::max` ignore.
const NO_REMAINDER: u32 = u32::MAX;

/// A timer that is late by this and by its whole duration leaves no remainder, which would cause a burst.
const LONG_FRAME_SECONDS: f32 = 0.125;

impl Environment {
    pub(crate) fn new(seed: u64, variables: Option<Box<Variables>>) -> Self {
        Self {
            now: 0.0,
            dt: 0.0,
            remainder: NO_REMAINDER.into(),
            rng: Rng::new(seed),
            variables,
            active_node: NodeId::NONE,
            needs_cleanup: false,
            has_repeat_flags: false,
        }
    }

    /// Starts a tick of `dt` seconds.
    #[inline(always)]
    pub(crate) fn advance_clock(&mut self, dt: f32) {
        self.dt = crate::model::sanitize_dt(dt);
        self.now += f64::from(self.dt);
        self.clear_remainder();
    }

    /// The seconds from the latest expiry of a timer in this tick until `now`, or NaN if none.
    #[inline]
    pub(crate) fn get_remainder(&self) -> f32 {
        f32::from_bits(self.remainder.load(Relaxed))
    }

    #[inline]
    pub(crate) fn set_remainder(&self, seconds: f32) {
        self.remainder.store(seconds.to_bits(), Relaxed);
    }

    #[inline(always)]
    pub(crate) fn clear_remainder(&mut self) {
        *self.remainder.get_mut() = NO_REMAINDER;
    }

    /// A timer that starts at the latest expiry in this tick, or else at `now`.
    #[inline]
    pub(crate) fn start_timer(&self) -> Timer {
        Timer(self.now - f64::from(self.get_remainder().max(0.0)))
    }

    /// Whether `deadline` has expired. Updates the remainder if it expired in this tick.
    #[inline]
    pub(crate) fn check_deadline(&self, deadline: Deadline) -> bool {
        if (self.now - deadline.start) as f32 - self.dt >= deadline.seconds {
            return true;
        }
        let is_expired: bool = deadline.is_expired(self.now);
        if is_expired && deadline.seconds > 0.0 {
            core::hint::cold_path();
            let lateness: f32 = (self.now - deadline.get_time()) as f32;
            let is_carried: bool = lateness < deadline.seconds.max(LONG_FRAME_SECONDS);
            let remainder: f32 = if is_carried { lateness.max(0.0) } else { 0.0 };
            self.set_remainder(remainder.min(self.get_remainder()));
        }
        is_expired
    }
}

// The accessors of the `Resumption`. It is stored with the variables, so it adds nothing to a brain.
impl Environment {
    pub(crate) fn get_resumption(&mut self) -> &mut Resumption {
        &mut self.variables.get_or_insert_with(|| Box::new(Variables::new(Vec::new()))).resumption
    }

    pub(crate) fn get_resume_index(&self, sequence: NodeId) -> Option<usize> {
        self.variables.as_ref()?.resumption.resume_indices.get(&sequence).copied()
    }

    /// Has the next call with a context start `nodes`.
    #[cfg(feature = "serde")]
    pub(crate) fn defer_starts(&mut self, nodes: &[NodeId]) {
        if !nodes.is_empty() {
            let active_node: NodeId = core::mem::replace(&mut self.active_node, NodeId::DEFERRED);
            let resumption: &mut Resumption = self.get_resumption();
            (resumption.unstarted_nodes, resumption.active_node) =
                (nodes.into(), Some(active_node));
        }
    }

    pub(crate) fn get_unstarted_nodes(&self) -> &[NodeId] {
        self.variables.as_ref().map_or(&[], |variables| &variables.resumption.unstarted_nodes)
    }

    /// The deepest running node, also while there are unstarted nodes.
    pub(crate) fn get_active_node(&self) -> NodeId {
        self.variables.as_ref().and_then(|it| it.resumption.active_node).unwrap_or(self.active_node)
    }
}

impl Clone for Environment {
    fn clone(&self) -> Self {
        let (rng, variables) = (self.rng.clone(), self.variables.clone());
        Self { remainder: NO_REMAINDER.into(), rng, variables, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let mut variables: Option<Box<Variables>> = self.variables.take();
        variables.clone_from(&source.variables);
        let rng: Rng = source.rng.clone();
        *self = Self { remainder: NO_REMAINDER.into(), rng, variables, ..*source };
    }
}
