//! Finds the shortest path for each scenario of a Moving AI map.
//!
//! ```sh
//! cargo run --release --example grid_paths -- arena.map arena.map.scen --svg arena.svg
//! ```

mod common;

use std::{path::PathBuf, process::ExitCode};

use bt_nav::{Grid, Level, Path};
use clap::Parser;

use crate::common::{Result, queries};

/// Prints the length of each scenario's shortest path, or `none`.
#[derive(Parser)]
#[command(name = "grid_paths")]
struct Arguments {
    /// A Moving AI map
    map: PathBuf,
    /// Its scenario file
    scen: PathBuf,
    /// Also draw the map and up to 60 of the paths
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn main() -> ExitCode {
    common::finish(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<String> {
    let grid = common::read(&arguments.map, |map| Ok(Grid::from_map(map)?))?;
    let scenarios =
        common::read(&arguments.scen, |scen| Ok(queries::scenarios(scen, grid.size().into())?))?;

    let find = |from, to| {
        // A point in a wall would stand for the ground beside it.
        let is_fair = grid.cell(from).is_walkable() && grid.cell(to).is_walkable();
        let (from, to) = (grid.centre(from), grid.centre(to));
        (is_fair && grid.is_reachable(from, to)).then(|| grid.find_path(from, to))?
    };
    let paths: Vec<_> = scenarios.iter().map(|query| find(query.from, query.to)).collect();

    if let Some(svg) = &arguments.svg {
        common::write(svg, common::picture(&arguments.map, &grid, &paths))?;
    }
    let line = |path: &Option<Path<_>>| match path {
        Some(path) => format!("{:.5}\n", path.length()),
        None => "none\n".into(),
    };
    Ok(paths.iter().map(line).collect())
}
