use bt_nav::{Cell, Grid, glam::IVec2};
use rand::RngExt;

use crate::levels::{grid, rng};

#[test]
fn sight_is_symmetric_and_the_visible_cells_are_those_in_line_of_sight() {
    let (mut rng, mut seen) = (rng(8), 0);
    for round in 0..60 {
        let opaque = f64::from(round % 6) * 0.07;
        let grid = Grid::from_fn(17, 13, |_, _| Cell::FLOOR.with_opacity(rng.random_bool(opaque)))
            .unwrap();
        for _ in 0..8 {
            let from = IVec2::new(rng.random_range(0..17), rng.random_range(0..13));
            let visible = grid.visible_cells(from, 11.0);
            for to in (0..17 * 13).map(|i| IVec2::new(i % 17, i / 17)) {
                let sees = grid.line_of_sight(from, to);
                assert_eq!(sees, grid.line_of_sight(to, from));
                let expected = sees && from.distance_squared(to) <= 121;
                if expected || !grid.cell(to).is_opaque() {
                    assert_eq!(visible.contains(&to), expected, "{round}: {from} to {to}");
                }
            }
            seen += visible.len();
        }
    }
    assert!(seen > 20_000);
}

#[test]
fn opacity_is_apart_from_walkability() {
    assert!(grid(&[".~."]).line_of_sight([0, 0], [2, 0]));
    assert!(!grid(&[".*."]).line_of_sight([0, 0], [2, 0]));
}

#[test]
fn no_sight_passes_through_a_diagonal_wall() {
    let grid = Grid::from_fn(9, 9, |x, y| x + y != 8).unwrap();
    for from in [[0, 0], [3, 4], [1, 5]] {
        assert!(grid.visible_cells(from, f32::INFINITY).iter().all(|at| at.x + at.y <= 8));
    }
}

#[test]
fn a_rooms_walls_are_seen_whole() {
    let room = Grid::from_fn(20, 5, |x, y| (1..19).contains(&x) && (1..4).contains(&y)).unwrap();
    assert_eq!(room.visible_cells([1, 1], 99.0).len(), 20 * 5 - 4);
}

#[test]
fn nothing_is_seen_from_outside_or_within_no_radius() {
    let grid = grid(&["..."]);
    assert!(
        grid.visible_cells([i32::MIN, 0], 5.0).is_empty()
            && grid.visible_cells([0, 0], f32::NAN).is_empty()
    );
    assert!(!grid.line_of_sight([0, 0], [i32::MAX, 0]));
}
