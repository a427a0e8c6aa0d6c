//! Bakes a level, and finds a path for each pair of points.
//!
//! ```sh
//! cargo run --release --example mesh_paths -- castle.glb castle.queries --svg castle.svg
//! ```

mod common;

use std::{path::PathBuf, process::ExitCode};

use bt_nav::{ConvexPolygon, Geometry, Level, Navmesh, Path};
use clap::Parser;

use crate::common::{Result, level_file::LevelFile, queries, settings};

/// Prints `complete`, `partial` or `none` for each query, and the path's horizontal length.
///
/// It bakes for an agent 0.6 m in radius and 2 m tall, as Recast's demo does.
#[derive(Parser)]
#[command(name = "mesh_paths")]
struct Arguments {
    /// An .obj, .gltf or .glb file in metres with Y up, or a baked .navmesh
    level: PathBuf,
    /// A file whose rows begin with the X, Y and Z of a start and of a goal
    queries: PathBuf,
    /// Do not bake: each face of the OBJ file is a convex polygon of the navmesh
    #[arg(long)]
    polygons: bool,
    /// Do not warn of a level that looks upside down, Z-up or in centimetres
    #[arg(long)]
    as_is: bool,
    /// Also draw the navmesh and up to 60 of the paths
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also write the baked navmesh
    #[arg(long, value_name = "FILE.navmesh")]
    save: Option<PathBuf>,
}

fn main() -> ExitCode {
    common::finish(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<String> {
    let queries = common::read(&arguments.queries, |rows| Ok(queries::point_pairs(rows)?))?;
    let mesh = common::read(&arguments.level, |level| navmesh(level, arguments))?;

    mesh.get_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));

    let paths: Vec<_> = queries.iter().map(|query| mesh.find_path(query.from, query.to)).collect();

    if let Some(svg) = &arguments.svg {
        common::write(svg, common::picture(&arguments.level, &mesh, &paths))?;
    }
    if let Some(file) = &arguments.save {
        common::write(file, mesh.to_bytes())?;
    }
    let line = |path: &Option<Path>| match path {
        Some(path) if path.is_complete() => format!("complete {:.4}\n", path.length()),
        Some(path) => format!("partial {:.4}\n", path.length()),
        None => "none 0.0000\n".into(),
    };
    Ok(paths.iter().map(line).collect())
}

fn navmesh(
    contents: &[u8],
    Arguments { level, polygons, as_is, .. }: &Arguments,
) -> Result<Navmesh> {
    if *polygons {
        return Ok(Navmesh::from_polygons(ConvexPolygon::from_obj(contents)?)?);
    }
    let geometry: Geometry = match LevelFile::parse(level, contents)? {
        LevelFile::Source(geometry) => geometry,
        LevelFile::Baked(mesh) => return Ok(*mesh),
    };
    let settings = settings::recast_demo().check_orientation(!as_is).check_units(!as_is);
    Ok(Navmesh::bake(&geometry, &settings)?)
}
