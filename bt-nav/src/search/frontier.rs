//! The one best-first loop, for cells, jump points and portals. It is written here, not taken
//! from `pathfinding`, so that it indexes arrays where that hashes, reuses its memory, and can
//! pause.

use std::{cmp::Reverse, collections::BinaryHeap};

/// States numbered from 0, and the steps between them.
pub(crate) trait Graph {
    /// Adds each state that follows `state`, and the cost of the step. A state that the search
    /// began in is its own `parent`.
    fn steps(&self, state: u32, parent: u32, steps: &mut Steps);

    /// The cost that remains. No state is expanded twice, so the result is the cheapest only if
    /// no step lowers this by more than it costs.
    fn estimate(&self, state: u32) -> f64;
}

/// The steps out of one state. Whether a step exists, and whether it is an improvement, are as
/// good as random, so they are gathered and sifted without branching on either.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steps {
    /// The state, room for its estimate, and the cost. Those past `count` are left over.
    slots: Vec<(u32, f64, f64)>,
    count: usize,
}

impl Steps {
    #[inline(always)]
    pub fn add_if(&mut self, exists: bool, state: u32, cost: f64) {
        match self.slots.get_mut(self.count) {
            Some(slot) => *slot = (state, 0.0, cost),
            None => self.slots.push((state, 0.0, cost)),
        }
        self.count += usize::from(exists);
    }

    #[inline(always)]
    pub fn add(&mut self, state: u32, cost: f64) {
        self.add_if(true, state, cost);
    }

    pub fn add_to_each(&mut self, cost: f64) {
        self.slots[..self.count].iter_mut().for_each(|step| step.2 += cost);
    }
}

/// Why [`Frontier::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    Found(u32),
    /// The budget ran out. Holds the state that has come nearest to the goal.
    Paused(u32),
    Exhausted,
}

/// The cost, the parent, and the search that wrote them, plus one once the state is expanded. A
/// tuple of zeros is allocated without being written, so memory is touched only where a search goes.
type Visit = (f64, u32, u32);

/// The total, the estimate to break ties towards the goal, and the state. The bits of a number
/// that is not negative sort as the number does.
type Key = u128;
const NO_KEY: Key = Key::MAX;

/// A search under way.
#[derive(Clone, Debug, Default)]
pub struct Frontier {
    /// Even. Visits of earlier searches are stale, which saves clearing the table.
    search: u32,
    visits: Vec<Visit>,
    steps: Steps,
    open: BinaryHeap<Reverse<Key>>,
    /// The best of the latest offers. With good estimates it is next, and never enters the heap.
    held: Key,
    /// The estimate and number of the expanded state that is nearest to the goal.
    nearest: u64,
    /// How many states the latest run expanded.
    pub(crate) spent: u32,
}

impl Frontier {
    pub(crate) fn begin(&mut self, state_count: usize) {
        if self.visits.len() < state_count || self.search >= u32::MAX - 3 {
            (self.visits, self.search) = (vec![(0.0, 0, 0); state_count], 0);
        }
        self.search += 2;
        self.open.clear();
        (self.held, self.nearest) = (NO_KEY, u64::MAX);
    }

    /// Adds a state to start from.
    pub(crate) fn seed(&mut self, graph: &impl Graph, state: u32) {
        self.steps.add(state, 0.0);
        self.offer(graph, state, 0.0);
    }

    /// Expands up to `budget` states, and at least one, until `is_goal(state, cost)`.
    pub(crate) fn run(
        &mut self,
        graph: &impl Graph,
        budget: u32,
        mut is_goal: impl FnMut(u32, f64) -> bool,
    ) -> Stop {
        self.spent = 0;
        while let Some(key) = self.pop() {
            let state = key as u32;
            let (cost, parent, search) = &mut self.visits[state as usize];
            if *search != self.search {
                continue;
            }
            *search += 1;
            let (cost, parent) = (*cost, *parent);
            if is_goal(state, cost) {
                return Stop::Found(state);
            }
            self.nearest = self.nearest.min(key as u64);
            graph.steps(state, parent, &mut self.steps);
            self.offer(graph, state, cost);
            self.spent += 1;
            if self.spent >= budget {
                return Stop::Paused(self.nearest as u32);
            }
        }
        Stop::Exhausted
    }

    /// The cost of reaching a state and the state before it, if the search has reached it.
    pub(crate) fn reached(&self, state: u32) -> Option<(f64, u32)> {
        let (cost, parent, search) = self.visits[state as usize];
        (search >= self.search).then_some((cost, parent))
    }

    /// Overwrites `states` with the chain from a seed to `last`, and returns its cost.
    pub(crate) fn trace(&self, last: u32, states: &mut Vec<u32>) -> f64 {
        states.clear();
        states.extend(std::iter::successors(Some(last), |&state| {
            Some(self.visits[state as usize].1).filter(|&parent| parent != state)
        }));
        states.reverse();
        self.visits[last as usize].0
    }

    /// Takes the steps from a state that was reached at `cost`.
    #[inline(always)]
    fn offer(&mut self, graph: &impl Graph, parent: u32, cost: f64) {
        let steps = &mut self.steps.slots[..std::mem::take(&mut self.steps.count)];
        let mut kept = 0;
        for i in 0..steps.len() {
            let (state, cost) = (steps[i].0, cost + steps[i].2);
            let (known, _, search) = self.visits[state as usize];
            steps[kept] = (state, 0.0, cost);
            kept +=
                usize::from((search < self.search) | ((search == self.search) & (cost < known)));
        }
        // A loop of its own lets the estimates wait for memory all at once.
        for &mut (state, ref mut estimate, cost) in &mut steps[..kept] {
            self.visits[state as usize] = (cost, parent, self.search);
            *estimate = graph.estimate(state);
        }
        for &(state, estimate, cost) in &steps[..kept] {
            let key = Key::from((cost + estimate).to_bits()) << 64
                | Key::from((estimate as f32).to_bits()) << 32
                | Key::from(state);
            let worse = self.held.max(key);
            self.held = self.held.min(key);
            if worse != NO_KEY {
                self.open.push(Reverse(worse));
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Key> {
        let held = std::mem::replace(&mut self.held, NO_KEY);
        if held == NO_KEY {
            return self.open.pop().map(|Reverse(key)| key);
        }
        match self.open.peek_mut() {
            Some(mut top) if top.0 < held => Some(std::mem::replace(&mut top.0, held)),
            _ => Some(held),
        }
    }
}
