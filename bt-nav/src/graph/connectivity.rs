//! Which nodes of a graph can be reached from which.

use std::{cell::LazyCell, collections::HashSet, sync::Arc};

use pathfinding::prelude::{bfs_reach, strongly_connected_components};

use super::data::GraphData;
use crate::{QueryOptions, query::options::DEFAULT_OPTIONS};

impl GraphData {
    fn iter_successors(&self, vertex: u32, options: &QueryOptions) -> impl Iterator<Item = u32> {
        self.iter_arcs(vertex, options).map(|(to, ..)| to)
    }

    fn compute_components(&self) -> Arc<[u32]> {
        let vertices: Vec<u32> = (0..self.cells.len() as u32).collect();
        let mut numbers: Vec<u32> = vec![0; vertices.len()];
        let components = strongly_connected_components(&vertices, |&vertex| {
            self.iter_successors(vertex, &DEFAULT_OPTIONS)
        });
        for (number, component) in (0..).zip(components) {
            component.into_iter().for_each(|vertex| numbers[vertex as usize] = number);
        }
        numbers.into()
    }

    /// The vertices that can be reached from the node `start` through those that are `is_allowed`.
    pub(super) fn iter_reachable(
        &self,
        start: u32,
        options: &QueryOptions,
        is_allowed: impl Fn(&u32) -> bool,
    ) -> impl Iterator<Item = u32> {
        // `None` stands for the start, whose successors are its exits.
        let list_successors = move |vertex: &Option<u32>| -> Vec<Option<u32>> {
            let exits =
                vertex.is_none().then(|| self.iter_exits(start, options).map(|(exit, _)| exit));
            let successors =
                vertex.iter().flat_map(|&vertex| self.iter_successors(vertex, options));
            successors.chain(exits.into_iter().flatten()).filter(&is_allowed).map(Some).collect()
        };
        bfs_reach(None, list_successors).flatten()
    }

    /// A function that returns whether a node can be reached from the node `start`. It searches once
    /// at most, and only if one-way edges or excluded areas leave that open.
    pub(super) fn create_reachability_test(
        &self,
        start: u32,
        options: &QueryOptions,
    ) -> impl Fn(u32) -> bool {
        let components: &[u32] = self.components.get_or_init(|| self.compute_components());
        let has_exclusions: bool = options.has_exclusions();
        let reached = LazyCell::new(move || {
            HashSet::<u32>::from_iter(self.iter_reachable(start, options, |_| true))
        });
        let exits: Vec<u32> =
            self.iter_exits(start, options).map(|(exit, _)| components[exit as usize]).collect();
        move |node: u32| {
            self.iter_entries(node, options).any(|(entry, _)| {
                match exits.contains(&components[entry as usize]) {
                    true if !has_exclusions => true,
                    false if !self.topology.has_one_way_edges => false,
                    _ => reached.contains(&entry),
                }
            })
        }
    }
}
