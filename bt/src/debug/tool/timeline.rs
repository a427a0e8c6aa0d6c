use super::AgentSnapshot;
use crate::{Cause, Change, Kind, NodeId, Outline, Value};
use alloc::{format, string::String, sync::Arc, vec::Vec};

/// What one agent has done: the steps at which something changed.
///
/// A tick that only checks conditions again, with the same answers, is no step.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    ticks: Vec<Tick>,
    /// The index of each step's tick.
    steps: Vec<usize>,
    /// The game's id for the tree that ticks now refer to, and that tree until a tick comes.
    pub(super) tree: u64,
    pending: Option<Arc<Outline>>,
    /// Before the first tick.
    first: Option<AgentSnapshot>,
    latest: Option<AgentSnapshot>,
}

#[derive(Clone, Debug)]
pub struct Tick {
    /// The tree, if this is the first tick that is known of the agent's run in it.
    pub begins: Option<Arc<Outline>>,
    pub time: f64,
    pub events: Vec<(NodeId, Change)>,
    pub running: Vec<NodeId>,
    pub values: Vec<(usize, Value)>,
    summary: String,
}

impl Timeline {
    /// How many steps there are.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether nothing is known yet.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// A step's time on the agent's clock, and what happened, such as `chase started`.
    pub fn step(&self, index: usize) -> Option<(f64, &str)> {
        let tick = &self.ticks[*self.steps.get(index)?];
        Some((tick.time, &tick.summary))
    }

    /// The agent as it is now, or was last.
    pub fn latest(&self) -> Option<&AgentSnapshot> {
        self.latest.as_ref()
    }

    /// The agent just after a step. This replays the ticks up to it, so keep the result.
    pub fn scene(&self, step: usize) -> Option<AgentSnapshot> {
        let mut scene = self.first.clone();
        self.ticks[..=*self.steps.get(step)?]
            .iter()
            .for_each(|tick| _ = AgentSnapshot::advance(&mut scene, tick));
        scene
    }

    pub(super) fn begin(&mut self, tree: u64, outline: Arc<Outline>) {
        (self.tree, self.pending) = (tree, Some(outline));
    }

    /// Gives nothing if the tick does not fit the tree.
    pub(super) fn push(
        &mut self,
        time: f64,
        events: Vec<(NodeId, Change)>,
        running: Vec<NodeId>,
        values: Vec<(usize, Value)>,
    ) -> Option<()> {
        let outline = self.pending.as_ref().or(self.latest.as_ref().map(AgentSnapshot::outline))?;
        let named = events.iter().flat_map(|&(node, change)| match change {
            Change::Interrupted(Cause::TakenOver { by }) => [node, by, by],
            Change::Interrupted(Cause::Ancestor { node: by, after }) => {
                [node, by, after.unwrap_or(by)]
            }
            _ => [node; 3],
        });
        let fits =
            named.chain(running.iter().copied()).all(|node| node.index() < outline.nodes().len())
                && running.is_sorted()
                && values.iter().all(|(index, _)| *index < outline.variables().len());
        if !fits {
            return None;
        }

        let mut tick = Tick {
            begins: self.pending.take(),
            time,
            events,
            running,
            values,
            summary: String::new(),
        };
        let was_known = self.latest.as_ref().map(|scene| (scene.outline().clone(), scene.time()));
        let changed = AgentSnapshot::advance(&mut self.latest, &tick);
        tick.summary = match (&tick.begins, was_known) {
            (Some(_), None) => "first seen".into(),
            (Some(_), Some((_, before))) if time < before => "a new run began".into(),
            (Some(new), Some((old, _))) if *new == old => "seen again after a gap".into(),
            (Some(_), Some(_)) => "the tree changed".into(),
            (None, _) => summary(self.latest.as_ref()?.outline(), &changed),
        };
        if !tick.summary.is_empty() {
            self.steps.push(self.ticks.len());
        }
        self.ticks.push(tick);
        Some(())
    }

    /// Forgets the older half of the ticks once there are this many. Gives the steps forgotten.
    pub(super) fn trim(&mut self, limit: usize) -> usize {
        if self.ticks.len() < limit {
            return 0;
        }
        let (ticks, steps) = (limit / 2, self.steps.partition_point(|&tick| tick < limit / 2));
        self.ticks
            .drain(..ticks)
            .for_each(|tick| _ = AgentSnapshot::advance(&mut self.first, &tick));
        self.steps.drain(..steps);
        self.steps.iter_mut().for_each(|tick| *tick -= ticks);
        steps
    }
}

/// The leaves' part in what changed, or if they had none, the rest's.
fn summary(outline: &Outline, changed: &[(NodeId, Change)]) -> String {
    const SHOWN: usize = 4;
    let is_leaf =
        |node: NodeId| matches!(outline[node].description.kind, Kind::Action | Kind::Condition);
    let any_leaf = changed.iter().any(|&(node, _)| is_leaf(node));
    let told = changed.iter().filter(|&&(node, _)| is_leaf(node) || !any_leaf);
    let mut parts: Vec<_> = told
        .map(|&(node, change)| {
            format!("{} {}", outline[node].name().escape_debug(), change.describe(outline))
        })
        .take(SHOWN + 1)
        .collect();
    if let Some(more) = parts.get_mut(SHOWN) {
        *more = "…".into();
    }
    parts.join(", ")
}
