use super::{AgentId, agent_info};
use crate::debug::{tree_info::TreeInfo, wire::Trace};
use crate::{Brain, Change, Context, NodeId, Value};
use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};
use std::collections::HashMap;

/// Agents come and go unannounced. Past this many the encoder forgets all, and those left start anew.
const AGENTS: usize = 200_000;

/// Turns ticks into traces for one reader, leaving out what that has already received.
#[derive(Default)]
pub struct TraceEncoder {
    trees: BTreeSet<u64>,
    agents: HashMap<u64, LastSentState>,
}

struct LastSentState {
    tree: u64,
    events: Vec<(NodeId, Change)>,
    running: Vec<NodeId>,
    values: Vec<Value>,
}

impl TraceEncoder {
    /// `send` says whether there was room. If not, the agent's next trace is whole again.
    pub fn tick<C: Context>(
        &mut self,
        agent: &dyn AgentId,
        brain: &Brain<C>,
        events: Option<&[(NodeId, Change)]>,
        send: impl Fn(Trace) -> bool,
    ) {
        let (id, tree) = (agent.id(), brain.get_tree_id());
        if !self.trees.contains(&tree) {
            if !send(Trace::Tree { id: tree, tree: Arc::new(TreeInfo::of(brain.outline())) }) {
                return;
            }
            self.trees.insert(tree);
        }
        if self.agents.len() >= AGENTS {
            self.agents.clear();
        }
        let known = self.agents.remove(&id).filter(|last_sent| last_sent.tree == tree);
        let is_new = known.is_none();
        if is_new && !send(Trace::Runs { agent: agent_info(agent, brain), tree }) {
            return;
        }
        let mut last_sent = known.unwrap_or_else(|| {
            let values =
                brain.outline().variables().iter().map(|variable| variable.default.clone());
            LastSentState {
                tree,
                events: Vec::new(),
                running: Vec::new(),
                values: values.collect(),
            }
        });

        let mut values = Vec::new();
        for (index, (old, new)) in last_sent.values.iter_mut().zip(brain.values()).enumerate() {
            if !old.is_identical(new) {
                old.clone_from(new);
                values.push((index, new.clone()));
            }
        }
        // With no tick, a held agent's variables can still be edited.
        let (events, running) = (events.unwrap_or(&last_sent.events), brain.running());
        if is_new
            || !values.is_empty()
            || events != last_sent.events
            || running != last_sent.running
        {
            (last_sent.events, last_sent.running) = (events.into(), running.clone());
            if !send(Trace::Tick {
                agent: id,
                time: brain.now(),
                events: last_sent.events.clone(),
                running,
                values,
            }) {
                return;
            }
        }
        self.agents.insert(id, last_sent);
    }
}
