//! Times paths on Moving AI maps, making their tables, and changing a cell.

use std::{error::Error, fs, hint::black_box};

use bt_benches::report::{HEADER, row};
use bt_nav::{Grid, Level, glam::IVec2};
use bt_path_benches::{cases, queries, time};
use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};

const SAMPLES: usize = 400;
const TARGET: f64 = 2.0;
const MEAN_TARGET: f64 = 20.0;

type Pair = ([i32; 2], [i32; 2]);

fn main() -> Result<(), Box<dyn Error>> {
    println!("{HEADER}");
    let mut speedups = Vec::new();
    for (name, file) in cases("grid", "map") {
        let grid = Grid::from_map(fs::read(&file)?)?;
        let scenarios =
            queries::scenarios(&fs::read(file.with_extension("map.scen"))?, grid.size().into())?;
        let sample = scenarios.iter().step_by(scenarios.len().div_ceil(SAMPLES));
        for query in sample.clone() {
            let (found, optimal) = (length(&grid, (query.from, query.to)), query.length);
            assert!(optimal.is_none_or(|optimal| (found - optimal).abs() < 0.011), "{name}");
        }
        let pairs: Vec<_> = sample.map(|query| (query.from, query.to)).collect();
        speedups.push(query(&name, &grid, &pairs));
        prepare(&name, &grid, &pairs);
        edit(&name, &grid);
    }
    let mean = (speedups.iter().map(|s| s.ln()).sum::<f64>() / speedups.len() as f64).exp();
    println!("# geometric mean of the speedups: {mean:.1}; the target is {MEAN_TARGET}");
    Ok(())
}

fn length(grid: &Grid, (from, to): Pair) -> f32 {
    let path = grid.find_path(grid.centre(from), grid.centre(to));
    black_box(path.filter(|path| path.is_complete()).map_or(f32::NAN, |path| path.length()))
}

/// Returns the speedup.
fn query(name: &str, grid: &Grid, pairs: &[Pair]) -> f64 {
    let size = grid.size().as_ivec2();
    let mut peer = PathingGrid::new(size.x as usize, size.y as usize, false);
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
        peer.grid.set(x, y, !grid.cell([x, y]).is_walkable());
    }
    peer.improved_pruning = false;
    peer.initialize();
    peer.generate_components();
    let theirs = |&([x, y], [to_x, to_y]): &Pair| {
        let path = peer.get_waypoints_single_goal(Point::new(x, y), Point::new(to_x, to_y), false);
        assert!(black_box(path).is_some());
    };

    // With a cell blocked and opened again, and no call of `optimise`.
    let mut changed = grid.clone();
    [false, true].into_iter().for_each(|open| changed.set_cell(pairs[0].0, open).unwrap());
    let ours = |grid| pairs.iter().for_each(|&pair| assert!(length(grid, pair) >= 0.0));
    let [ours, changed, peer] = time(
        5,
        [&mut || ours(grid), &mut || ours(&changed), &mut || pairs.iter().for_each(theirs)],
    )
    .map(|time| time / pairs.len() as f64);
    row(&format!("grid/{name}"), ours, &[("grid_pathfinding", peer)], TARGET);
    println!("# {name}: {changed:.0} ns a query after a change, until it is optimised");
    peer / ours
}

fn prepare(name: &str, grid: &Grid, pairs: &[Pair]) {
    let (size, pairs): (_, Vec<_>) =
        (grid.size(), pairs.iter().step_by(pairs.len().div_ceil(20)).collect());
    let make = || Grid::from_fn(size.x, size.y, |x, y| grid.cell([x as i32, y as i32])).unwrap();
    let [making, plain] = time(
        3,
        [&mut || drop(make()), &mut || {
            pairs.iter().for_each(|&&pair| cell_by_cell(grid, pair));
        }],
    );
    let mut kept = None;
    let bytes = allocation_counter::measure(|| kept = Some(make())).bytes_current as f64;
    println!(
        "# {name}: prepared in {:.1} ms, as long as {:.1} cell-by-cell queries; {:.1} bytes a cell",
        making / 1e6,
        making / (plain / pairs.len() as f64),
        bytes / f64::from(size.element_product()),
    );
}

/// On the middle 256 cells square of the map, blocks or opens a cell before each query.
fn edit(name: &str, whole: &Grid) {
    const SIDE: i32 = 256;
    const EDITS: usize = 100;
    let corner = (whole.size().as_ivec2() - SIDE) / 2;
    if corner.min_element() < 0 {
        return;
    }
    let cell = |x, y| whole.cell(corner + IVec2::new(x as i32, y as i32));
    let plain = Grid::from_fn(SIDE as u32, SIDE as u32, cell).unwrap();
    let scattered = (0..u32::MAX).map(|i| i.wrapping_mul(0x9E37_79B1).to_be_bytes().map(i32::from));
    let pairs = scattered.take(1_000_000).map(|[x, y, to_x, to_y]| ([x, y], [to_x, to_y]));
    let is_fair = |&(from, to): &Pair| {
        [from, to].iter().all(|&end| plain.cell(end).is_walkable())
            && plain.is_reachable(plain.centre(from), plain.centre(to))
    };
    let pairs: Vec<_> = pairs.filter(is_fair).take(2 * EDITS).collect();
    let (pairs, cells) = pairs.split_at(pairs.len() / 2);

    let mut grid = plain.clone();
    let mut ours = || {
        for (i, &pair) in pairs.iter().enumerate() {
            grid.set_cell(cells[i / 2].0, i % 2 == 1).unwrap();
            length(&grid, pair);
        }
    };
    let [ours, peer] =
        time(3, [&mut ours, &mut || pairs.iter().for_each(|&pair| cell_by_cell(&plain, pair))])
            .map(|time| time / pairs.len() as f64);
    println!(
        "# {name}: on its middle {SIDE}², a change and a query take {ours:.0} ns, and a \
         cell-by-cell query {:.1} times as long",
        peer / ours
    );
}

/// `pathfinding::astar` over cells.
fn cell_by_cell(grid: &Grid, (from, to): Pair) {
    let octile = |[x, y]: [i32; 2]| 70 * x.abs().max(y.abs()) + 29 * x.abs().min(y.abs());
    let steps = |&[x, y]: &[i32; 2]| {
        let around = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
        let is_free = move |&[i, j]: &[i32; 2]| {
            [[x + i, y + j], [x + i, y], [x, y + j]].iter().all(|&at| grid.cell(at).is_walkable())
        };
        around.into_iter().filter(is_free).map(move |[i, j]| ([x + i, y + j], octile([i, j])))
    };
    let estimate = |&[x, y]: &[i32; 2]| octile([to[0] - x, to[1] - y]);
    assert!(pathfinding::prelude::astar(&from, steps, estimate, |&at| at == to).is_some());
}
