use std::{any::Any, marker::PhantomData, sync::Arc};

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::{GraphEdge, GraphError, data::GraphData, hex_layout::HexLayout, topology::Topology};
use crate::{
    Cell, IntoPoint, Level, Point, QueryOptions,
    query::{
        nav_query::{NavQuery, Parts},
        options::DEFAULT_OPTIONS,
    },
};

/// A level of hexagonal cells, on which agents move from centre to centre.
///
/// A cell is named by its column and row. The hexagons have a corner at the top, and odd rows are
/// shifted by half a cell towards positive x. A clone shares its data until one of them changes.
///
/// ```
/// use bt_nav::{Cell, HexGrid, Level};
///
/// let mut board = HexGrid::new([0.0, 0.0], [5, 3], 1.0)?;
/// let [left, right] = [[0, 0], [4, 0]].map(|cell| board.get_centre(cell));
/// assert_eq!(board.find_path(left, right).unwrap().corners().count(), 5);
///
/// board.set_cell([2, 0], Cell::WALL)?;
/// assert_eq!(board.find_path(left, right).unwrap().corners().count(), 6);
/// assert!(!board.can_see(left, right));
/// # Ok::<(), bt_nav::GraphError>(())
/// ```
#[derive(Clone, Debug)]
pub struct HexGrid<P = Vec2> {
    data: Arc<GraphData>,
    layout: HexLayout,
    point: PhantomData<P>,
}

impl<P: Point> HexGrid<P> {
    /// A grid of [`Cell::FLOOR`] with `[columns, rows]` cells. The centre of the cell `[0, 0]` is at
    /// `origin`, and the centres of neighbours are `cell_size` apart.
    ///
    /// # Errors
    /// If `cell_size` is not in `0.01..=1000`, a centre is out of range, or there are more than about
    /// 1.4 million cells.
    pub fn new(
        origin: impl IntoPoint<P>,
        [columns, rows]: [u16; 2],
        cell_size: f32,
    ) -> Result<Self, GraphError> {
        if !(0.01..=1000.0).contains(&cell_size) {
            return Err(GraphError::CellSize { cell_size });
        }
        let size = IVec2::new(columns.into(), rows.into());
        let layout = HexLayout { origin: origin.into_point().to_3d(), size, cell_size };
        let cells =
            (0..size.y).flat_map(|row| (0..size.x).map(move |column| IVec2::new(column, row)));
        let edges = cells.clone().enumerate().flat_map(|(from, cell)| {
            let later = HexLayout::get_neighbours(cell).into_iter().take(3);
            later.filter_map(move |next| {
                Some(GraphEdge::new(from, layout.get_vertex(next)? as usize))
            })
        });
        let topology: Topology = Topology::new(cells.map(|cell| layout.get_centre(cell)), edges)?;
        // A little more than from a cell's corner to its centre.
        let margin: f32 = 0.6 * cell_size;
        Ok(Self {
            data: GraphData::new(topology, margin, Some(layout)).into(),
            layout,
            point: PhantomData,
        })
    }

    /// The numbers of columns and rows.
    pub fn get_size(&self) -> IVec2 {
        self.layout.size
    }

    /// The cell's cost and opacity. One outside the grid is a [`Cell::WALL`].
    pub fn get_cell(&self, cell: impl Into<IVec2>) -> Cell {
        self.layout
            .get_vertex(cell.into())
            .map_or(Cell::WALL, |vertex| self.data.cells[vertex as usize])
    }

    /// Changes a cell. Agents plan again in their next step.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set_cell(&mut self, cell: impl Into<IVec2>, value: Cell) -> Result<(), GraphError> {
        let (cell, size) = (cell.into(), self.layout.size);
        let vertex: u32 =
            self.layout.get_vertex(cell).ok_or(GraphError::OutsideGrid { cell, size })?;
        Arc::make_mut(&mut self.data).set_cell(vertex, value);
        Ok(())
    }

    /// The position of a cell's centre.
    pub fn get_centre(&self, cell: impl Into<IVec2>) -> P {
        P::from_3d(self.layout.get_centre(cell.into()))
    }

    /// The cell that contains `point`, unless that is outside the grid.
    pub fn find_cell(&self, point: impl IntoPoint<P>) -> Option<IVec2> {
        let point: Vec2 =
            Some(point.into_point().to_3d().xz()).filter(|point| point.is_finite())?;
        Some(self.layout.find_cell(point)).filter(|&cell| self.layout.get_vertex(cell).is_some())
    }

    /// The cells of the grid that share an edge with `cell`.
    pub fn iter_neighbours(&self, cell: impl Into<IVec2>) -> impl Iterator<Item = IVec2> {
        HexLayout::get_neighbours(cell.into())
            .into_iter()
            .filter(|&next| self.layout.get_vertex(next).is_some())
    }
}

impl<P: Point> Level for HexGrid<P> {
    type Point = P;
}

impl<P: Point> Parts for HexGrid<P> {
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
