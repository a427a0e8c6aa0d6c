//! Square cells. A [`GridData`] holds them, and the tables that are kept in step with them.

mod around;
mod block_table;
mod cell;
mod cell_landmarks;
mod data;
mod distance_map;
mod edit;
mod error;
mod jump_point_landmarks;
mod jumps;
mod line;
#[cfg(feature = "map")]
mod map;
mod nav_query;
mod nearest;
mod route;
mod sight;
#[cfg(feature = "serde")]
mod state;
mod steps;
mod text;

use std::{any::Any, marker::PhantomData, sync::Arc};

use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};

#[cfg(feature = "serde")]
pub(crate) use self::state::GridState;
pub use self::{
    cell::{Cell, Moves},
    distance_map::DistanceMap,
    error::GridError,
};
use self::{data::GridData, line::Line};
use crate::{
    IntoPoint, Level, Path, Point, QueryOptions,
    math::point::{Embedded, is_usable},
    query::{
        nav_query::{NavQuery, Parts},
        options::DEFAULT_OPTIONS,
        path::Waypoint,
    },
};

/// The most cells on a side. An `f32` still resolves a five-hundredth of a cell at the far edge.
const MAX_SIDE: u32 = 16_384;
const MAX_CELLS: u64 = 4096 * 4096;
const MAX_AGENT_WIDTH: u32 = 16;

/// The part of a cell by which straightened paths and nearest points keep off blocked cells.
const CLEARANCE: f32 = 0.25;

/// A level of square [cells](Cell), on which paths are the cheapest there are.
///
/// Until it is [placed](Self::placed) elsewhere, cell `(x, y)` reaches from the point `[x, y]` to
/// `[x + 1, y + 1]`. Query it through [`Level`].
///
/// ```
/// use bt_nav::{Cell, Grid, Level};
///
/// let mut grid = Grid::from_ascii(
///     "..#..
///      ..#..
///      .....",
/// )?;
/// let path = grid.find_path([1.5, 0.5], [3.5, 0.5]).unwrap();
/// assert_eq!(path.length(), 6.0); // round the wall
///
/// grid.set_cell([2, 2], Cell::WALL)?;
/// assert!(!grid.is_reachable([1.5, 0.5], [3.5, 0.5]));
/// # Ok::<(), bt_nav::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid<P = Vec2> {
    /// Shared by copies until one changes.
    data: Arc<GridData>,
    point: PhantomData<P>,
}

impl Grid {
    /// A grid whose cell `(x, y)` is `cell(x, y)`: a [`Cell`], or whether it is walkable.
    pub fn from_fn<C: Into<Cell>>(
        width: u32,
        height: u32,
        mut cell: impl FnMut(u32, u32) -> C,
    ) -> Result<Self, GridError> {
        check_size(width, height)?;
        let size = UVec2::new(width, height).as_ivec2();
        let data = GridData::new(size, &mut |at| cell(at.x as u32, at.y as u32).into());
        Ok(Self { data: Arc::new(data), point: PhantomData })
    }
}

fn check_size(width: u32, height: u32) -> Result<(), GridError> {
    let cells = u64::from(width) * u64::from(height);
    let fits = (1..=MAX_CELLS).contains(&cells) && width.max(height) <= MAX_SIDE;
    fits.then_some(()).ok_or(GridError::Size { width, height })
}

impl<P: Point> Grid<P> {
    /// The same grid with other moves than [`Moves::Eight`].
    #[must_use]
    pub fn with_moves(mut self, moves: Moves) -> Self {
        let data = Arc::make_mut(&mut self.data);
        data.moves = moves;
        data.prepare();
        self
    }

    /// The same grid for agents that cover a square of 1 to 16 cells a side. Paths are those of
    /// the square's middle, which for an even width stands on the corners of cells.
    #[doc(alias = "clearance")]
    pub fn with_agent_width(mut self, cells: u32) -> Result<Self, GridError> {
        if !(1..=MAX_AGENT_WIDTH).contains(&cells) {
            return Err(GridError::AgentWidth(cells));
        }
        let data = Arc::make_mut(&mut self.data);
        data.agent_width = cells as i32;
        data.prepare();
        Ok(self)
    }

