//! Which running branches a node interrupts, and when.

use super::{Reference, RepeatFlag};
use bt::Outcome;
use bt::Status::{self, Failure, Success};

impl Reference<'_> {
    /// Each ancestor of `n` that has another running child, with that child.
    fn find_other_branches(&self, n: usize) -> Vec<(usize, usize)> {
        let path = std::iter::successors(Some(n), |&node| self.nodes[node].parent);
        let branches = path.filter_map(|node| {
            let parent: usize = self.nodes[node].parent.filter(|&it| !self.is_concurrent(it))?;
            let mut siblings = self.nodes[parent].children.iter().copied();
            Some((parent, siblings.find(|&it| it != node && self.nodes[it].is_running)?))
        });
        branches.collect()
    }

    /// Returns whether the node's repeat flag has spared a branch.
    pub fn preempt_before_start(&mut self, n: usize) -> bool {
        let mut branches: Vec<(usize, usize)> = self.find_other_branches(n);
        match (self.nodes[n].name, self.find_leaf_in(n)) {
            ("act", _) | ("effect" | "lock" | "scorer", (false, None)) => {}
            ("effect" | "lock" | "scorer", (false, Some(entered))) => {
                branches.retain(|&(_, other)| other != entered);
            }
            ("effect" | "lock" | "scorer", (true, Some(entered))) => {
                branches.retain(|&(_, other)| (n..entered).contains(&other));
            }
            _ => return false,
        }
        if self.nodes[n].repeat_flag != RepeatFlag::Clear {
            return !branches.is_empty();
        }
        branches.into_iter().for_each(|(_, other)| self.stop_node(other, Outcome::Interrupted));
        false
    }

    /// Whether `chance` at `n` keeps its draw.
    pub fn is_repeat(&self, n: usize) -> bool {
        let mut path = std::iter::successors(Some(n), |&node| self.nodes[node].parent);
        let throttle: usize = path.find(|&node| self.nodes[node].name == "throttle").unwrap_or(0);
        self.nodes[n].repeat_flag != RepeatFlag::Clear
            && self.find_other_branches(n).iter().any(|&(parent, _)| parent >= throttle)
    }

    /// Handles `Running` from `n`: stops the branches that it replaces in its scope.
    pub fn take_over(&mut self, n: usize, was_running: bool) {
        self.nodes[n].run.has_returned_running = true;
        if was_running || (!self.opens_scope(n) && self.find_running_child(n).is_some()) {
            return;
        }
        let mut ancestors =
            std::iter::successors(self.nodes[n].parent, |&node| self.nodes[node].parent);
        let scope: Option<usize> = ancestors.find(|&node| self.opens_scope(node));
        for (parent, other) in self.find_other_branches(n) {
            if Some(parent) >= scope {
                self.stop_node(other, Outcome::Interrupted);
            }
        }
        if self.find_other_branches(n).is_empty() {
            let mut fork: usize = n;
            while let Some(parent) = self.nodes[fork].parent
                && !(self.nodes[fork].was_running
                    || Some(fork) == scope
                    || self.is_concurrent(parent))
            {
                fork = parent;
            }
            self.replace_flags(fork, RepeatFlag::Stale, RepeatFlag::Clear);
        }
    }

    /// Replaces the flag `old` with `new` in the subtree of `n`.
    pub(super) fn replace_flags(&mut self, n: usize, old: RepeatFlag, new: RepeatFlag) {
        let end: usize = self.nodes[n].end;
        let nodes = self.nodes[n..end].iter_mut().filter(|node| node.repeat_flag == old);
        nodes.for_each(|node| node.repeat_flag = new);
    }

    /// Whether the first leaf with an unknown result from `n` on is a test, and the highest node
    /// outside `n` that is entered to reach it.
    fn find_leaf_in(&self, n: usize) -> (bool, Option<usize>) {
        match (self.nodes[n].name, self.nodes[n].children.first()) {
            ("check" | "attempt" | "fail", _) => (true, None),
            ("effect" | "succeed", _) => self.find_leaf_after(n, Success),
            (name, Some(&child)) => {
                let find_in_child = |child: usize| {
                    let (is_test, entered) = self.find_leaf_in(child);
                    (is_test, entered.filter(|&it| it >= self.nodes[n].end))
                };
                let mut branches = self.nodes[n].children[1..].iter();
                match (find_in_child(child), name) {
                    (
                        (true, None),
                        "wait-until" | "until-success" | "until-failure" | "forever" | "delay",
                    ) => (false, None),
                    ((true, None), "force-success") => self.find_leaf_after(n, Success),
                    ((true, None), "if-else") => {
                        (!branches.all(|&it| find_in_child(it) == (false, None)), None)
                    }
                    (next, _) => next,
                }
            }
            (_, None) => (false, None),
        }
    }

    fn find_leaf_after(&self, n: usize, status: Status) -> (bool, Option<usize>) {
        let Some(parent) = self.nodes[n].parent else { return (false, None) };
        let (name, siblings) = (self.nodes[parent].name, &self.nodes[parent].children);
        let index: usize = siblings.binary_search(&n).unwrap();
        let next: Option<&usize> = match (name, status) {
            ("sequence" | "reactive-sequence" | "guard", Success)
            | ("selector" | "memory-selector", Failure) => siblings.get(index + 1),
            (_, Success) if self.is_concurrent(parent) => siblings.get(index + 1),
            ("if-else", _) if index == 0 => siblings.get(if status == Success { 1 } else { 2 }),
            _ => None,
        };
        match (next, name) {
            (Some(&next), _) => {
                let (is_test, entered) = self.find_leaf_in(next);
                (is_test, entered.or(Some(next)))
            }
            (None, "invert") => self.find_leaf_after(parent, (status == Failure).into()),
            (None, "force-success") => self.find_leaf_after(parent, Success),
            (None, "force-failure") => self.find_leaf_after(parent, Failure),
            (None, _) => self.find_leaf_after(parent, status),
        }
    }
}
