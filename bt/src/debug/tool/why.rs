//! Explains a node's state in words, from the events alone, so that it works for any policy.

use super::{AgentSnapshot, NodeState};
use crate::{Cause, Change, NodeId};
use alloc::{format, string::String};

/// A result that was repeated for no more seconds than this is told as one event.
const MOMENT: f64 = 0.25;

impl AgentSnapshot {
    /// Why a node is or is not running, and what last interrupted it.
    ///
    /// For example: `patrol is not running because chase is, in an earlier branch of selector. It
    /// was interrupted at 5.20 s, when chase took over.`
    pub fn why(&self, node: NodeId) -> String {
        if node.index() >= self.last.len() {
            return String::new();
        }
        let name = self.name(node);
        let now = match self.state(node) {
            NodeState::Running => return format!("{name} is running{}.", self.since(node)),
            NodeState::Success | NodeState::Failure if self.is_current(node) => {
                format!("{}.", self.result(node))
            }
            _ => format!("{name} is not running{}.", self.obstacle(node)),
        };
        now + &self.ending(node).unwrap_or_default()
    }

    fn name(&self, node: NodeId) -> String {
        format!("“{}”", self.outline()[node].name().escape_debug())
    }

    fn since(&self, node: NodeId) -> String {
        self.last[node.index()].map_or_else(String::new, |(_, time)| format!(", since {time:.2} s"))
    }

    fn has_finished(&self, node: NodeId) -> bool {
        self.is_current(node) && matches!(self.state(node), NodeState::Success | NodeState::Failure)
    }

    /// The child of `node` that its latest tick turned on: the one that runs, else the last to finish.
    fn decider(&self, node: NodeId) -> Option<NodeId> {
        let children = self.outline()[node].children.iter().copied();
        let running = children.clone().find(|&child| self.state(child) == NodeState::Running);
        running.or_else(|| children.rev().find(|&child| self.has_finished(child)))
    }

    /// The node at the bottom of the deciders.
    fn root_cause(&self, node: NodeId) -> NodeId {
        core::iter::successors(Some(node), |&node| self.decider(node)).last().unwrap_or(node)
    }

    /// How a node finished in the latest tick, and which node below it made it so.
    fn result(&self, node: NodeId) -> String {
        let verb = |node: NodeId| match self.last[node.index()] {
            Some((Change::Succeeded, _)) => "succeeds",
            Some((Change::Declined, _)) => "declines to start",
            _ => "fails",
        };
        let cause = self.root_cause(node);
        let own = if self.outline()[cause].children.is_empty() { "" } else { " by its own rule" };
        let found = format!("{} {}{own}{}", self.name(cause), verb(cause), self.since(cause));
        if cause == node {
            found
        } else {
            format!("{} {} because {found}", self.name(node), verb(node))
        }
    }

    /// What keeps a tick from reaching `node`.
    fn obstacle(&self, node: NodeId) -> String {
        let mut above = self.outline().ancestry(node).skip(1).map(|ancestor| ancestor.id);
        let Some(gate) = above.find(|&ancestor| {
            self.state(ancestor) == NodeState::Running || self.has_finished(ancestor)
        }) else {
            return String::new();
        };
        match (self.decider(gate), self.state(gate)) {
            (Some(other), _) if self.state(other) == NodeState::Running => {
                let (instead, place) =
                    (self.root_cause(other), if other < node { "an earlier" } else { "a later" });
                format!(
                    " because {} is, in {place} branch of {}",
                    self.name(instead),
                    self.name(gate)
                )
            }
            (Some(other), _) => format!(" because {}", self.result(self.root_cause(other))),
            (None, NodeState::Running) => {
                format!(" because {} is holding it back{}", self.name(gate), self.since(gate))
            }
            (None, _) => format!(" because {}", self.result(gate)),
        }
    }

    /// How it last ended, unless that has been said.
    fn ending(&self, node: NodeId) -> Option<String> {
        let (change, time) = self.last[node.index()].filter(|_| !self.has_finished(node))?;
        let cause = match change {
            Change::Interrupted(Cause::TakenOver { by }) => format!("{} took over", self.name(by)),
            Change::Interrupted(Cause::Ancestor { node, after: None }) => {
                format!("{} gave up on it", self.name(node))
            }
            Change::Interrupted(Cause::Ancestor { after: Some(_), .. }) => {
                self.blamed.get(&node)?.clone()
            }
            Change::Interrupted(Cause::Halted) | Change::Started => {
                return Some(" The game halted it.".into());
            }
            _ => {
                let when = match self.left_out.get(&node) {
                    Some(end) if end - time > MOMENT => {
                        format!("from {time:.2} s until {end:.2} s")
                    }
                    _ => format!("at {time:.2} s"),
                };
                return Some(format!(" It last {} {when}.", change.describe(self.outline())));
            }
        };
        Some(format!(" It was interrupted at {time:.2} s, when {cause}."))
    }

    /// In words, the result of the leaf that made `child` finish in the latest tick.
    pub(super) fn blame(&self, child: NodeId) -> String {
        let leaf = self.root_cause(child);
        let change = self.last[leaf.index()].map_or(Change::Failed, |(change, _)| change);
        format!("{} {}", self.name(leaf), change.describe(self.outline()))
    }
}