    /// The same grid in a game's world, with the corner of cell `(0, 0)` at `origin`.
    ///
    /// A 3D origin makes it a 3D level: it lies flat at that height, with its rows along X and
    /// its columns along Z, and queries ignore the height of the points that they are given.
    ///
    /// ```
    /// use bt_nav::{Grid, glam::Vec3};
    ///
    /// let grid = Grid::from_fn(8, 8, |_, _| true)?.placed([-8.0, 1.0, -8.0], 2.0)?;
    /// assert_eq!(grid.centre([4, 0]), Vec3::new(1.0, 1.0, -7.0));
    /// assert_eq!(grid.cell_at([0.1, 5.0, -6.1]), Some([4, 0].into()));
    /// # Ok::<(), bt_nav::GridError>(())
    /// ```
    pub fn placed<Q: Point>(
        mut self,
        origin: impl IntoPoint<Q>,
        cell_size: f32,
    ) -> Result<Grid<Q>, GridError> {
        let origin = origin.into_point().to_3d();
        let far = origin + (self.data.size.as_vec2() * cell_size).to_3d();
        let is_near =
            |corner| is_usable(corner) && corner.xz().abs().max_element() <= 1e5 * cell_size;
        if !(cell_size >= 1e-6 && is_near(origin) && is_near(far)) {
            return Err(GridError::Placement { origin, cell_size });
        }
        let data = Arc::make_mut(&mut self.data);
        (data.origin, data.cell_size) = (origin, cell_size);
        data.update_content_hash();
        Ok(Grid { data: self.data, point: PhantomData })
    }

    /// The number of cells in a row and in a column.
    pub fn size(&self) -> UVec2 {
        self.data.size.as_uvec2()
    }

    /// What fills a cell. Outside the grid there are only walls.
    pub fn cell(&self, cell: impl Into<IVec2>) -> Cell {
        self.data.cell(cell.into())
    }

    /// The cell that holds a point, if that is on the grid.
    #[doc(alias = "world_to_cell")]
    pub fn cell_at(&self, point: impl IntoPoint<P>) -> Option<IVec2> {
        let local = (point.into_point().to_3d() - self.data.origin).xz() / self.data.cell_size;
        Some(local.floor().as_ivec2()).filter(|&cell| local.is_finite() && self.data.has(cell))
    }

    /// The middle of a cell.
    #[doc(alias = "cell_to_world")]
    pub fn centre(&self, cell: impl Into<IVec2>) -> P {
        P::from_3d(self.data.origin + (centre(cell.into()) * self.data.cell_size).to_3d())
    }

    /// Changes a cell, and mends the search tables around it. Paths stay the cheapest, and agents
    /// plan again.
    ///
    /// Once a cell has changed, long searches may be a few times slower until
    /// [`optimise`](Self::optimise) is called.
    pub fn set_cell(
        &mut self,
        cell: impl Into<IVec2>,
        to: impl Into<Cell>,
    ) -> Result<(), GridError> {
        let cell = cell.into();
        self.data
            .has(cell)
            .then(|| Arc::make_mut(&mut self.data).set(cell, to.into()))
            .ok_or(GridError::Outside(cell))
    }

    /// Brings searches back to full speed after cells have changed. This takes
    /// about as long as making the grid, or no time if none has.
    pub fn optimise(&mut self) {
        if !self.data.has_landmarks() {
            Arc::make_mut(&mut self.data).compute_landmark_distances();
        }
    }

    /// Each cell that a path on this grid passes through, from the first to the last: the moves
    /// of a turn-based game. A wide agent's cell is the one at, or just before, its middle.
    pub fn cells_along(&self, path: &Path<P>) -> impl Iterator<Item = IVec2> {
        let cell = |waypoint: &Waypoint| self.data.position(waypoint.node);
        let legs = path.waypoints.array_windows().flat_map(move |[from, to]| {
            Line::new(centre(cell(from)), centre(cell(to))).map(|step| step.to)
        });
        path.waypoints.first().map(cell).into_iter().chain(legs)
    }
}

fn centre(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

impl<P: Point> Level for Grid<P> {
    type Point = P;
}

impl<P: Point> Parts for Grid<P> {
    fn parts(&self) -> (&impl NavQuery, &QueryOptions) {
        (&*self.data, &DEFAULT_OPTIONS)
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}
