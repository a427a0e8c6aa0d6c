//! Times paths on navmeshes, baking and loading.

use std::{error::Error, fs, hint::black_box, path::Path};

use bt_benches::report::{HEADER, row};
use bt_nav::{BakeSettings, ConvexPolygon, Geometry, Level, Navmesh};
use bt_path_benches::{
    cases,
    detour::{Detour, Resolution},
    queries::{self, Query},
    settings::recast_demo,
    time,
};

const MAX_LENGTH: f32 = 1.0;
const BAKE_TARGET: f64 = 2.0;

/// The speedup aimed at on the level of this `name`.
fn get_target(name: &str) -> f64 {
    match name {
        "aurora" => 20.0,
        "battleground" => 6.0,
        _ => 4.0,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{HEADER}");
    for (name, file) in cases("level", "obj") {
        let geometry = Geometry::from_obj(fs::read(&file)?)?;
        let mesh = Navmesh::bake(&geometry, &recast_demo())?;
        query(&name, &file, &mesh, Detour::bake(&geometry))?;
        bake(&name, &geometry, &mesh.to_bytes())?;
    }
    for (name, file) in cases("polygons", "obj") {
        let polygons = ConvexPolygon::from_obj(fs::read(&file)?)?;
        let peer = Detour::from_polygons(&polygons);
        query(&name, &file, &Navmesh::from_polygons(polygons)?, peer)?;
    }
    Ok(())
}

fn total_length(mesh: &Navmesh, queries: &[Query<[f32; 3]>]) -> f32 {
    let paths = queries.iter().map(|query| mesh.find_path(query.from, query.to));
    let paths = paths.map(|path| path.filter(|path| path.is_complete()));
    black_box(paths.map(|path| path.map_or(f32::NAN, |path| path.length())).sum())
}

fn query(name: &str, file: &Path, mesh: &Navmesh, mut peer: Detour) -> Result<(), Box<dyn Error>> {
    let queries = queries::point_pairs(&fs::read(file.with_extension("queries"))?)?;
    let same = Navmesh::from_polygons(peer.polygons())?;
    let (mut ours, mut theirs) = (0.0, 0.0);
    let times = time(
        21,
        [&mut || ours = total_length(mesh, &queries), &mut || {
            theirs =
                queries.iter().map(|query| peer.path_length(query.from, query.to)).sum::<f32>();
        }],
    );
    let reference: f32 = queries.iter().filter_map(|query| query.length).sum();
    assert!(ours.is_finite() && (theirs / reference - 1.0).abs() < 0.01, "{name}: unequal work");

    let [our_time, their_time] = times.map(|time| time / queries.len() as f64);
    let (our_count, their_count) = (mesh.polygons().len(), same.polygons().len());
    row(&format!("mesh/{name}"), our_time, &[("Detour", their_time)], get_target(name));
    println!(
        "# {name}: paths are {:.4} times as long as Detour's on our {our_count} polygons, and \
         {:.4} on its {their_count}; the limit is {MAX_LENGTH}",
        ours / theirs,
        total_length(&same, &queries) / theirs,
    );
    Ok(())
}

fn bake(name: &str, geometry: &Geometry, file: &[u8]) -> Result<(), Box<dyn Error>> {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let ours = || drop(black_box(Navmesh::bake(geometry, &BakeSettings::default())));
    let [all, one, recast, load] = time(
        3,
        [
            &mut || ours(),
            &mut || one_thread.install(ours),
            &mut || drop(Detour::bake_at(geometry, Resolution::DEFAULT_AGENT)),
            &mut || drop(black_box(Navmesh::from_bytes(file))),
        ],
    );
    row(&format!("bake/{name}"), one, &[("Recast", recast)], BAKE_TARGET);
    println!(
        "# {name}: baking takes {:.1} ms on {} threads; the {} kB file loads in {:.2} ms",
        all / 1e6,
        rayon::current_num_threads(),
        file.len() / 1000,
        load / 1e6,
    );
    Ok(())
}
