//! Paths that make way for occupied cells.

use std::collections::HashSet;

use glam::{IVec2, Vec3};

use super::{Grid, data::STEP, steps::Walk};
use crate::{
    Level, Path, Point,
    query::{nav_query::NavQuery, options::DEFAULT_OPTIONS, path::Waypoint, scratch::Scratch},
    search::{Graph, Steps},
};

/// From cell to cell, with a toll for leaving one that is occupied.
struct Tolled<'a> {
    walk: Walk<'a>,
    occupied: &'a HashSet<IVec2>,
    toll: f64,
}

impl Graph for Tolled<'_> {
    fn steps(&self, node: u32, parent: u32, steps: &mut Steps) {
        self.walk.steps(node, parent, steps);
        if node != parent && self.occupied.contains(&self.walk.data.position(node)) {
            steps.add_to_each(self.toll);
        }
    }

    fn estimate(&self, node: u32) -> f64 {
        self.walk.estimate(node)
    }
}

impl<P: Point> Grid<P> {
    pub(crate) fn cell_of(&self, node: u32) -> IVec2 {
        self.data.position(node)
    }

    /// The cell that an agent at this point counts as standing in.
    pub(crate) fn stand_at(&self, point: P) -> Option<IVec2> {
        Some(self.cell_of(self.data.locate(point.to_3d(), &DEFAULT_OPTIONS)?.node))
    }

    /// A path with a waypoint in each cell. It passes through an occupied cell only if that saves
    /// more than `detour` cells.
    pub(crate) fn path_around(
        &self,
        [from, to]: [Vec3; 2],
        occupied: &HashSet<IVec2>,
        detour: f32,
    ) -> Option<Path<P>> {
        let (data, mut path) = (&self.data, self.find_path(P::from_3d(from), P::from_3d(to))?);
        let mut cells: Vec<_> = self.cells_along(&path).collect();
        if let [start, ref between @ .., end] = cells[..]
            && between.iter().any(|cell| occupied.contains(cell))
        {
            let toll = f64::from(detour) * f64::from(STEP[0]) * f64::from(data.cost_range[0]);
            let graph = Tolled { walk: Walk::new(data, Some(end)), occupied, toll };
            cells = Scratch::with(|scratch| {
                let ends = [start, end].map(|cell| data.node(cell));
                scratch.search(&graph, data.cells.len(), ends, u32::MAX);
                scratch.states.iter().map(|&node| data.position(node)).collect()
            });
        }
        path.waypoints = cells.into_iter().map(|at| Waypoint::corner(data.middle(at))).collect();
        Some(path)
    }
}
