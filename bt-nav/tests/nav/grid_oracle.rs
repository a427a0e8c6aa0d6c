//! Random grids against plain Dijkstra over a plain table of costs.

use std::collections::HashMap;

use bt_nav::{Cell, Grid, Level, Moves, QueryOptions, glam::IVec2};
use rand::{Rng, RngExt};

use crate::levels::rng;

const UNIT: f64 = 1e9;

struct Model {
    size: IVec2,
    costs: Vec<u8>,
    moves: Moves,
    width: i32,
}

impl Model {
    fn cost(&self, at: IVec2) -> u8 {
        let is_inside = at.min_element() >= 0 && at.cmplt(self.size).all();
        if is_inside { self.costs[(at.y * self.size.x + at.x) as usize] } else { 0 }
    }

    fn fits(&self, at: IVec2) -> bool {
        let part = |i| at - (self.width - 1) / 2 + IVec2::new(i % self.width, i / self.width);
        (0..self.width.pow(2)).all(|i| self.cost(part(i)) > 0)
    }

    fn step(&self, from: IVec2, to: IVec2) -> Option<u64> {
        let sides =
            [from.with_x(to.x), from.with_y(to.y)].iter().filter(|&&c| self.fits(c)).count();
        let is_allowed = match ((to - from).length_squared(), self.moves) {
            (1, _) | (2, Moves::EightBetweenCorners) => true,
            (2, Moves::EightPastCorners) => sides >= 1,
            (2, Moves::Eight) => sides == 2,
            _ => false,
        };
        let cost = (f64::from(self.cost(from)) + f64::from(self.cost(to))) / 2.0;
        (is_allowed && self.fits(to))
            .then(|| ((to - from).as_dvec2().length() * cost * UNIT) as u64)
    }

    fn distances(&self, start: IVec2) -> HashMap<IVec2, f32> {
        let steps = |&from: &IVec2| {
            let around = (0..9).map(move |i| from + IVec2::new(i % 3, i / 3) - 1);
            around.filter_map(move |to| Some((to, self.step(from, to)?)))
        };
        let all = pathfinding::prelude::dijkstra_all(&start, steps).into_iter();
        all.map(|(at, (_, cost))| (at, (cost as f64 / UNIT) as f32)).chain([(start, 0.0)]).collect()
    }

    fn any_cell(&self, rng: &mut impl Rng) -> IVec2 {
        IVec2::new(rng.random_range(0..self.size.x), rng.random_range(0..self.size.y))
    }
}

/// Checks every kind of query from one cell, and returns how many paths were complete.
fn compare(model: &Model, grid: &Grid, rng: &mut impl Rng) -> usize {
    let cells: Vec<_> = (0..40).map(|_| model.any_cell(rng)).filter(|&at| model.fits(at)).collect();
    let Some((&start, goals)) = cells.split_first() else {
        return 0;
    };
    let point = |cell: IVec2| grid.centre(cell) + if model.width % 2 == 0 { 0.5 } else { 0.0 };
    let (expected, map) = (model.distances(start), grid.distance_map([start]));
    let is_close = |a: f32, b: f32| (a - b).abs() <= 1e-5 * b;
    let smooth = QueryOptions::new().any_angle(true);
    for &goal in goals {
        let path = grid.find_path(point(start), point(goal)).unwrap();
        let best = expected.get(&goal).copied();
        let is_reachable = grid.is_reachable(point(start), point(goal));
        assert_eq!(
            [path.is_complete(), is_reachable, map.distance(goal).is_some()],
            [best.is_some(); 3]
        );
        let Some(best) = best else {
            continue;
        };
        let cost = |cells: &[IVec2]| {
            let steps = cells.array_windows().map(|&[from, to]| model.step(from, to).unwrap());
            (steps.sum::<u64>() as f64 / UNIT) as f32
        };
        let walked: Vec<_> = grid.cells_along(&path).collect();
        let followed: Vec<_> = std::iter::successors(Some(goal), |&at| map.next(at)).collect();
        assert_eq!(
            [walked[0], walked[walked.len() - 1], followed[followed.len() - 1]],
            [start, goal, start]
        );
        for found in [path.cost(), cost(&walked), map.distance(goal).unwrap(), cost(&followed)] {
            assert!(is_close(found, best), "{start} to {goal}: {found} for {best}");
        }
        let straightened = grid.with(&smooth).find_path(point(start), point(goal)).unwrap();
        assert!(straightened.length() <= path.length() + 1e-3);
    }
    let reachable: Vec<_> = goals.iter().filter_map(|goal| expected.get(goal).copied()).collect();
    if let Some(least) = reachable.iter().copied().reduce(f32::min) {
        let (nearest, path) =
            grid.path_to_nearest(point(start), goals.iter().map(|&at| point(at))).unwrap();
        assert!(is_close(path.cost(), least) && is_close(expected[&goals[nearest]], least));
    }
    reachable.len()
}

fn check(seeds: u64, moves: Moves, width: i32, max_cost: u8, edits: usize) {
    let mut complete = 0;
    for seed in 0..seeds {
        let mut rng = rng(seed);
        let size = IVec2::new(rng.random_range(1..40), rng.random_range(1..40));
        let blocked = rng.random_range(0.0..0.45) / f64::from(width * width);
        let cost = |rng: &mut dyn Rng| {
            u8::from(!rng.random_bool(blocked)) * rng.random_range(1..=max_cost)
        };
        let costs = (0..size.x * size.y).map(|_| cost(&mut rng)).collect();
        let mut model = Model { size, costs, moves, width };
        let cell = |x, y| Cell::FLOOR.with_cost(model.cost(IVec2::new(x as i32, y as i32)));
        let grid = Grid::from_fn(size.x as u32, size.y as u32, cell).unwrap();
        let mut grid = grid.with_moves(moves).with_agent_width(width as u32).unwrap();
        complete += compare(&model, &grid, &mut rng);
        for round in 0..edits {
            for _ in 0..rng.random_range(1..40) {
                let (at, cost) = (model.any_cell(&mut rng), cost(&mut rng));
                // Landmarks outlive a round in which cells only get worse.
                if round == 0 && cost != 0 && (model.cost(at) == 0 || cost < model.cost(at)) {
                    continue;
                }
                model.costs[(at.y * size.x + at.x) as usize] = cost;
                grid.set_cell(at, Cell::FLOOR.with_cost(cost)).unwrap();
            }
            if round % 3 == 2 {
                grid.optimise();
            }
            complete += compare(&model, &grid, &mut rng);
        }
    }
    assert!(complete as u64 > 10 * seeds, "{complete}");
}

#[test]
fn paths_are_the_shortest() {
    check(400, Moves::Eight, 1, 1, 0);
}

#[test]
fn paths_are_the_shortest_after_edits() {
    check(50, Moves::Eight, 1, 1, 7);
}

#[test]
fn paths_are_the_cheapest_with_costs_and_edits() {
    check(30, Moves::Eight, 1, 255, 2);
    check(30, Moves::Eight, 1, 2, 2);
}

#[test]
fn paths_are_the_cheapest_with_every_corner_rule() {
    for moves in [Moves::Four, Moves::EightPastCorners, Moves::EightBetweenCorners] {
        check(15, moves, 1, 1, 3);
        check(10, moves, 1, 5, 2);
    }
}

#[test]
fn paths_are_the_shortest_for_wide_agents() {
    (2..5).for_each(|width| check(10, Moves::Eight, width, 1, 3));
}
