use super::{Blueprint, Node};
use crate::{BuildError, Context, compile::TreeSpec};
use alloc::string::String;

/// A node with a name: see [`Blueprint::label`].
#[must_use = "a node does nothing until it is in a tree"]
#[derive(Clone)]
pub struct Labelled<N> {
    pub(super) node: N,
    pub(super) label: String,
}

impl<N: Blueprint> Blueprint for Labelled<N> {}

impl<C: Context, N: Node<C>> Node<C> for Labelled<N> {
    fn lower(self, spec: &mut TreeSpec<C>) -> Result<(), BuildError> {
        spec.label_next_node(self.label);
        self.node.lower(spec)
    }
}
