use std::{any::Any, marker::PhantomData, sync::Arc};

use glam::Vec3;

use super::{GraphEdge, GraphError, data::GraphData, topology::Topology};
use crate::{
    IntoPoint, Level, Point, QueryOptions,
    math::{clamp_non_negative, point::MAX_DISTANCE},
    query::{
        nav_query::{NavQuery, Parts},
        options::DEFAULT_OPTIONS,
    },
};

/// A level of vertices and straight edges in 2D or 3D, such as roads or flight paths.
///
/// Agents move only along the edges, and lengths and speeds count height too. A path may start and
/// end anywhere on an edge. A clone shares its data until one of them changes.
///
/// ```
/// use bt_nav::{GraphEdge, Level, WaypointGraph};
///
/// let (pad, above_pad, tower) = ([0.0, 0.0, 0.0], [0.0, 10.0, 0.0], [20.0, 10.0, 0.0]);
/// let edges = [GraphEdge::new(0, 1), GraphEdge::new(1, 2).one_way()];
/// let routes = WaypointGraph::new([pad, above_pad, tower], edges)?;
///
/// assert_eq!(routes.find_path(pad, tower).unwrap().length(), 30.0);
/// assert!(!routes.is_reachable(tower, pad));
/// # Ok::<(), bt_nav::GraphError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WaypointGraph<P = Vec3> {
    data: Arc<GraphData>,
    point: PhantomData<P>,
}

impl<P: Point> WaypointGraph<P> {
    /// A graph whose `edges` name vertices by their index in `positions`.
    ///
    /// # Errors
    /// If a position, an index or a cost is out of range, or there are more than 2²² vertices or edges.
    pub fn new(
        positions: impl IntoIterator<Item = impl IntoPoint<P>>,
        edges: impl IntoIterator<Item = impl Into<GraphEdge>>,
    ) -> Result<Self, GraphError> {
        let positions = positions.into_iter().map(|position| position.into_point().to_3d());
        let topology: Topology = Topology::new(positions, edges.into_iter().map(Into::into))?;
        Ok(Self { data: GraphData::new(topology, 1.0, None).into(), point: PhantomData })
    }

    /// Sets how far from an edge a start or a goal still counts as on it. The default is 1 m. The
    /// path to a goal that is farther away is partial.
    #[must_use]
    pub fn with_margin(mut self, metres: f32) -> Self {
        Arc::make_mut(&mut self.data).margin = clamp_non_negative(metres, MAX_DISTANCE);
        self
    }

    /// Whether there is an edge at `index`, and it is open.
    pub fn is_edge_open(&self, index: usize) -> bool {
        index < self.data.topology.edges.len() && self.data.is_edge_open(index as u32)
    }

    /// Opens or closes the edge at `index`. Agents plan again in their next step, and one that is on
    /// a closed edge leaves it at either end.
    ///
    /// # Errors
    /// If there is no such edge.
    pub fn set_edge_open(&mut self, index: usize, is_open: bool) -> Result<(), GraphError> {
        let edge_count: usize = self.data.topology.edges.len();
        if index >= edge_count {
            return Err(GraphError::UnknownEdge { index, edge_count });
        }
        Arc::make_mut(&mut self.data).set_edge_open(index as u32, is_open);
        Ok(())
    }
}

impl<P: Point> Level for WaypointGraph<P> {
    type Point = P;
}

impl<P: Point> Parts for WaypointGraph<P> {
    fn parts(&self) -> (&impl NavQuery, &QueryOptions) {
        (&*self.data, &DEFAULT_OPTIONS)
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(&self.data)
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(&mut self.data)
    }
}
