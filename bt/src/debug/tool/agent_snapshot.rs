use super::timeline::Tick;
use crate::{Cause, Change, Kind, NodeId, Outline, Value};
use alloc::{collections::BTreeMap, string::String, sync::Arc, vec, vec::Vec};

/// An agent at one moment: what each of its nodes is doing, and its variables.
#[derive(Clone, Debug)]
pub struct AgentSnapshot {
    outline: Arc<Outline>,
    time: f64,
    /// Each node's last event, and since when it has kept ending so.
    pub(super) last: Vec<Option<(Change, f64)>>,
    /// When each node that is no longer ticked was first left out.
    pub(super) left_out: BTreeMap<NodeId, f64>,
    /// The nodes that had an event in the latest tick, sorted.
    pub(super) touched: Vec<NodeId>,
    /// For a node that an ancestor interrupted, what had made that ancestor finish.
    pub(super) blamed: BTreeMap<NodeId, String>,
    running: Vec<NodeId>,
    values: Vec<Value>,
}

/// What a node is doing, or how it last ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeState {
    /// It has not been seen to run.
    Unvisited,
    /// It is running.
    Running,
    /// It last succeeded.
    Success,
    /// It last failed, or declined to start.
    Failure,
    /// It was last interrupted.
    Interrupted,
}

impl AgentSnapshot {
    /// The tree that the agent runs.
    pub fn outline(&self) -> &Arc<Outline> {
        &self.outline
    }

    /// The agent's clock, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The value of each of [`Outline::variables`].
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// What a node is doing.
    pub fn state(&self, node: NodeId) -> NodeState {
        match self.last.get(node.index()).copied().flatten() {
            _ if self.running.binary_search(&node).is_ok() => NodeState::Running,
            None => NodeState::Unvisited,
            Some((Change::Succeeded, _)) => NodeState::Success,
            Some((Change::Failed | Change::Declined, _)) => NodeState::Failure,
            // One that started and is not running was halted between ticks.
            Some((Change::Interrupted(_) | Change::Started, _)) => NodeState::Interrupted,
        }
    }

    /// Whether its state is from the latest tick, and not left over from an earlier one.
    pub fn is_current(&self, node: NodeId) -> bool {
        self.running.binary_search(&node).is_ok() || self.touched.binary_search(&node).is_ok()
    }

    /// Applies a tick, and gives those of its events that were news.
    pub(super) fn advance(scene: &mut Option<Self>, tick: &Tick) -> Vec<(NodeId, Change)> {
        if let Some(outline) = tick.begins.clone() {
            let values =
                outline.variables().iter().map(|variable| variable.default.clone()).collect();
            let (last, touched, running) =
                (vec![None; outline.nodes().len()], Vec::new(), Vec::new());
            *scene = Some(Self {
                outline,
                time: tick.time,
                last,
                left_out: BTreeMap::new(),
                touched,
                blamed: BTreeMap::new(),
                running,
                values,
            });
        }
        scene.as_mut().map_or_else(Vec::new, |scene| scene.apply(tick))
    }

    fn apply(&mut self, tick: &Tick) -> Vec<(NodeId, Change)> {
        let mut news = Vec::new();
        for &(node, change) in &tick.events {
            let lasts = tick.running.binary_search(&node).is_ok();
            // A start counts only if the node stays running; else its result says it all.
            if change == Change::Started && !lasts {
                continue;
            }
            let last = &mut self.last[node.index()];
            let differs = change == Change::Started || last.is_none_or(|(was, _)| was != change);
            let is_back = self.touched.binary_search(&node).is_err();
            if differs || is_back {
                *last = Some((change, tick.time));
            }
            // An action that is done again is news. The same answer to a question is not.
            if differs || (is_back && self.outline[node].description.kind == Kind::Action) {
                news.push((node, change));
            }
        }
        self.left_out.extend(self.touched.iter().map(|&node| (node, tick.time)));
        self.touched = tick.events.iter().map(|&(node, _)| node).collect();
        self.touched.sort_unstable();
        self.running.clone_from(&tick.running);
        self.time = tick.time;
        for (index, value) in &tick.values {
            self.values[*index].clone_from(value);
        }
        for &(node, change) in &news {
            if let Change::Interrupted(Cause::Ancestor { after: Some(child), .. }) = change {
                self.blamed.insert(node, self.blame(child));
            }
        }
        news
    }
}
