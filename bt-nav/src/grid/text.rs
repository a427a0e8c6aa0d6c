//! Grids from text.

use super::{Cell, Grid, GridError, check_size};
use crate::import::text::lines;

impl Grid {
    /// A grid with a row for each line, the first at `y = 0`. Blank lines, and spaces around a
    /// line, are skipped.
    ///
    /// | Character | Cell |
    /// |---|---|
    /// | `.` | [`Cell::FLOOR`] |
    /// | `#` | [`Cell::WALL`] |
    /// | `~` | [`Cell::PIT`] |
    /// | `*` | An opaque floor: smoke or tall grass |
    /// | `1` to `9` | A floor of that cost |
    pub fn from_ascii(art: &str) -> Result<Self, GridError> {
        Self::from_ascii_with(art, |symbol| match symbol {
            '.' => Some(Cell::FLOOR),
            '#' => Some(Cell::WALL),
            '~' => Some(Cell::PIT),
            '*' => Some(Cell::FLOOR.with_opacity(true)),
            '1'..='9' => Some(Cell::FLOOR.with_cost(symbol as u8 - b'0')),
            _ => None,
        })
    }

    /// As [`from_ascii`](Self::from_ascii), with a legend of your own. If that gives a cell for a
    /// space, then spaces are cells wherever they stand.
    pub fn from_ascii_with(
        art: &str,
        legend: impl Fn(char) -> Option<Cell>,
    ) -> Result<Self, GridError> {
        let rows = rows(art.trim_start_matches('\u{feff}'), &legend);
        let width = rows.first().map_or(0, |(_, row)| row.chars().count());
        read(&rows, width, &legend)
    }
}

/// The lines that hold anything, with their numbers.
pub(super) fn rows<'a>(
    text: &'a str,
    legend: &impl Fn(char) -> Option<Cell>,
) -> Vec<(usize, &'a str)> {
    let is_padding = |symbol: char| symbol.is_whitespace() && legend(symbol).is_none();
    let rows = lines(text).map(|(number, line)| (number, line.trim_matches(is_padding)));
    rows.filter(|(_, row)| !row.is_empty()).collect()
}

pub(super) fn read(
    rows: &[(usize, &str)],
    width: usize,
    legend: &impl Fn(char) -> Option<Cell>,
) -> Result<Grid, GridError> {
    let size = [width, rows.len()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    check_size(size[0], size[1])?;
    let mut cells = Vec::new();
    for &(line, row) in rows {
        let fault = |problem| GridError::Line { line, problem };
        let found = row.chars().count();
        if found != width {
            return Err(fault(format!("the row has {found} cells, but the grid is {width} wide")));
        }
        for (column, symbol) in (1..).zip(row.chars()) {
            let unknown =
                || fault(format!("cell {column} is {symbol:?}, which stands for nothing"));
            cells.push(legend(symbol).ok_or_else(unknown)?);
        }
    }
    Grid::from_fn(size[0], size[1], |x, y| cells[y as usize * width + x as usize])
}
