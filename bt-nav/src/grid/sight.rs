//! Sight runs from the middle of one cell to the middle of another. An opaque cell between them
//! blocks it, and so do two whose corners it brushes on opposite sides: it needs some width.

use glam::{IVec2, Vec2};

use super::{Grid, centre, data::GridData, line::Line};
use crate::Point;

impl<P: Point> Grid<P> {
    /// Whether two cells of the grid see each other. Their own opacity does not matter, and no
    /// sight passes through a diagonal wall.
    pub fn line_of_sight(&self, from: impl Into<IVec2>, to: impl Into<IVec2>) -> bool {
        self.data.sees(from.into(), to.into())
    }

    /// The cells seen from a cell, by rows, whose middles are at most `radius` cells from its own.
    ///
    /// A clear cell is among them just when there is a [line of sight](Self::line_of_sight), so
    /// whoever is seen can see back. An opaque one is when any part of it is in view.
    ///
    /// ```
    /// let grid = bt_nav::Grid::from_ascii(".~.#.")?;
    /// let columns: Vec<_> = grid.visible_cells([0, 0], 9.0).iter().map(|cell| cell.x).collect();
    /// assert_eq!(columns, [0, 1, 2, 3]); // over the water, as far as the wall
    /// # Ok::<(), bt_nav::GridError>(())
    /// ```
    #[doc(alias = "fov", alias = "field_of_view", alias = "shadowcasting")]
    pub fn visible_cells(&self, from: impl Into<IVec2>, radius: f32) -> Vec<IVec2> {
        let (data, from, mut seen) = (&self.data, from.into(), Vec::new());
        if !(data.has(from) && radius >= 0.0) {
            return seen;
        }
        seen.push(from);
        for forward in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            for aside in [forward.perp(), -forward.perp()] {
                data.light_octant(from, [forward, aside], radius, &mut seen);
            }
        }
        seen.sort_unstable_by_key(|cell| (cell.y, cell.x));
        seen.dedup();
        seen
    }
}

impl GridData {
    fn sees(&self, from: IVec2, to: IVec2) -> bool {
        self.has(from) && self.has(to) && self.sees_between(centre(from), centre(to))
    }

    /// For points in the units in which a cell is a unit square.
    pub fn sees_between(&self, from: Vec2, to: Vec2) -> bool {
        let (line, to, mut brushed) = (Line::new(from, to), to.floor().as_ivec2(), [false; 2]);
        line.into_iter().all(|step| {
            for (brushed, side) in brushed.iter_mut().zip(step.sides().into_iter().flatten()) {
                *brushed |= self.cell(side).is_opaque();
            }
            brushed != [true; 2] && (step.to == to || !self.cell(step.to).is_opaque())
        })
    }

    /// Casts shadows outwards, row by row, keeping the ranges of slopes that are still lit. Equal
    /// fractions divide to equal numbers, so the slopes compare exactly.
    fn light_octant(
        &self,
        from: IVec2,
        [forward, aside]: [IVec2; 2],
        radius: f32,
        seen: &mut Vec<IVec2>,
    ) {
        let mut beams = vec![(1, 0.0, 1.0)];
        while let Some((row, mut low, high)) = beams.pop() {
            let depth = f64::from(row);
            if depth > f64::from(radius) {
                continue;
            }
            let first = (low * (depth - 0.5) - 0.5).max(0.0) as i32;
            for column in first..=row.min((high * (depth + 0.5) + 0.5) as i32) {
                let (cell, across) = (from + forward * row + aside * column, f64::from(column));
                let (near, far) = ((across - 0.5) / (depth + 0.5), (across + 0.5) / (depth - 0.5));
                let is_opaque = self.cell(cell).is_opaque();
                let is_lit = match is_opaque {
                    true => near < high && far > low && low < high,
                    // A diagonal is brushed by the cells of two octants.
                    false if column == row => high == 1.0 && self.sees(from, cell),
                    false => (low..=high).contains(&(across / depth)) && low < high,
                };
                if is_lit && self.has(cell) && (cell - from).as_vec2().length() <= radius {
                    seen.push(cell);
                }
                if is_opaque && is_lit {
                    beams.extend((low < near).then_some((row + 1, low, near)));
                    low = far;
                }
            }
            beams.extend((low < high).then_some((row + 1, low, high)));
        }
    }
}
