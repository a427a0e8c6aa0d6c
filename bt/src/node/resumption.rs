use crate::NodeId;
use alloc::{collections::BTreeMap, vec::Vec};

/// The work that a reload or a restore leaves for later ticks.
#[derive(Clone, Default)]
pub struct Resumption {
    /// The running sequences that have no running child, each with the index of the child at which
    /// it resumes.
    pub resume_indices: BTreeMap<NodeId, usize>,
    /// The new ancestors of restored nodes, in the order of their ids. A restore has no context with
    /// which to start them.
    pub unstarted_nodes: Vec<NodeId>,
    /// The brain's active node while there are unstarted nodes.
    pub active_node: Option<NodeId>,
}
