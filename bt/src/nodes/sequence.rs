use crate::{Branch, Composite, Transition, composite};

/// Runs its children in order, and resumes the one that is running.
///
/// Moves on within the tick when a child succeeds. Fails at the first failure. Succeeds when all
/// have succeeded, or if it has none.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(resumes, ordered, transition = Transition::advance_on_success)]
pub struct Sequence;

/// Starts a [`Sequence`].
pub fn sequence() -> Branch<Sequence> {
    composite(Sequence)
}
