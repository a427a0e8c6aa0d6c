use super::hash::Hash;
use crate::{Description, ParamInfo, Value, Variable};
use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt::{self, Write};
use core::ops::Index;
use smallvec::SmallVec;

/// A node's place in its tree. Nodes are numbered from 0, depth first, parents before children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The top of any tree.
    pub const ROOT: Self = Self(0);

    /// No node. It is greater than every valid id.
    pub(crate) const NONE: Self = Self(u32::MAX);

    /// Stands for a brain's active node until the starts that a restore has deferred are made.
    pub(crate) const DEFERRED: Self = Self(u32::MAX - 1);

    /// The node's number.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The shape of a built tree, with no context type. Index it by [`NodeId`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub(crate) nodes: Vec<NodeInfo>,
    pub(crate) name: Option<String>,
    pub(crate) variables: Vec<Variable>,
    #[cfg(feature = "files")]
    pub(crate) source: Option<super::Source>,
}

impl Outline {
    /// Every node, in the order of their ids.
    pub fn nodes(&self) -> &[NodeInfo] {
        &self.nodes
    }

    /// The tree's name in its file, else the label of its root.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref().or(self.nodes.first()?.label.as_deref())
    }

    /// Where it was loaded from, if a registry loaded it.
    #[cfg(feature = "files")]
    pub fn source(&self) -> Option<&super::Source> {
        self.source.as_ref()
    }

    /// The variables and signals that its files declare.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// The node, its parent and so on up to the root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = &NodeInfo> {
        core::iter::successors(Some(&self[node]), |node| node.parent.map(|id| &self[id]))
    }

    /// Where a node is, for messages: `selector > 2: sequence > 1: wait`.
    pub fn path(&self, node: NodeId) -> String {
        format_path(self.ancestry(node).map(|node| {
            let siblings: &[NodeId] = node.parent.map_or(&[], |id| &self[id].children);
            (siblings.binary_search(&node.id).ok().filter(|_| siblings.len() > 1), node.name())
        }))
    }
}

/// Formats a node and its ancestors, each with its name and, if it has siblings, its index.
pub fn format_path<'n>(ancestry: impl Iterator<Item = (Option<usize>, &'n str)>) -> String {
    let steps: SmallVec<(Option<usize>, &str), 16> = ancestry.collect();
    let mut path: String = String::with_capacity(steps.len() * 24);
    for (depth, (index, name)) in steps.iter().rev().enumerate() {
        path += if depth > 0 { " > " } else { "" };
        index.inspect(|index| _ = write!(path, "{}: ", index + 1));
        path += name;
    }
    path
}

impl Index<NodeId> for Outline {
    type Output = NodeInfo;

    fn index(&self, id: NodeId) -> &NodeInfo {
        &self.nodes[id.index()]
    }
}

/// One node of an [`Outline`]. It displays as its label, type and parameters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeInfo {
    /// Its place in the tree.
    pub id: NodeId,
    /// Its type.
    pub description: Arc<Description>,
    /// What [`label`](crate::Blueprint::label) called it.
    pub label: Option<String>,
    /// Its `id` in its file.
    pub file_id: Option<String>,
    /// Its parameter values, in the order of [`Description::params`].
    pub arguments: Vec<Value>,
    /// For each parameter, the name of the variable that it is bound to.
    pub bound: Vec<Option<String>>,
    /// Its parent, unless it is the root.
    pub parent: Option<NodeId>,
    /// Its children, in order.
    pub children: Vec<NodeId>,
    /// For a subtree call, a hash of each argument as it is written.
    pub(crate) argument_hashes: Vec<Hash>,
}

impl NodeInfo {
    /// Its label, else the name of its type.
    pub fn name(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.description.name)
    }

    /// The value of the parameter of this name, if it has one.
    pub fn argument(&self, name: &str) -> Option<&Value> {
        self.arguments.get(self.description.params.iter().position(|param| param.name == name)?)
    }

    /// The parameters that are bound or not at their default, each with its value and the name of
    /// its variable.
    pub(crate) fn iter_settings(&self) -> impl Iterator<Item = (&ParamInfo, &Value, Option<&str>)> {
        let params = self.description.params.iter().zip(&self.arguments).zip(&self.bound);
        let settings = params.map(|((param, value), variable)| (param, value, variable.as_deref()));
        settings.filter(|&(param, value, variable)| {
            variable.is_some() || !(param.output || param.default.as_ref() == Some(value))
        })
    }
}

impl fmt::Display for NodeInfo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.description.name)?;
        if let Some(label) = &self.label {
            write!(f, " {label:?}")?;
        }
        self.iter_settings().try_for_each(|(param, value, variable)| match variable {
            Some(variable) => write!(f, " {}=(var){}", param.name, variable.escape_debug()),
            None => write!(f, " {}={value}", param.name),
        })
    }
}
