//! Applies a snapshot to a tree. The tree's structure decides what may run, so no snapshot can
//! produce a state that the driver cannot continue from.

use super::cache::TreeMatch;
use super::sequence_position::find_resume_index;
use super::snapshot::NodeSnapshot;
use super::{DropReason, DroppedState, MigrationReport};
use crate::node::Environment;
use crate::runtime::{ChildState, CompiledNode, NodeKind, Program, RepeatFlags, State};
use crate::{Context, NodeId, Status};
use alloc::{string::String, vec, vec::Vec};

/// What happens to the run of a node of the new tree.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum RunChange {
    #[default]
    NotRunning,
    Continue,
    /// It ran before, and is stopped and started.
    Restart,
    /// It is a new ancestor of a running node.
    Start,
}

#[derive(Clone, Copy, Default)]
struct NodePlan {
    /// The index of its entry in the snapshot.
    entry: Option<u32>,
    run: RunChange,
    has_running_child: bool,
    has_lost_memory: bool,
    /// Its result, if it has finished under a parent that continues.
    result: Option<Status>,
}

/// Which nodes of the new tree receive state, and which of them run.
pub struct MigrationPlan<'p, C: Context> {
    program: &'p Program<C>,
    tree_match: &'p TreeMatch,
    snapshot: &'p [NodeSnapshot],
    /// Indexed by new id.
    nodes: Vec<NodePlan>,
    /// The nodes that run in the new tree, in the order of their ids.
    pub running: Vec<NodeId>,
}

impl<'p, C: Context> MigrationPlan<'p, C> {
    pub fn new(
        program: &'p Program<C>,
        tree_match: &'p TreeMatch,
        snapshot: &'p [NodeSnapshot],
    ) -> Self {
        let nodes: Vec<NodePlan> = vec![NodePlan::default(); program.nodes.len()];
        let mut plan =
            Self { program, tree_match, snapshot, nodes, running: Vec::with_capacity(8) };
        for (index, _, id) in plan.iter_matches() {
            plan.nodes[id.index()].entry = Some(index as u32);
        }
        // Where the edit has separated two nodes that ran together, an action takes precedence.
        for is_action in [true, false] {
            for (_, _, id) in plan.iter_matches().filter(|(_, entry, _)| entry.is_running()) {
                let kind: NodeKind = program[id].kind;
                if kind != NodeKind::Condition && (kind == NodeKind::Action) == is_action {
                    plan.add_running_node(id);
                }
            }
        }
        plan.running.sort_unstable();
        for entry in snapshot.iter().filter(|entry| entry.status.is_some() && !entry.is_running()) {
            plan.add_result(entry);
        }
        plan
    }

    /// The index of each snapshot entry whose node is in the new tree, the entry, and the new id.
    pub fn iter_matches(
        &self,
    ) -> impl Iterator<Item = (usize, &'p NodeSnapshot, NodeId)> + use<'p, C> {
        let (mapping, entries) = (&self.tree_match.nodes, self.snapshot.iter().enumerate());
        entries.filter_map(|(index, entry)| Some((index, entry, mapping[entry.node].ok()?)))
    }

    /// Lets `id` and its ancestors run, unless one of those already runs another child.
    fn add_running_node(&mut self, id: NodeId) {
        let program: &Program<C> = self.program;
        let fork = program
            .iter_path(id, NodeId::NONE)
            .find(|node| self.get_run(node.get_id()) != RunChange::NotRunning);
        if fork.is_some_and(|fork| {
            self.nodes[fork.get_id().index()].has_running_child && !fork.declaration.concurrent
        }) {
            return;
        }
        for node in program.iter_path(id, fork.map_or(NodeId::NONE, CompiledNode::get_id)) {
            let was_running: bool =
                self.get_entry(node.get_id()).is_some_and(NodeSnapshot::is_running);
            self.set_run(
                node.get_id(),
                if was_running { RunChange::Continue } else { RunChange::Start },
            );
            self.running.push(node.get_id());
            self.nodes
                .get_mut(node.parent.index())
                .into_iter()
                .for_each(|parent| parent.has_running_child = true);
        }
    }

    /// Gives the result of a finished child to the new children that contain what remains of it.
    fn add_result(&mut self, entry: &NodeSnapshot) {
        let TreeMatch { old, nodes: mapping, .. } = self.tree_match;
        for id in old
            .iter_subtree(entry.node, |node| mapping[node].is_err())
            .filter_map(|node| mapping[node].ok())
        {
            let path = self.program.iter_path(id, NodeId::NONE).map(CompiledNode::get_id);
            if let Some(child) =
                path.take_while(|&id| self.get_run(id) == RunChange::NotRunning).last()
            {
                self.nodes[child.index()].result = entry.status;
            }
        }
    }

    pub fn get_entry(&self, id: NodeId) -> Option<&'p NodeSnapshot> {
        self.nodes[id.index()].entry.map(|index| &self.snapshot[index as usize])
    }

    pub fn get_run(&self, id: NodeId) -> RunChange {
        self.nodes[id.index()].run
    }

