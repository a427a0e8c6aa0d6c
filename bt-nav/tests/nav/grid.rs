use bt_nav::{
    Agent, Cell, Grid, GridError, Level, MoveState, Moves, QueryOptions,
    glam::{IVec2, Vec2, Vec3},
};
use rand::RngExt;

use crate::levels::{grid, rng};

#[test]
fn an_any_angle_path_over_open_ground_is_one_straight_line() {
    let (grid, options) =
        (Grid::from_fn(30, 30, |_, _| true).unwrap(), QueryOptions::new().any_angle(true));
    let path = grid.with(&options).find_path([1.2, 3.4], [27.0, 11.0]).unwrap();
    assert_eq!(path.corners().collect::<Vec<_>>(), [Vec2::new(1.2, 3.4), Vec2::new(27.0, 11.0)]);
}

#[test]
fn a_path_does_not_squeeze_between_diagonal_walls() {
    let path = grid(&["..#", ".#.", "#.."]).find_path([0.5, 0.5], [2.5, 2.5]).unwrap();
    assert!(!path.is_complete());
}

#[test]
fn paths_on_random_grids_never_enter_a_blocked_cell() {
    let mut rng = rng(4);
    let mut complete = 0;
    for round in 0..600 {
        let grid = Grid::from_fn(20, 14, |_, _| rng.random_bool(0.75)).unwrap();
        // Quarters of a cell, so that many points lie on edges and corners.
        let mut point =
            || Vec2::new(rng.random_range(0..80) as f32, rng.random_range(0..56) as f32) / 4.0;
        let options = QueryOptions::new().any_angle(round % 2 == 0);
        let Some(path) = grid.with(&options).find_path(point(), point()) else {
            continue;
        };
        complete += usize::from(path.is_complete());
        for leg in path.corners().collect::<Vec<_>>().windows(2) {
            for at in (1..200).map(|i| leg[0] + (leg[1] - leg[0]) * i as f32 / 200.0) {
                assert!(grid.cell(at.floor().as_ivec2()).is_walkable(), "{at} on {path:?}");
            }
        }
    }
    assert!(complete > 400);
}

#[test]
fn the_nearest_point_is_in_the_nearest_walkable_cell() {
    let grid = grid(&["#####", "####.", ".####"]);
    assert_eq!(grid.nearest_point([4.9, 1.1], 0.0), Some(Vec2::new(4.9, 1.1)));
    assert_eq!(grid.nearest_point([3.0, 1.5], 2.0), Some(Vec2::new(4.25, 1.5)));
    assert_eq!(grid.nearest_point([-90.0, 2.5], 99.0), Some(Vec2::new(0.25, 2.5)));
    assert_eq!(grid.nearest_point([3.0, 1.5], 1.0), None);
}

#[test]
fn random_points_stay_on_their_side_of_a_wall() {
    let (grid, mut rng) = (grid(&["..#.."; 9]), rng(5));
    for _ in 0..200 {
        let point = grid.random_point([1.5, 4.5], 3.0, &mut rng).unwrap();
        assert!(point.x < 2.0 && point.distance(Vec2::new(1.5, 4.5)) <= 3.0);
    }
}

#[test]
fn a_grid_with_no_ground_answers_none() {
    let grid = grid(&["##", "##"]);
    assert_eq!(grid.nearest_point([1.0, 1.0], f32::INFINITY), None);
    assert_eq!(grid.find_path([0.5, 0.5], [1.5, 1.5]), None);
}

#[test]
fn an_empty_or_huge_grid_is_refused() {
    for (width, height) in [(0, 5), (u32::MAX, u32::MAX), (20_000, 1), (5000, 5000)] {
        let error = Grid::from_fn(width, height, |_, _| true).unwrap_err();
        assert!(error.to_string().ends_with(&format!("{width} by {height}")));
    }
}

#[test]
fn the_corner_rule_decides_which_diagonals_are_taken() {
    let length = |rows: &[&str], moves| {
        let path = grid(rows).with_moves(moves).find_path([0.5, 0.5], [1.5, 1.5]).unwrap();
        path.is_complete().then(|| path.length())
    };
    let (diagonal, round) = (Some(2f32.sqrt()), Some(2.0));
    let rules = [
        (Moves::Four, [round, round, None]),
        (Moves::default(), [diagonal, round, None]),
        (Moves::EightPastCorners, [diagonal, diagonal, None]),
        (Moves::EightBetweenCorners, [diagonal; 3]),
    ];
    for (moves, expected) in rules {
        let maps = [["..", ".."], [".#", ".."], [".#", "#."]];
        assert_eq!(maps.map(|rows| length(&rows, moves)), expected, "{moves:?}");
    }
}

