//! Budgets, many goals and many threads, on both kinds of level.

use bt_nav::{
    Cell, Grid, Level, QueryOptions, Search,
    glam::{Vec2, Vec3},
};
use rand::RngExt;

use crate::levels::{grid, paved, rng};

fn rubble(max_cost: u8) -> Grid {
    let mut rng = rng(9);
    let cell = |_, _| {
        Cell::FLOOR.with_cost(u8::from(rng.random_bool(0.75)) * rng.random_range(1..=max_cost))
    };
    Grid::from_fn(40, 40, cell).unwrap()
}

fn in_3d(at: Vec2) -> Vec3 {
    Vec3::new(at.x, 0.0, at.y)
}

fn points<P>(seed: u64, at: fn(Vec2) -> P) -> impl Iterator<Item = P> {
    let mut rng = rng(seed);
    std::iter::repeat_with(move || at(Vec2::from(rng.random::<[f32; 2]>()) * 40.0))
}

#[test]
fn a_search_in_slices_finds_the_same_path() {
    fn check<L: Level>(level: &L, at: fn(Vec2) -> L::Point) {
        let (slice, mut cut_short) = (QueryOptions::new().budget(3), 0);
        let mut search = Search::new(at(Vec2::ZERO), at(Vec2::ZERO));
        for (from, to) in points(1, at).zip(points(2, at)).take(40) {
            search.restart(from, to);
            let first = search.advance(&level.with(&slice));
            assert_eq!(first, level.with(&slice).find_path(from, to));
            let mut slices =
                std::iter::successors(Some(first), |_| Some(search.advance(&level.with(&slice))));
            let last =
                slices.find(|path| {
                    let unfinished = path.as_ref().filter(|path| path.is_cut_short());
                    assert!(unfinished.is_none_or(
                        |path| !path.is_complete() && level.is_reachable(from, path.end())
                    ));
                    cut_short += usize::from(unfinished.is_some());
                    unfinished.is_none()
                });
            assert_eq!(last, Some(level.find_path(from, to)));
        }
        assert!(cut_short > 100);
    }
    check(&rubble(1), |at| at);
    check(&rubble(4), |at| at);
    check(&paved(&rubble(1)), in_3d);
}

#[test]
fn a_search_begins_again_when_the_level_changes() {
    let mut grid = grid(&[".#...#.", ".#.#.#.", "...#..."]);
    let mut search = Search::new([0.5, 0.5], [6.5, 0.5]);
    assert!(search.advance(&grid.with(&QueryOptions::new().budget(3))).unwrap().is_cut_short());
    grid.set_cell([1, 0], Cell::FLOOR).unwrap();
    assert_eq!(search.advance(&grid), grid.find_path([0.5, 0.5], [6.5, 0.5]));
}

#[test]
fn the_nearest_goal_on_a_mesh_is_the_one_with_the_shortest_path() {
    let mesh = paved(&rubble(1));
    for (seed, from) in (0..30).zip(points(99, in_3d)) {
        let goals: Vec<_> = points(seed, in_3d).take(1 + 2 * seed as usize).collect();
        let paths = goals.iter().filter_map(|&goal| mesh.find_path(from, goal));
        let best =
            paths.filter(|path| path.is_complete()).map(|path| path.length()).reduce(f32::min);
        let (nearest, path) = mesh.path_to_nearest(from, goals.clone()).unwrap();
        assert_eq!(path.is_complete().then(|| path.length()), best);
        assert_eq!(Some(path), mesh.find_path(from, goals[nearest]));
    }
}

#[test]
fn a_crowd_of_goals_behind_a_wall_does_not_hide_the_nearest() {
    let grid = Grid::from_fn(40, 40, |x, y| x != 20 || y == 39).unwrap();
    let goals =
        || (0..20).map(|i| Vec2::new(21.5, 0.5 + i as f32 / 2.0)).chain([Vec2::new(1.5, 20.5)]);
    let from = Vec2::new(19.5, 0.5);
    assert_eq!(grid.path_to_nearest(from, goals()).unwrap().0, 20);
    assert_eq!(paved(&grid).path_to_nearest(in_3d(from), goals().map(in_3d)).unwrap().0, 20);
    let tight = QueryOptions::new().budget(1);
    assert!(grid.with(&tight).path_to_nearest(from, goals()).unwrap().1.is_cut_short());
}

#[test]
fn with_no_goal_in_reach_the_path_is_partial_or_there_is_none() {
    let grid = grid(&["..###.."]);
    let (nearest, path) =
        grid.path_to_nearest([0.5, 0.5], [[f32::NAN; 2], [6.5, 0.5], [5.5, 0.5]]).unwrap();
    assert_eq!((nearest, path.is_complete(), path.end()), (2, false, Vec2::new(1.75, 0.5)));
    assert_eq!(grid.path_to_nearest([0.5, 0.5], [[f32::NAN; 2]]), None);
}

#[test]
fn a_budget_keeps_random_points_near_the_centre() {
    let (grid, mut rng) = (Grid::from_fn(99, 99, |_, _| true).unwrap(), rng(1));
    let (tight, centre) = (QueryOptions::new().budget(25), Vec2::splat(50.5));
    for _ in 0..50 {
        assert!(
            grid.with(&tight).random_point(centre, 99.0, &mut rng).unwrap().distance(centre) < 6.0
        );
    }
}

#[test]
fn threads_that_share_a_level_find_the_same_paths() {
    fn check<L: Level>(level: &L, at: fn(Vec2) -> L::Point) {
        let all = || -> Vec<_> {
            points(1, at).zip(points(2, at)).take(100).map(|(a, b)| level.find_path(a, b)).collect()
        };
        let expected = all();
        std::thread::scope(|scope| {
            (0..4).for_each(|_| drop(scope.spawn(|| assert_eq!(all(), expected))))
        });
    }
    check(&rubble(1), |at| at);
    check(&paved(&rubble(1)), in_3d);
}
