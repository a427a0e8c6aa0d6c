//! A graph with what the game has changed in it, and the resulting costs of its edges.

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

use super::{hex_layout::HexLayout, topology::Topology};
use crate::{Cell, QueryOptions, math::content_hash::ContentHash};

#[derive(Clone, Debug)]
pub(crate) struct GraphData {
    pub(super) topology: Arc<Topology>,
    /// For each vertex. In a waypoint graph, all are [`Cell::FLOOR`].
    pub(super) cells: Vec<Cell>,
    closed_edges: BTreeSet<u32>,
    /// Of the closed edges, and of the cells that are not [`Cell::FLOOR`].
    changes_hash: ContentHash,
    /// How far from the graph a point still counts as on it.
    pub(super) margin: f32,
    pub(super) hex_layout: Option<HexLayout>,
    /// For each vertex, its strongly connected component. Computed at the first query after a change.
    pub(super) components: OnceLock<Arc<[u32]>>,
}

impl GraphData {
    pub(super) fn new(topology: Topology, margin: f32, hex_layout: Option<HexLayout>) -> Self {
        Self {
            cells: vec![Cell::FLOOR; topology.positions.len()],
            topology: topology.into(),
            closed_edges: BTreeSet::new(),
            changes_hash: ContentHash::NONE,
            margin,
            hex_layout,
            components: OnceLock::new(),
        }
    }

    pub(super) fn compute_hash(&self) -> ContentHash {
        self.topology.content_hash.with_set(self.changes_hash)
    }

    pub(super) fn set_cell(&mut self, vertex: u32, cell: Cell) {
        let old: Cell = std::mem::replace(&mut self.cells[vertex as usize], cell);
        for cell in [old, cell].into_iter().filter(|&cell| cell != Cell::FLOOR) {
            let fields: u64 = u64::from(cell.cost()) << 2 | u64::from(cell.is_opaque()) << 1 | 1;
            self.changes_hash.toggle(fields << 32 | u64::from(vertex));
        }
        if old.is_walkable() != cell.is_walkable() {
            self.components.take();
        }
    }

    pub(super) fn is_edge_open(&self, edge: u32) -> bool {
        !self.closed_edges.contains(&edge)
    }

    pub(super) fn set_edge_open(&mut self, edge: u32, is_open: bool) {
        if if is_open { self.closed_edges.remove(&edge) } else { self.closed_edges.insert(edge) } {
            self.changes_hash.toggle(edge.into());
            self.components.take();
        }
    }

    pub(super) fn is_vertex_open(&self, vertex: u32) -> bool {
        self.cells[vertex as usize].is_walkable()
    }

    /// The end, the edge and the cost per metre of each usable arc that starts at `vertex`.
    pub(super) fn iter_arcs(
        &self,
        vertex: u32,
        options: &QueryOptions,
    ) -> impl Iterator<Item = (u32, u32, f32)> {
        self.topology.get_arcs(vertex).iter().filter_map(move |&[from, to, index]| {
            let edge = &self.topology.edges[index as usize];
            let [from_cost, to_cost] =
                [from, to].map(|end| f32::from(self.cells[end as usize].cost()));
            let weight: f32 = edge.cost * options.cost(edge.area) * from_cost.midpoint(to_cost);
            let is_usable: bool =
                weight.is_finite() && from_cost * to_cost > 0.0 && self.is_edge_open(index);
            is_usable.then_some((to, index, weight))
        })
    }

    /// The least cost per metre from one vertex directly to another, if an edge allows that.
    pub(super) fn find_weight(&self, [from, to]: [u32; 2], options: &QueryOptions) -> Option<f32> {
        self.iter_arcs(from, options).filter(|arc| arc.0 == to).map(|arc| arc.2).reduce(f32::min)
    }
}

/// The changes to a graph, as a saved world holds them.
#[cfg(feature = "serde")]
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct GraphState {
    /// Those that are not [`Cell::FLOOR`], by vertex.
    cells: Vec<(u32, Cell)>,
    closed_edges: Vec<u32>,
    topology: ContentHash,
}

#[cfg(feature = "serde")]
impl GraphData {
    pub(crate) fn save_state(&self) -> GraphState {
        GraphState {
            cells: (0..)
                .zip(self.cells.iter().copied())
                .filter(|&(_, cell)| cell != Cell::FLOOR)
                .collect(),
            closed_edges: self.closed_edges.iter().copied().collect(),
            topology: self.topology.content_hash,
        }
    }

    /// Returns false, and changes nothing, if `state` has changes to another graph.
    pub(crate) fn restore_state(&mut self, state: GraphState) -> bool {
        let has_changes: bool = !(state.cells.is_empty() && state.closed_edges.is_empty());
        if state.topology != self.topology.content_hash {
            return !has_changes;
        }
        let is_in_range: bool = state
            .cells
            .iter()
            .all(|&(vertex, _)| (vertex as usize) < self.cells.len())
            && state.closed_edges.iter().all(|&edge| (edge as usize) < self.topology.edges.len());
        if is_in_range {
            self.cells.fill(Cell::FLOOR);
            (self.closed_edges, self.changes_hash, self.components) =
                (BTreeSet::new(), ContentHash::NONE, OnceLock::new());
            state.cells.into_iter().for_each(|(vertex, cell)| self.set_cell(vertex, cell));
            state.closed_edges.into_iter().for_each(|edge| self.set_edge_open(edge, false));
        }
        is_in_range
    }
}