#[test]
fn a_diagonal_between_walls_is_led_through_the_corner() {
    let grid = grid(&[".#", "#."]).with_moves(Moves::EightBetweenCorners);
    let path = grid.find_path([0.9, 0.1], [1.9, 1.1]).unwrap();
    assert!(path.is_complete() && path.corners().any(|corner| corner == Vec2::ONE));
}

#[test]
fn a_wide_agent_takes_only_gaps_that_it_fits() {
    for (gap, width) in (1..5).flat_map(|gap| (1..5).map(move |width| (gap, width))) {
        let grid = Grid::from_fn(15, 12, |x, y| x != 7 || (5..5 + gap).contains(&y)).unwrap();
        let grid = grid.with_agent_width(width).unwrap();
        let path = grid.find_path([3.0, 3.0], [12.0, 3.0]).unwrap();
        assert_eq!(path.is_complete(), width <= gap, "{width} through {gap}");
        let half = width as f32 / 2.0 - 0.01;
        for corner in path.corners().skip(1).filter(|corner| (corner.x - 7.5).abs() < half) {
            assert!(corner.y - half > 5.0 && corner.y + half < (5 + gap) as f32, "{path:?}");
        }
    }
    assert_eq!(grid(&["."]).with_agent_width(0).unwrap_err(), GridError::AgentWidth(0));
}

#[test]
fn straightening_does_not_cut_across_dearer_ground() {
    let (grid, options) = (grid(&[".999.", ".999.", "....."]), QueryOptions::new().any_angle(true));
    let path = grid.with(&options).find_path([0.5, 0.5], [4.5, 0.5]).unwrap();
    assert!(grid.cells_along(&path).all(|cell| grid.cell(cell).cost() == 1), "{path:?}");
}

#[test]
fn a_placed_grid_serves_a_3d_game_far_from_the_origin() {
    let (near, origin) = (grid(&["..#..", "..#..", "....."]), Vec3::new(1e4, 7.0, -1e4));
    let far = near.clone().placed(origin, 2.0).unwrap();
    let path = far.find_path(far.centre([0, 0]), far.centre([4, 0])).unwrap();
    let expected = near.find_path([0.5, 0.5], [4.5, 0.5]).unwrap();
    let placed = expected.corners().map(|at| origin + 2.0 * Vec3::new(at.x, 0.0, at.y));
    assert!(path.corners().eq(placed));
    assert_eq!(path.cost(), 2.0 * expected.cost());
    assert_eq!(far.cell_at(origin + 3.0), Some(IVec2::ONE));
    assert_eq!(far.cell_at(origin - 0.5).or(far.cell_at(Vec3::NAN)), None);
    for size in [0.0, -1.0, f32::NAN, 1e9, 0.01] {
        assert!(near.clone().placed(origin, size).is_err(), "{size}");
    }
}

#[test]
fn an_agent_goes_round_a_cell_that_is_blocked_in_its_way() {
    let mut grid = grid(&["......."; 3]);
    let mut agent = Agent::new([0.5, 1.5]).with_speed(1.0);
    agent.move_to([6.5, 1.5], 0.0);
    agent.step(&grid, 1.0);
    grid.set_cell([3, 1], Cell::WALL).unwrap();
    while agent.state().is_moving() {
        agent.step(&grid, 0.1);
        assert_ne!(grid.cell_at(agent.position()), Some(IVec2::new(3, 1)));
    }
    assert_eq!(agent.state(), MoveState::Arrived);
    assert_eq!(grid.set_cell([7, 0], true), Err(GridError::Outside(IVec2::new(7, 0))));
}

#[test]
fn a_ray_stops_at_the_first_blocked_cell_or_the_edge() {
    let grid = grid(&["...", ".#~", "..."]);
    let ray = |from, to| grid.raycast(from, to).map(|ray| (ray.end.to_array(), ray.normal));
    assert_eq!(ray([0.5, 0.5], [2.9, 0.1]), Some(([2.9, 0.1], None)));
    assert_eq!(ray([2.5, 0.5], [2.5, 2.5]), Some(([2.5, 1.0], Some(Vec2::NEG_Y))));
    assert_eq!(ray([0.5, 0.5], [-1e5, 0.5]), Some(([0.0, 0.5], Some(Vec2::X))));
    assert_eq!(ray([0.5, 1.5], [1.5, 0.5]).unwrap().0, [1.0, 1.0]);
    assert_eq!(ray([0.5, 0.5], [f32::NAN, 0.5]), None);
}

#[test]
fn a_distance_map_to_a_wall_leads_to_its_walkable_neighbours() {
    let grid: Grid = Grid::from_ascii(".....\n....#\n.....").unwrap();
    let map = grid.distance_map([[4, 1], [i32::MAX, i32::MIN]]);
    let distances = [[0, 1], [3, 1], [4, 0], [4, 1]].map(|cell| map.distance(cell));
    assert_eq!(distances, [Some(3.0), Some(0.0), Some(0.0), None]);
}
