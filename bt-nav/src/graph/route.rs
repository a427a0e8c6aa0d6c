//! Searches over a graph, through the `pathfinding` crate.

use glam::Vec3;
use pathfinding::prelude::{astar, dijkstra_reach};

use super::data::GraphData;
use crate::{
    QueryOptions,
    query::{
        nav_query::NavLocation,
        path::{Kind, Waypoint},
        scratch::Scratch,
    },
};

/// The search states for the two ends of a path, which need not be vertices.
const START: u32 = u32::MAX - 1;
const GOAL: u32 = u32::MAX;

/// The searches need costs with a total order, so they count in these units per metre.
const UNITS: f32 = 65_536.0;

/// Limited so that the sum over any path fits.
fn to_units(cost: f32) -> u64 {
    ((cost * UNITS) as u64).min(1 << 41)
}

pub(super) fn create_waypoint(NavLocation { position, node }: NavLocation) -> Waypoint {
    Waypoint { position, node, kind: Kind::Vertex }
}

impl GraphData {
    /// The vertices that follow `state`, each with the cost of the move.
    fn list_moves(
        &self,
        state: u32,
        start: NavLocation,
        options: &QueryOptions,
    ) -> Vec<(u32, u64)> {
        let create_move = |from: Vec3, to: u32, weight: f32| {
            (to, to_units(from.distance(self.topology.get_position(to)) * weight))
        };
        match state {
            START => self
                .iter_exits(start.node, options)
                .map(|(to, weight)| create_move(start.position, to, weight))
                .collect(),
            _ => self
                .iter_arcs(state, options)
                .map(|(to, _, weight)| create_move(self.topology.get_position(state), to, weight))
                .collect(),
        }
    }

    /// Appends the cheapest path, and returns its cost. The search cannot be suspended, so one that
    /// has run out of budget starts again in the next call, and then runs to its end.
    pub(super) fn find_route(
        &self,
        ends @ [start, end]: [NavLocation; 2],
        options: &QueryOptions,
        scratch: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> f32 {
        let get_location = |state: u32| match state {
            START => start,
            GOAL => end,
            vertex => self.locate_vertex(vertex),
        };
        let direct = self.find_direct_weight(ends, options).map(|weight| (START, weight));
        let entries: Vec<(u32, f32)> = self.iter_entries(end.node, options).chain(direct).collect();
        let get_distance = |state: u32| get_location(state).position.distance(end.position);
        let list_successors = |&state: &u32| {
            let last_moves = entries.iter().filter(move |entry| entry.0 == state);
            self.list_moves(state, start, options)
                .into_iter()
                .chain(last_moves.map(move |entry| (GOAL, to_units(get_distance(state) * entry.1))))
        };
        let (budget, mut step_count) =
            (if scratch.is_paused { u32::MAX } else { options.budget }, 0);
        let is_done = |&state: &u32| {
            step_count += 1;
            state == GOAL || step_count > budget
        };
        let found = astar(
            &START,
            list_successors,
            |&state| to_units(get_distance(state) * options.least_cost),
            is_done,
        );
        let (states, cost) = found.unwrap_or((vec![START], 0));
        scratch.is_paused = step_count > budget && states.last() != Some(&GOAL);
        scratch.frontier.spent = step_count.min(budget);

        let mut locations: Vec<NavLocation> = states.into_iter().map(get_location).collect();
        locations.dedup();
        locations.resize(locations.len().max(2), start);
        waypoints.extend(locations.into_iter().map(create_waypoint));
        cost as f32 / UNITS
    }

    /// The nodes in the order of their cost from `start`. An edge has the cost of its entry.
    pub(super) fn iter_by_cost(
        &self,
        start: NavLocation,
        options: &QueryOptions,
    ) -> impl Iterator<Item = (u32, f32)> {
        dijkstra_reach(&START, move |&state| self.list_moves(state, start, options)).flat_map(
            move |item| {
                let vertex: Option<u32> = Some(item.node).filter(|&state| state != START);
                let arcs = vertex.into_iter().flat_map(|vertex| self.iter_arcs(vertex, options));
                let edges = arcs.map(|(_, edge, _)| self.topology.get_edge_node(edge));
                [vertex.unwrap_or(start.node)]
                    .into_iter()
                    .chain(edges)
                    .map(move |node| (node, item.total_cost as f32 / UNITS))
            },
        )
    }
}
