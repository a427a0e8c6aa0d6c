//! The nodes of a brain that hold state.

use super::cache::MigrationCache;
use crate::runtime::{BoundValues, ChildState, CompiledNode, RepeatFlags};
use crate::{Brain, Context, Status};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// What a brain holds for one node, apart from the contents of its run and memory.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct NodeSnapshot {
    /// The index of the node in its own tree.
    pub node: usize,
    /// `Running`, or the node's result if its parent records that.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub status: Option<Status>,
    /// The child at which a running sequence will resume, if an edit has removed its running child.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub resume_index: Option<usize>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub bound_values: BoundValues,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub has_repeat_flag: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub has_memory: bool,
}

impl NodeSnapshot {
    pub fn is_running(&self) -> bool {
        self.status == Some(Status::Running)
    }
}

/// The nodes of `brain` that hold any state, in the order of their ids.
pub fn take_snapshot<C: Context>(brain: &Brain<C>) -> Vec<NodeSnapshot> {
    let (program, block, env) = (brain.get_program(), &brain.block, &brain.env);
    let mut statuses: SmallVec<Option<Status>, 128> =
        smallvec::from_elem(None, program.nodes.len());
    for id in brain.running() {
        let node: &CompiledNode<C> = &program[id];
        statuses[id.index()] = Some(Status::Running);
        for (child, index) in node.children.iter().zip(node.get_child_state_range()) {
            if let ChildState::Finished(status) = ChildState::decode(block.get_word(index), node) {
                statuses[child.index()] = Some(status);
            }
        }
    }
    // A restore of this snapshot treats them as new ancestors again.
    env.get_unstarted_nodes().iter().for_each(|id| statuses[id.index()] = None);

    let memory_cells: &[bool] = &MigrationCache::get(program).has_memory_cell;
    let mut snapshot: Vec<NodeSnapshot> = Vec::with_capacity(program.nodes.len().min(16));
    for ((node, status), &has_cell) in
        program.nodes.iter().zip(statuses.iter().copied()).zip(memory_cells)
    {
        let has_memory: bool = has_cell && node.behavior.get_state().has_memory(block);
        let has_repeat_flag: bool = env.has_repeat_flags
            && node.kind.has_start_hook()
            && RepeatFlags::is_set(node.repeat_flags.start, |index| block.get_word(index));
        if status.is_some() || has_memory || has_repeat_flag {
            let entry = NodeSnapshot {
                node: node.get_id().index(),
                status,
                has_repeat_flag,
                has_memory,
                ..Default::default()
            };
            let entry: &mut NodeSnapshot = snapshot.push_mut(entry);
            if entry.is_running() {
                entry.resume_index = env.get_resume_index(node.get_id());
                entry.bound_values = node.behavior.get_state().get_bound_values(env, block);
            }
        }
    }
    snapshot
}
