use super::{Program, Shared};
use crate::{Brain, Context, Diagram, Outline};
use alloc::{sync::Arc, vec::Vec};
use core::fmt;

/// A built tree: immutable, and shared by every agent that runs it. Cloning copies a pointer.
///
/// Make one with [`build`](crate::Blueprint::build).
pub struct Tree<C: Context>(pub(crate) Arc<Shared<Program<C>>>);

impl<C: Context> Tree<C> {
    /// A brain for one agent. Give each agent its own seed, such as its entity id.
    pub fn spawn(&self, seed: u64) -> Brain<C> {
        Brain::new(self, seed)
    }

    /// The tree's nodes, with their names and parameters.
    pub fn outline(&self) -> &Outline {
        &self.0.data.outline
    }

    /// The tree as text, Mermaid or Graphviz.
    pub fn diagram(&self) -> Diagram<'_> {
        Diagram::new(self.outline(), Vec::new())
    }

    /// The bytes that each brain takes, not counting its variables and what its nodes' states allocate.
    pub fn bytes_per_brain(&self) -> usize {
        size_of::<Brain<C>>() + self.0.get_layout().get_size()
    }
}

impl<C: Context> Clone for Tree<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<C: Context> fmt::Debug for Tree<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tree").field("nodes", &self.outline().nodes().len()).finish()
    }
}
