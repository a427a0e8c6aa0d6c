use crate::{Branch, Composite, Transition, composite};

/// Priorities: tries its children from the first on every tick, and the first that does not fail
/// wins.
///
/// Returns that child's status, and interrupts a later child that was running. Fails when all
/// fail, or if it has none.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(ordered, transition = Transition::advance_on_failure)]
pub struct Selector;

/// Starts a [`Selector`].
#[doc(alias = "ReactiveFallback", alias = "dynamic_selector")]
pub fn selector() -> Branch<Selector> {
    composite(Selector)
}
