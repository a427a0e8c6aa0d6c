//! The intermediate representation: a list of node descriptions, each with a factory.

use super::CompileNode;
use super::error::{BuildError, MAX_DEPTH, MAX_NODES};
use crate::node::{Completion, Declaration};
use crate::runtime::{Behavior, Binding, Input, NodeCells, NodeInstance, NodeKind};
use crate::runtime::{StateLayout, Unbound, is_stateless};
use crate::{Context, Describe, Description, NodeId, NodeInfo, Outline, Value};
use alloc::{boxed::Box, collections::BTreeMap, string::String, sync::Arc, vec::Vec};
use core::{alloc::Layout, any::TypeId};

/// A tree that has not been validated or compiled. Nodes are added in pre-order.
pub struct TreeSpec<C: Context> {
    pub(crate) outline: Outline,
    /// In the order of the outline's nodes.
    pub(super) nodes: Vec<NodeSpec<C>>,
    /// The nodes whose children are being added, from the root down.
    open_nodes: Vec<NodeId>,
    next_label: Option<String>,
    descriptions: BTreeMap<TypeId, Arc<Description>>,
}

/// What the compiler needs of a node beyond its [`NodeInfo`].
pub struct NodeSpec<C: Context> {
    pub kind: NodeKind,
    pub declaration: Declaration,
    pub completion: Completion,
    pub has_deadline: bool,
    pub run_layout: Option<Layout>,
    pub memory_layout: Option<Layout>,
    /// The layout of an agent's copy of the node, if it has bound inputs.
    pub copy_layout: Option<Layout>,
    pub factory: Factory<C>,
}

type Factory<C> = Box<dyn FnOnce(NodeId, &mut StateLayout, NodeCells) -> Arc<dyn Behavior<C>>>;

impl<C: Context> Default for TreeSpec<C> {
    fn default() -> Self {
        let (outline, nodes, open_nodes, next_label, descriptions) = Default::default();
        Self { outline, nodes, open_nodes, next_label, descriptions }
    }
}

impl<C: Context> TreeSpec<C> {
    /// Adds a node without children.
    pub fn add_leaf<N: Describe, Role>(&mut self, node: N) -> Result<(), BuildError>
    where
        C: CompileNode<N, Role>,
    {
        self.open_node(node)?;
        self.close_node();
        Ok(())
    }

    /// Adds a node. Those added until the matching [`Self::close_node`] are its descendants.
    pub(crate) fn open_node<N: Describe, Role>(&mut self, node: N) -> Result<(), BuildError>
    where
        C: CompileNode<N, Role>,
    {
        self.open_bound_node::<N, Role, Unbound>(node, Vec::new())
    }

    /// As [`Self::open_node`], for a node that reads `inputs` through the binding `B`.
    pub(crate) fn open_bound_node<N: Describe, Role, B: Binding<N>>(
        &mut self,
        node: N,
        inputs: Vec<Input>,
    ) -> Result<(), BuildError>
    where
        C: CompileNode<N, Role>,
    {
        self.add_info(TypeId::of::<N>(), N::description, node.arguments())?;
        self.nodes.push(NodeSpec {
            kind: C::KIND,
            declaration: N::DECLARATION,
            completion: C::COMPLETION,
            has_deadline: N::DEADLINE.is_some(),
            run_layout: (!is_stateless::<N::Run>()).then_some(Layout::new::<N::Run>()),
            memory_layout: (!is_stateless::<N::Memory>()).then_some(Layout::new::<N::Memory>()),
            copy_layout: B::COPY_LAYOUT,
            factory: Box::new(|id, layout, cells| {
                C::create_behavior(NodeInstance::<N, B>::new(node, id, layout, cells, inputs))
            }),
        });
        Ok(())
    }

    pub(crate) fn close_node(&mut self) {
        self.open_nodes.pop();
    }

    /// Labels the next node, unless an outer call has already done so.
    pub(crate) fn label_next_node(&mut self, label: String) {
        self.next_label.get_or_insert(label);
    }

    fn add_info(
        &mut self,
        node_type: TypeId,
        describe: fn() -> Description,
        arguments: Vec<Value>,
    ) -> Result<(), BuildError> {
        // Checked here, so that the recursion that adds the nodes is bounded too.
        if self.open_nodes.len() == MAX_DEPTH {
            return Err(BuildError::TooDeep);
        }
        if self.nodes.len() == MAX_NODES {
            return Err(BuildError::TooLarge);
        }
        let (id, parent) = (NodeId(self.nodes.len() as u32), self.open_nodes.last().copied());
        if let Some(parent) = parent {
            self.outline.nodes[parent.index()].children.push(id);
        }
        self.outline.nodes.push(NodeInfo {
            id,
            description: self
                .descriptions
                .entry(node_type)
                .or_insert_with(|| describe().into())
                .clone(),
            label: self.next_label.take(),
            file_id: None,
            bound: alloc::vec![None; arguments.len()],
            arguments,
            parent,
            children: Vec::new(),
            argument_hashes: Default::default(),
        });
        self.open_nodes.push(id);
        Ok(())
    }
}
