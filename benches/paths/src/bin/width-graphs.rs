//! Times queries on hexagonal grids and on road networks with one-way edges, at three sizes.

use std::hint::black_box;

use bt::{Rng, rand::RngExt};
use bt_benches::width::time;
use bt_nav::{Cell, GraphEdge, HexGrid, Level, WaypointGraph, glam::Vec2};

const SIDES: [u16; 3] = [32, 100, 320];

fn time_queries(name: &str, side: u16, level: &impl Level<Point = Vec2>, points: &[Vec2]) {
    let (side, mut rng) = (usize::from(side), Rng::new(1));
    let mut pairs = points.array_windows().cycle().copied();
    let mut next_pair = || -> [Vec2; 2] { pairs.next().expect("it is endless") };
    time(&format!("{name}-64-paths"), side, || {
        (0..64)
            .map(|_| next_pair())
            .for_each(|[from, to]| drop(black_box(level.find_path(from, to))));
    });
    time(&format!("{name}-is-reachable"), side, || {
        let [from, to] = next_pair();
        black_box(level.is_reachable(from, to));
    });
    time(&format!("{name}-random-point"), side, || {
        _ = black_box(level.random_point(next_pair()[0], 4.0, &mut rng))
    });
}

fn main() {
    for side in SIDES {
        let (count, mut rng) = (usize::from(side), Rng::new(0));
        let cells =
            (0..count * count).map(|index| [index % count, index / count].map(|it| it as i32));
        let mut grid: HexGrid =
            HexGrid::new([0.0, 0.0], [side; 2], 1.0).expect("the size is valid");
        for cell in cells.clone().filter(|_| rng.random_bool(0.2)) {
            grid.set_cell(cell, Cell::WALL).expect("it is inside");
        }
        let points: Vec<Vec2> =
            (0..65).map(|_| Vec2::from_array(rng.random()) * f32::from(side - 1) * 0.85).collect();
        time_queries("hex", side, &grid, &points);
        let mut values = [Cell::WALL, Cell::FLOOR].into_iter().cycle();
        time("hex-change-and-query", count, || {
            grid.set_cell([1, 1], values.next().expect("it is endless")).expect("it is inside");
            black_box(grid.is_reachable(points[0], points[1]));
        });

        let ends =
            (0..count * count).flat_map(|index| [[index, index + 1], [index, index + count]]);
        let ends =
            ends.filter(|&[from, to]| to < count * count && (to % count != 0 || to != from + 1));
        let edges = ends.map(|[from, to]| match rng.random_range(0..8) {
            0 => GraphEdge::new(from, to).one_way(),
            1 => GraphEdge::new(to, from).one_way(),
            _ => GraphEdge::new(from, to),
        });
        let roads = WaypointGraph::new(cells.map(|cell| cell.map(|it| it as f32)), edges);
        time_queries("roads", side, &roads.expect("the edges are valid"), &points);
    }
}
