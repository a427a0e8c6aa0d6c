use crate::{Branch, Composite, Transition, composite};

/// Tries its children in order, and resumes the one that is running without looking back.
///
/// Moves on within the tick when a child fails. Succeeds at the first success. Fails when all
/// have failed, or if it has none.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(resumes, ordered, transition = Transition::advance_on_failure)]
pub struct MemorySelector;

/// Starts a [`MemorySelector`].
#[doc(alias = "Fallback")]
pub fn memory_selector() -> Branch<MemorySelector> {
    composite(MemorySelector)
}
