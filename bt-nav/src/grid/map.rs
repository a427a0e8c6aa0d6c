//! The maps of the Moving AI benchmarks.

use super::{
    Cell, Grid, GridError, check_size,
    text::{read, rows},
};
use crate::import::text::quoted;

const NO_HEADER: &str =
    "a Moving AI map begins with the lines `type octile`, `height N`, `width N` and `map`";

impl Grid {
    /// Reads the contents of a Moving AI `.map` file. Needs the `map` feature.
    ///
    /// `.`, `G` and `S` are floor; `@`, `O` and `T` are walls; `W` is a pit.
    ///
    /// ```
    /// let grid = bt_nav::Grid::from_map("type octile\nheight 2\nwidth 3\nmap\n.@.\n...")?;
    /// assert_eq!(grid.cell([1, 0]), bt_nav::Cell::WALL);
    /// # Ok::<(), bt_nav::GridError>(())
    /// ```
    pub fn from_map(contents: impl AsRef<[u8]>) -> Result<Self, GridError> {
        let legend = |symbol| match symbol {
            '.' | 'G' | 'S' => Some(Cell::FLOOR),
            '@' | 'O' | 'T' => Some(Cell::WALL),
            'W' => Some(Cell::PIT),
            _ => None,
        };
        let (text, ..) = encoding_rs::UTF_8.decode(contents.as_ref());
        let lines = rows(&text, &legend);
        let (mut width, mut height) = (None, None);
        for (i, &(line, statement)) in lines.iter().enumerate() {
            let fault = |problem: String| GridError::Line { line, problem };
            let number = |word: &str| {
                let problem = || format!("{} is not a number of cells", quoted(word));
                word.parse::<u32>().map_err(|_| fault(problem()))
            };
            let statement = statement.to_ascii_lowercase();
            match (&statement.split_whitespace().collect::<Vec<_>>()[..], width.zip(height)) {
                (["type", _], _) => {}
                (["width", word], _) => width = Some(number(word)?),
                (["height", word], _) => height = Some(number(word)?),
                (["map"], Some((width, height))) => {
                    check_size(width, height)?;
                    let rows = &lines[i + 1..];
                    if rows.len() != height as usize {
                        let found = rows.len();
                        return Err(fault(format!(
                            "{found} rows follow, but the height is {height}"
                        )));
                    }
                    return read(rows, width as usize, &legend);
                }
                _ => return Err(fault(NO_HEADER.into())),
            }
        }
        Err(GridError::Line {
            line: lines.last().map_or(1, |last| last.0),
            problem: NO_HEADER.into(),
        })
    }
}
