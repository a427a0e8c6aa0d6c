use crate::model::hash::Hash;
use crate::{Description, NodeId, Value, Variable};
use alloc::{string::String, sync::Arc, vec::Vec};

/// A tree from a file in which nothing is wrong: every name is resolved, and every subtree call
/// is expanded. It has no context type yet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CheckedTree {
    /// The name after `tree`.
    pub name: String,
    /// The variables and signals of the tree and of every call in it.
    pub variables: Vec<Variable>,
    /// The nodes that run, depth first, so that a node's index is its [`NodeId`].
    pub nodes: Vec<CheckedNode>,
}

/// One node of a [`CheckedTree`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CheckedNode {
    /// Its type. A call is the decorator `subtree`, over the root of the tree that it calls.
    pub description: Arc<Description>,
    /// Its `id` in the file.
    pub id: Option<String>,
    /// Its `label` in the file.
    pub label: Option<String>,
    /// One for each of [`Description::params`], with defaults filled in.
    pub arguments: Vec<Argument>,
    /// Its children, in order.
    pub children: Vec<NodeId>,
    pub(crate) argument_hashes: Vec<Hash>,
}

/// What a parameter of a [`CheckedNode`] is given.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// A value of the parameter's type, within its range.
    Literal(Value),
    /// The index of one of [`CheckedTree::variables`].
    Variable(usize),
    /// Nothing, for an output that no one reads.
    Unbound,
}
