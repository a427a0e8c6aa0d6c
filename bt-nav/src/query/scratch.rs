use std::cell::RefCell;

use crate::{
    collections::any_box::AnyBox,
    query::path::Waypoint,
    search::{Frontier, Graph, Stop},
};

/// The memory of a query, kept so that the next one allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(crate) frontier: Frontier,
    /// Whether it holds a search that ran out of budget.
    pub(crate) is_paused: bool,
    pub(crate) states: Vec<u32>,
    /// What only one kind of level needs.
    pub(crate) extension: AnyBox,
    /// For a path that may not be wanted.
    pub(crate) draft: Vec<Waypoint>,
}

impl Scratch {
    /// Lends the thread's own, with no search under way. `then` must not run the caller's code.
    pub(crate) fn with<T>(then: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static SCRATCH: RefCell<Scratch> = RefCell::default();
        }
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.is_paused = false;
            then(scratch)
        })
    }

    /// Begins a search or goes on with the paused one. Leaves in `states` the chain from `start`
    /// to `goal`, or to the best state so far, and returns its cost.
    pub(crate) fn search(
        &mut self,
        graph: &impl Graph,
        state_count: usize,
        [start, goal]: [u32; 2],
        budget: u32,
    ) -> f64 {
        if !self.is_paused {
            self.frontier.begin(state_count);
            self.frontier.seed(graph, start);
        }
        let stop = self.frontier.run(graph, budget, |state, _| state == goal);
        self.is_paused = matches!(stop, Stop::Paused(_));
        let last = match stop {
            Stop::Found(state) | Stop::Paused(state) => state,
            Stop::Exhausted => start,
        };
        self.frontier.trace(last, &mut self.states)
    }
}
