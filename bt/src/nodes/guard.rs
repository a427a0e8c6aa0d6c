use crate::{Composite, Transition};

/// Ticks its first child, a condition, on every tick, and while that holds returns the status of
/// its second.
///
/// When the condition fails, interrupts the second child and fails.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(name = "guard", children = 2..=2, scored_child = 1)]
#[composite(transition = Transition::advance_on_success)]
pub struct Guarded;
