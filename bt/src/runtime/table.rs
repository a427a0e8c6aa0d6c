//! The node table: the compiler's output and the driver's input.

use super::{Cells, FastPath, SharedBehavior, VariableTable};
use crate::model::signature_tree::SignatureTree;
use crate::node::Declaration;
use crate::{Context, NodeId, Outline, Status};
use alloc::{boxed::Box, vec::Vec};
use core::ops::{Index, Range};

/// A compiled tree.
pub struct Program<C: Context> {
    /// Indexed by [`NodeId`].
    pub nodes: Vec<CompiledNode<C>>,
    /// The cells that hold runs are the first this many.
    pub run_cell_count: usize,
    pub variables: VariableTable,
    pub outline: Outline,
    pub signatures: SignatureTree,
}

/// A brain's state during one call from the game.
pub type State<'s, C> = Cells<'s, Program<C>>;

impl<C: Context> Index<NodeId> for Program<C> {
    type Output = CompiledNode<C>;

    #[inline]
    fn index(&self, id: NodeId) -> &CompiledNode<C> {
        &self.nodes[id.index()]
    }
}

impl<C: Context> Program<C> {
    /// `node` and its ancestors below `limit`, from the bottom up. Empty if `node` is `limit` or
    /// [`NodeId::NONE`].
    #[inline]
    pub fn iter_path(&self, node: NodeId, limit: NodeId) -> impl Iterator<Item = &CompiledNode<C>> {
        let get_node = |id: NodeId| self.nodes.get(id.index());
        core::iter::successors(get_node(node), move |node| get_node(node.parent))
            .take_while(move |node| node.get_id() != limit)
    }
}

/// One row of the node table.
pub struct CompiledNode<C: Context> {
    pub behavior: SharedBehavior<C>,
    /// The tick from the top of its scope to this node, while this is the active node.
    pub fast_path: Option<FastPath<C>>,
    /// Where the driver continues after success and after failure.
    pub continuations: [Step; 2],
    /// As `continuations`, past the static ancestors that only finish too.
    pub shortcuts: [Step; 2],
    pub kind: NodeKind,
    /// The node and its descendants.
    pub subtree: IdRange,
    /// [`NodeId::NONE`] for the root.
    pub parent: NodeId,
    pub children: Box<[NodeId]>,
    /// The active nodes that it interrupts before it starts.
    pub preempted: IdRange,
    /// The words that hold its [`ChildState`](super::ChildState)s.
    pub child_states: Range<u32>,
    /// The [`RepeatFlags`](super::RepeatFlags) of its subtree. Its own is the first, if its kind
    /// has one.
    pub repeat_flags: Range<u32>,
    /// The variables that a subtree call resets to its literal arguments.
    pub arguments: Box<[usize]>,
    /// Whether it or a descendant declares a deadline.
    pub contains_deadline: bool,
    pub declaration: Declaration,
}

impl<C: Context> CompiledNode<C> {
    #[inline]
    pub fn get_id(&self) -> NodeId {
        NodeId(self.subtree.start)
    }

    #[inline]
    pub fn get_child_state_range(&self) -> Range<usize> {
        self.child_states.start as usize..self.child_states.end as usize
    }

    /// The index of the child whose subtree contains `descendant`, or `None` if there is none.
    #[inline]
    pub fn find_child(&self, descendant: NodeId) -> Option<usize> {
        let is_inside: bool = self.subtree.contains(descendant) && descendant != self.get_id();
        is_inside.then(|| self.children.partition_point(|&id| id <= descendant))?.checked_sub(1)
    }
}

/// How the driver runs a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NodeKind {
    Condition,
    Action,
    /// A composite or decorator with a declared transition function, which the driver follows.
    Static,
    /// A policy that is called only when it starts, its child finishes or its deadline expires.
    Resuming,
    /// Any other policy. It opens a scope for its children, or one for each if it is concurrent.
    Scoped,
}

impl NodeKind {
    pub const fn of_policy(declaration: &Declaration) -> Self {
        match (declaration.transition, declaration.resumes && !declaration.concurrent) {
            (Some(_), _) => Self::Static,
            (None, true) => Self::Resuming,
            (None, false) => Self::Scoped,
        }
    }

    /// Whether a node of this kind has a `start` hook, and therefore a repeat flag.
    pub fn has_start_hook(self) -> bool {
        !matches!(self, Self::Condition | Self::Static)
    }
}

/// One step of the driver's loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Tick the node.
    Enter(NodeId),
    /// Finish the static node with this status.
    Finish(NodeId, Status),
    /// Call the resuming policy, whose child at this index has finished with this status.
    Deliver(NodeId, u32, Status),
    /// The node has returned this status.
    Return(NodeId, Status),
}

/// A range of node ids, which may wrap around.
#[derive(Clone, Copy, Debug)]
pub struct IdRange {
    pub start: u32,
    pub length: u32,
}

impl IdRange {
    pub const EMPTY: Self = Self { start: 0, length: 0 };
    pub const ALL: Self = Self { start: 0, length: u32::MAX };

    #[inline]
    pub fn contains(self, id: NodeId) -> bool {
        id.0.wrapping_sub(self.start) < self.length
    }

    /// Every id outside this range, which must not be empty.
    pub fn complement(self) -> Self {
        Self { start: self.start + self.length, length: self.length.wrapping_neg() }
    }
}
