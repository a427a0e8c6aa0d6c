use crate::{Branch, Composite, Transition, composite};

/// Starts from its first child on every tick, so that earlier conditions guard the running child.
///
/// Fails at the first failure and runs at the first running child; either interrupts a later
/// child that was running. Succeeds when all succeed in one tick, or if it has none.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(ordered, transition = Transition::advance_on_success)]
pub struct ReactiveSequence;

/// Starts a [`ReactiveSequence`].
#[doc(alias = "dynamic_sequence")]
pub fn reactive_sequence() -> Branch<ReactiveSequence> {
    composite(ReactiveSequence)
}
