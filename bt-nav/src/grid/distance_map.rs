use glam::IVec2;

use super::{
    Grid,
    data::{DIRECTIONS, direction_of, rectangle},
    steps::Walk,
};
use crate::{Point, query::scratch::Scratch};

/// For every cell of a grid, the cost of reaching the nearest of some goals, and the first step.
///
/// One map serves any number of agents, on any thread. It does not follow later changes to the
/// grid.
///
/// ```
/// let grid = bt_nav::Grid::from_ascii("...\n.#.\n.#.")?;
/// let to_exit = grid.distance_map([[2, 2]]);
/// assert_eq!(to_exit.distance([0, 2]), Some(6.0));
/// assert_eq!(to_exit.next([0, 2]), Some([0, 1].into()));
/// # Ok::<(), bt_nav::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "flow_field", alias = "dijkstra_map")]
pub struct DistanceMap {
    size: IVec2,
    /// By rows. Infinite where no goal can be reached.
    distances: Vec<f32>,
    directions: Vec<u8>,
}

impl<P: Point> Grid<P> {
    /// Measures the way from every cell to the nearest of these. A goal on which the agent cannot
    /// stand, such as a building, stands for those of its eight neighbours on which it can.
    pub fn distance_map(&self, goals: impl IntoIterator<Item = impl Into<IVec2>>) -> DistanceMap {
        let data = &self.data;
        let get_nodes = |goal: IVec2| {
            let reach = IVec2::splat(data.open_node(goal).is_none().into());
            let goal: IVec2 = goal.clamp(IVec2::splat(-2), data.size + 1);
            rectangle(goal - reach, goal + reach).filter_map(|cell| data.open_node(cell))
        };
        let goals: Vec<u32> = goals.into_iter().map(Into::into).flat_map(get_nodes).collect();
        let walk = Walk::new(data, None);
        Scratch::with(|Scratch { frontier, .. }| {
            frontier.begin(data.cells.len());
            goals.iter().for_each(|&goal| frontier.seed(&walk, goal));
            frontier.run(&walk, u32::MAX, |_, _| false);
            let entry = |at| match frontier.reached(data.node(at)) {
                Some((cost, next)) => {
                    (data.in_world_units(cost), direction_of(data.position(next) - at) as u8)
                }
                None => (f32::INFINITY, 0),
            };
            let (distances, directions) = rectangle(IVec2::ZERO, data.size - 1).map(entry).unzip();
            DistanceMap { size: data.size, distances, directions }
        })
    }
}

impl DistanceMap {
    /// The [cost](crate::Path::cost) of the way from a cell to the nearest goal, if there is one.
    pub fn distance(&self, cell: impl Into<IVec2>) -> Option<f32> {
        Some(self.distances[self.index(cell.into())?]).filter(|distance| distance.is_finite())
    }

    /// The cell to step to on that way. There is none from a goal.
    pub fn next(&self, cell: impl Into<IVec2>) -> Option<IVec2> {
        let cell = cell.into();
        self.distance(cell).filter(|&distance| distance > 0.0)?;
        Some(cell + DIRECTIONS[usize::from(self.directions[self.index(cell)?])])
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }
}