    /// Only an action may be changed to [`RunChange::NotRunning`].
    pub fn set_run(&mut self, id: NodeId, run: RunChange) {
        self.nodes[id.index()].run = run;
    }

    pub fn mark_memory_lost(&mut self, id: NodeId) {
        self.nodes[id.index()].has_lost_memory = true;
    }

    /// Writes which nodes run. Their runs and the variables must already be in the brain.
    pub fn apply_to_block(&self, env: &mut Environment, state: State<C>) {
        // Lowers restored signals, and makes each concurrent policy review its edited children.
        env.needs_cleanup = true;
        let flags = RepeatFlags(state.get_words());
        for (_, entry, id) in self.iter_matches() {
            let (node, TreeMatch { old, new, .. }) = (&self.program[id], self.tree_match);
            // Without its flag, a test such as `chance` is evaluated again with its new parameters.
            let is_valid =
                || node.declaration.preempts || old[entry.node].params == new[id.index()].params;
            if entry.has_repeat_flag && node.kind.has_start_hook() && is_valid() {
                flags.set(node.repeat_flags.start);
                env.has_repeat_flags = true;
            }
        }
        flags.make_stale(self.program[NodeId::ROOT].repeat_flags.clone());
        let is_running: bool = self.get_run(NodeId::ROOT) != RunChange::NotRunning;
        env.active_node =
            if is_running { self.write_running(env, state, NodeId::ROOT) } else { NodeId::NONE };
    }

    /// Writes the running node `id` and its descendants, and returns the active node of its scope.
    fn write_running(&self, env: &mut Environment, state: State<C>, id: NodeId) -> NodeId {
        let node: &CompiledNode<C> = &self.program[id];
        if let Some(entry) = self.get_entry(id).filter(|_| self.get_run(id) == RunChange::Continue)
        {
            node.behavior.get_state().set_bound_values(env, state, &entry.bound_values);
        }
        let words = &state.get_words()[node.get_child_state_range()];
        words.iter().for_each(|word| word.set(ChildState::Idle.encode(node)));
        let (mut active_node, mut running_index): (NodeId, Option<usize>) = (id, None);
        for (index, &child) in node.children.iter().enumerate() {
            let word = words.get(if node.declaration.records_results { index } else { 0 });
            let set_word =
                |child_state: ChildState| word.inspect(|word| word.set(child_state.encode(node)));
            if self.get_run(child) != RunChange::NotRunning {
                let inner: NodeId = self.write_running(env, state, child);
                running_index = Some(index);
                match node.kind {
                    NodeKind::Scoped => _ = set_word(ChildState::Running(inner)),
                    _ => active_node = inner,
                }
            } else if node.declaration.records_results
                && let Some(status) = self.nodes[child.index()].result
            {
                set_word(ChildState::Finished(status));
            }
        }
        node.behavior.get_state().update_child_index(state, &|old_index: usize| {
            running_index.or_else(|| self.find_resume_index(node, Some(old_index))).unwrap_or(0)
        });
        if running_index.is_none()
            && node.declaration.is_static_sequence()
            && let Some(index) = self.find_resume_index(node, None)
        {
            env.get_resumption().resume_indices.insert(id, index);
        }
        active_node
    }

    /// The child at which the sequence `node` continues when none of its children runs, or `None` if
    /// that is ambiguous. `stored_index` is the old child index in its run, if it has one.
    fn find_resume_index(
        &self,
        node: &CompiledNode<C>,
        stored_index: Option<usize>,
    ) -> Option<usize> {
        let index: usize = self.nodes[node.get_id().index()].entry? as usize;
        find_resume_index(self.tree_match, &self.snapshot[index..], node, stored_index)
    }

    /// `get_path` names a node of the old tree by its index.
    pub fn create_report(&self, mut get_path: impl FnMut(usize) -> String) -> MigrationReport {
        let mut report =
            MigrationReport { kept: Vec::with_capacity(self.snapshot.len()), ..Default::default() };
        for entry in self.snapshot {
            let target: Result<NodeId, DropReason> = self.tree_match.nodes[entry.node];
            let plan: NodePlan = target
                .map_or(NodePlan { has_lost_memory: true, ..Default::default() }, |id| {
                    self.nodes[id.index()]
                });
            let is_result_lost: bool =
                entry.status.is_some() && target == Err(DropReason::Ambiguous);
            let has_run: bool =
                is_result_lost || (entry.is_running() && plan.run == RunChange::NotRunning);
            let has_memory: bool = entry.has_memory && plan.has_lost_memory;
            if has_run || has_memory {
                let reason: DropReason = target.err().unwrap_or(DropReason::Incompatible);
                report.dropped.push(DroppedState {
                    node: get_path(entry.node),
                    has_run,
                    has_memory,
                    reason,
                });
            } else if plan.run == RunChange::Continue
                || (plan.run == RunChange::NotRunning && entry.has_memory)
            {
                report.kept.extend(target);
            }
        }
        report
            .restarted
            .extend(self.running.iter().filter(|&&id| self.get_run(id) == RunChange::Restart));
        report
            .started
            .extend(self.running.iter().filter(|&&id| self.get_run(id) == RunChange::Start));
        report
    }
}
