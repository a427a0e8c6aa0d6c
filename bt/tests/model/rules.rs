//! The rules of a tick, checked from outside with no model of any node.

use crate::leaves::Hook;
use bt::{Change, Event, NodeId, Outline};
use std::collections::{BTreeMap, BTreeSet};

/// Follows a brain's events.
pub struct Events {
    outline: Outline,
    running: BTreeSet<NodeId>,
}

impl Events {
    pub fn new(outline: Outline, running: &[NodeId]) -> Self {
        Self { outline, running: running.iter().copied().collect() }
    }

    pub fn check(&mut self, events: &[Event], left_running: &[NodeId]) {
        for (index, event) in events.iter().enumerate() {
            let node = &self.outline[event.node];
            assert!(
                node.parent.is_none_or(|parent| self.running.contains(&parent)),
                "a parent outlasts its children"
            );
            match event.change {
                Change::Declined => assert!(!self.running.contains(&node.id)),
                Change::Started => {
                    assert!(self.running.insert(node.id), "a running node does not start")
                }
                _ => assert!(self.running.remove(&node.id), "each stop has its start"),
            }
            // An action that stops in the same tick may have run ahead of the running branch.
            let stays_running = || events[index + 1..].iter().all(|later| later.node != node.id);
            if event.change == Change::Started && node.name() == "act" && stays_running() {
                let ancestors = self.outline.ancestry(node.id).map(|above| above.id);
                self.check_one_child_runs(
                    ancestors,
                    "the old branch stops before the new one starts",
                );
            }
        }
        assert!(self.running.iter().eq(left_running));
        self.check_one_child_runs(left_running.iter().copied(), "no branch is leaked");
    }

    fn check_one_child_runs(&self, nodes: impl Iterator<Item = NodeId>, rule: &str) {
        const CONCURRENT: [&str; 4] =
            ["concurrent-sequence", "parallel", "race", "erratic-concurrent"];
        for node in
            nodes.map(|id| &self.outline[id]).filter(|node| !CONCURRENT.contains(&node.name()))
        {
            assert!(
                node.children.iter().filter(|child| self.running.contains(child)).count() <= 1,
                "{rule}"
            );
        }
    }
}

/// Follows the hooks of a brain's actions, which is all that can be seen with no observer.
#[derive(Default)]
pub struct Hooks {
    /// The ticks that each started action has had.
    ages: BTreeMap<u32, u32>,
}

impl Hooks {
    pub fn check(&mut self, hooks: &[(u32, Hook)]) {
        for &(id, hook) in hooks {
            match hook {
                Hook::Check | Hook::Call => {}
                Hook::Start => {
                    assert!(self.ages.insert(id, 0).is_none(), "a running action does not start")
                }
                Hook::Tick { age, .. } => assert_eq!(
                    self.ages.insert(id, age + 1),
                    Some(age),
                    "a run is fresh, and its own"
                ),
                Hook::Stop(_) => {
                    assert!(self.ages.remove(&id).is_some(), "each stop has its start")
                }
            }
        }
    }

    pub fn all_stopped(&self) -> bool {
        self.ages.is_empty()
    }
}
