use bt_nav::{Cell, Grid};

fn cells(grid: &Grid) -> Vec<Vec<Cell>> {
    let size = grid.size().as_ivec2();
    (0..size.y).map(|y| (0..size.x).map(|x| grid.cell([x, y])).collect()).collect()
}

#[test]
fn ascii_art_may_be_indented() {
    let grid = Grid::from_ascii("\n    .#~\r\n\t*7.  \n").unwrap();
    let (smoke, mud) = (Cell::FLOOR.with_opacity(true), Cell::FLOOR.with_cost(7));
    assert_eq!(cells(&grid), [[Cell::FLOOR, Cell::WALL, Cell::PIT], [smoke, mud, Cell::FLOOR]]);
}

#[test]
fn a_legend_may_give_spaces_a_meaning() {
    let grid = Grid::from_ascii_with(" █\n  ", |symbol| Some((symbol == ' ').into())).unwrap();
    assert_eq!(cells(&grid), [[Cell::FLOOR, Cell::WALL], [Cell::FLOOR; 2]]);
}

#[test]
fn a_fault_in_ascii_art_names_its_line() {
    let message = |art| Grid::from_ascii(art).unwrap_err().to_string();
    assert_eq!(message("..\n\n."), "line 3: the row has 1 cells, but the grid is 2 wide");
    assert_eq!(message("..\n.x"), "line 2: cell 2 is 'x', which stands for nothing");
    assert!(message(" ").ends_with("0 by 0"));
}

#[cfg(feature = "map")]
mod map {
    use super::*;

    const CLEAN: &str = "type octile\nheight 2\nwidth 3\nmap\n.@W\nGTS\n";

    #[test]
    fn every_spelling_of_a_map_gives_the_same_cells() {
        let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let spellings: [Vec<u8>; 6] = [
            CLEAN.trim_end().into(),
            CLEAN.replace('\n', " \r\n\r\n").into(),
            CLEAN.replace('\n', "\r").into(),
            format!("\u{feff}{CLEAN}").into(),
            utf16,
            CLEAN.replace("height 2\nwidth 3", "Width\t3\nHeight  2").into(),
        ];
        let expected =
            [[Cell::FLOOR, Cell::WALL, Cell::PIT], [Cell::FLOOR, Cell::WALL, Cell::FLOOR]];
        for spelling in spellings {
            assert_eq!(cells(&Grid::from_map(spelling).unwrap()), expected);
        }
    }

    #[test]
    fn a_fault_in_a_map_names_its_cause() {
        let faults = [
            ("height 2", "height 3", "line 4: 2 rows follow, but the height is 3"),
            ("height 2", "height two", "line 2: \"two\" is not a number"),
            ("height 2", "height 4000000000", "a grid has 1 to"),
            ("width 3\n", "", "line 3: a Moving AI map begins"),
            ("GTS", "GT", "line 6: the row has 2 cells"),
            ("GTS", "G?S", "line 6: cell 2 is '?'"),
            (CLEAN, "", "line 1: a Moving AI map begins"),
        ];
        for (right, wrong, cause) in faults {
            let message = Grid::from_map(CLEAN.replace(right, wrong)).unwrap_err().to_string();
            assert!(message.starts_with(cause), "{message}");
        }
    }
}
