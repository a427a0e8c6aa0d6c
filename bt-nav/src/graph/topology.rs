//! The vertices and edges of a graph, which never change.

use glam::Vec3;

use crate::{
    collections::box_tree::BoxTree,
    math::{
        content_hash::ContentHash,
        point::{MAX_DISTANCE, is_near},
    },
};

/// The most vertices, and the most edges, that a graph may have.
const MAX_COUNT: usize = 1 << 22;
const MAX_COST: f32 = 1e6;

/// A straight connection between two vertices of a [`WaypointGraph`](crate::WaypointGraph).
///
/// A pair of indices converts to a two-way edge of cost 1 in area 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct GraphEdge {
    pub(super) ends: [usize; 2],
    pub(super) is_one_way: bool,
    pub(super) cost: f32,
    pub(super) area: u8,
}

impl GraphEdge {
    /// A two-way edge between the vertices at these indices.
    pub fn new(from: usize, to: usize) -> Self {
        Self { ends: [from, to], is_one_way: false, cost: 1.0, area: 0 }
    }

    /// Allows travel only from its first vertex to its second.
    pub fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// The cost of each metre of it, from 1 to a million.
    pub fn cost(self, cost: f32) -> Self {
        Self { cost, ..self }
    }

    /// The area by which [`QueryOptions`](crate::QueryOptions) weight or exclude it.
    pub fn area(self, area: u8) -> Self {
        Self { area, ..self }
    }
}

impl From<[usize; 2]> for GraphEdge {
    fn from([from, to]: [usize; 2]) -> Self {
        Self::new(from, to)
    }
}

/// Why a graph or a hexagonal grid cannot be created or changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum GraphError {
    #[error("the graph has more than {MAX_COUNT} vertices or edges")]
    TooLarge,
    #[error("vertex {index} is at {position}; expected finite coordinates within ±{MAX_DISTANCE}")]
    Position { index: usize, position: Vec3 },
    #[error("edge {index} ends at vertex {vertex}; expected an index below {vertex_count}")]
    UnknownVertex { index: usize, vertex: usize, vertex_count: usize },
    #[error("edge {index} has the cost {cost}; expected 1..={MAX_COST}")]
    Cost { index: usize, cost: f32 },
    #[error("there is no edge {index}; the graph has {edge_count}")]
    UnknownEdge { index: usize, edge_count: usize },
    #[error("the cell size is {cell_size}; expected 0.01..=1000")]
    CellSize { cell_size: f32 },
    #[error("the cell {cell} is outside the grid of {size} cells")]
    OutsideGrid { cell: glam::IVec2, size: glam::IVec2 },
}

/// A *node* is a vertex, or the interior of an edge. Edges are numbered after the vertices.
#[derive(Debug)]
pub(super) struct Topology {
    pub positions: Vec<Vec3>,
    pub edges: Vec<GraphEdge>,
    /// Each direction in which an edge can be travelled: its start, its end and its index. Sorted.
    arcs: Vec<[u32; 3]>,
    /// For each vertex, the index of its first arc, and then the number of arcs.
    first_arcs: Vec<u32>,
    pub has_one_way_edges: bool,
    /// Over the nodes.
    pub index: BoxTree,
    pub content_hash: ContentHash,
}

impl Topology {
    pub fn new(
        positions: impl Iterator<Item = Vec3>,
        edges: impl Iterator<Item = GraphEdge>,
    ) -> Result<Self, GraphError> {
        let positions: Vec<Vec3> = positions.take(MAX_COUNT + 1).collect();
        let edges: Vec<GraphEdge> = edges.take(MAX_COUNT + 1).collect();
        validate(&positions, &edges)?;

        let mut arcs: Vec<[u32; 3]> = Vec::with_capacity(2 * edges.len());
        let mut content_hash: ContentHash =
            ContentHash::NONE.with_floats(positions.iter().flat_map(Vec3::to_array));
        for (index, edge) in (0..).zip(&edges) {
            let [from, to] = edge.ends.map(|vertex| vertex as u32);
            arcs.push([from, to, index]);
            arcs.extend((!edge.is_one_way).then_some([to, from, index]));
            let fields: [u32; 5] =
                [from, to, edge.is_one_way.into(), edge.cost.to_bits(), edge.area.into()];
            content_hash =
                fields.into_iter().fold(content_hash, |hash, field| hash.with(field.into()));
        }
        arcs.sort_unstable();
        let find_first_arc = |vertex: u32| arcs.partition_point(|arc| arc[0] < vertex) as u32;
        let segments = edges.iter().map(|edge| edge.ends.map(|vertex| positions[vertex]));
        let segments = positions.iter().map(|&position| [position; 2]).chain(segments);
        Ok(Self {
            first_arcs: (0..=positions.len() as u32).map(find_first_arc).collect(),
            has_one_way_edges: edges.iter().any(|edge| edge.is_one_way),
            index: BoxTree::new(segments.map(|[from, to]| [from.min(to), from.max(to)])),
            content_hash,
            arcs,
            positions,
            edges,
        })
    }

    pub fn get_node_count(&self) -> usize {
        self.positions.len() + self.edges.len()
    }

    pub fn get_edge_node(&self, edge: u32) -> u32 {
        self.positions.len() as u32 + edge
    }

    /// The two vertices of an edge, or a vertex twice.
    pub fn get_ends(&self, node: u32) -> [u32; 2] {
        let edge: Option<usize> = (node as usize).checked_sub(self.positions.len());
        edge.map_or([node; 2], |edge| self.edges[edge].ends.map(|vertex| vertex as u32))
    }

    pub fn get_position(&self, vertex: u32) -> Vec3 {
        self.positions[vertex as usize]
    }

    pub fn get_segment(&self, node: u32) -> [Vec3; 2] {
        self.get_ends(node).map(|vertex| self.get_position(vertex))
    }

    /// The arcs that start at `vertex`.
    pub fn get_arcs(&self, vertex: u32) -> &[[u32; 3]] {
        let [first, end] = [0, 1].map(|offset| self.first_arcs[vertex as usize + offset] as usize);
        &self.arcs[first..end]
    }
}

fn validate(positions: &[Vec3], edges: &[GraphEdge]) -> Result<(), GraphError> {
    if positions.len().max(edges.len()) > MAX_COUNT {
        return Err(GraphError::TooLarge);
    }
    if let Some(index) = positions.iter().position(|&position| !is_near(position)) {
        return Err(GraphError::Position { index, position: positions[index] });
    }
    for (index, &GraphEdge { ends, cost, .. }) in edges.iter().enumerate() {
        if let Some(vertex) = ends.into_iter().find(|&vertex| vertex >= positions.len()) {
            return Err(GraphError::UnknownVertex { index, vertex, vertex_count: positions.len() });
        }
        if !(1.0..=MAX_COST).contains(&cost) {
            return Err(GraphError::Cost { index, cost });
        }
    }
    Ok(())
}
