//! Levels on which agents move along edges: users' waypoint graphs, and hexagonal grids.

mod connectivity;
mod data;
mod hex_grid;
mod hex_layout;
mod location;
mod nav_query;
mod route;
mod sample;
mod topology;
mod waypoint_graph;

#[cfg(feature = "serde")]
pub(crate) use data::{GraphData, GraphState};
pub use hex_grid::HexGrid;
pub use topology::{GraphEdge, GraphError};
pub use waypoint_graph::WaypointGraph;
