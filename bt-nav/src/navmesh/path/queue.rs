//! The memory of a search, which can pause.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{heuristic::LandmarkRange, site::Site, visibility::Window};
use crate::collections::{key_map::KeyMap, visited_set::VisitedSet};

/// Stands for the index of a site that no table has.
pub(super) const NO_INDEX: u32 = u32::MAX;

/// An arrival at a site. It never changes, so each chain of parents is a valid path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub site: Site,
    /// That of the site in the table.
    pub index: u32,
    pub cost: f64,
    /// The start, which is visit 0, is its own parent.
    pub parent: u32,
    pub leg: Leg,
}

/// The way from the parent of a visit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Leg {
    /// A straight line that starts in this polygon, over ground of its price.
    Walk(u32),
    /// The index of an off-mesh connection.
    Link(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Expand(u32),
    /// Continues the expansion of a visit through a window.
    Resume(u32, Window),
}

#[derive(Clone, Debug, Default)]
pub(in crate::navmesh) struct SearchState {
    pub(super) visits: Vec<Visit>,
    /// The stack of the current expansion.
    pub(super) windows: Vec<Window>,
    pub(super) goal_range: Option<LandmarkRange>,
    /// The remaining distance and the index of the visit that is nearest to the goal.
    pub(super) nearest: (f64, u32),
    /// Whether `goal_viewers` has each site of the table that sees the goal along a tangent.
    pub(super) has_goal_viewers: bool,
    pub(super) goal_viewers: VisitedSet,
    /// Whether each portal counts as a border between prices.
    pub(super) is_exhaustive: bool,
    pub(super) task_count: usize,
    /// By index in the table: the number of the search that wrote it, and the least cost.
    indexed_costs: Vec<(u32, f64)>,
    search_number: u32,
    /// By key, for the other sites.
    keyed_costs: KeyMap<f64>,
    deferred_windows: Vec<(u32, Window)>,
    /// The bits of the estimated total, which sort as it does, and then the task, latest first.
    open: BinaryHeap<Reverse<u64>>,
}

impl SearchState {
    /// Prepares for a new search, with a table of `site_count` sites.
    pub(super) fn clear(&mut self, site_count: usize) {
        if self.indexed_costs.len() < site_count || self.search_number == u32::MAX {
            (self.indexed_costs, self.search_number) = (vec![(0, 0.0); site_count], 0);
        }
        self.search_number += 1;
        self.visits.clear();
        self.windows.clear();
        self.keyed_costs.clear();
        self.deferred_windows.clear();
        self.open.clear();
        (self.nearest, self.task_count) = ((f64::INFINITY, 0), 0);
    }

    #[inline(always)]
    pub(super) fn get_least_cost(&self, index: u32, key: u64) -> f64 {
        match self.indexed_costs.get(index as usize) {
            Some(&(number, cost)) if number == self.search_number => cost,
            Some(_) => f64::INFINITY,
            None => self.keyed_costs.get(&key).copied().unwrap_or(f64::INFINITY),
        }
    }

    /// Adds the cheapest visit so far to its site.
    #[inline(always)]
    pub(super) fn push_visit(&mut self, visit: Visit, total: f64) {
        match self.indexed_costs.get_mut(visit.index as usize) {
            Some(entry) => *entry = (self.search_number, visit.cost),
            None => _ = self.keyed_costs.insert(visit.site.key, visit.cost),
        }
        self.push_task(2 * self.visits.len() as u32, total);
        self.visits.push(visit);
    }

    pub(super) fn push_window(&mut self, visit: u32, window: Window, total: f64) {
        self.push_task(2 * self.deferred_windows.len() as u32 + 1, total);
        self.deferred_windows.push((visit, window));
    }

    #[inline(always)]
    fn push_task(&mut self, number: u32, total: f64) {
        self.open.push(Reverse(u64::from((total as f32).to_bits()) << 32 | u64::from(!number)));
    }

    /// The task with the least total, and that total. Skips those of superseded visits.
    #[inline(always)]
    pub(super) fn pop_task(&mut self) -> Option<(Task, f64)> {
        loop {
            let Reverse(bits) = self.open.pop()?;
            let (number, total) = (!bits as u32, f32::from_bits((bits >> 32) as u32));
            let (visit, task): (u32, Task) = if number % 2 == 0 {
                (number / 2, Task::Expand(number / 2))
            } else {
                let (visit, window) = self.deferred_windows[number as usize / 2];
                (visit, Task::Resume(visit, window))
            };
            let Visit { site, index, cost, .. } = &self.visits[visit as usize];
            if *cost <= self.get_least_cost(*index, site.key) {
                return Some((task, total.into()));
            }
        }
    }
}
