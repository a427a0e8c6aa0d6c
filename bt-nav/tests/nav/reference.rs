//! Compares paths with Detour's. Runs only when `BT_DATA` names a folder whose `level` and `polygons`
//! folders hold pairs of files: `NAME.obj`, and `NAME.queries` with a start, a goal and a length
//! on each line.

use std::{fs, path::PathBuf};

use bt_nav::{BakeSettings, ConvexPolygon, Geometry, Level, Navmesh, glam::Vec3};

use crate::levels::walk;

#[test]
fn paths_are_complete_stay_on_the_mesh_and_are_as_short_as_detours() {
    let Some(data) = std::env::var_os("BT_DATA") else {
        return;
    };
    // Those of Recast's demo.
    let settings = BakeSettings::default()
        .cell_size(0.3)
        .cell_height(0.2)
        .agent_radius(0.6)
        .agent_height(2.0)
        .max_step(0.9)
        .min_island_area(64.0 * 0.3 * 0.3);
    let folder = |name| fs::read_dir(PathBuf::from(&data).join(name)).unwrap();
    let files = folder("level").chain(folder("polygons"));
    let files = files.map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|file| file.extension() == Some("queries".as_ref())).collect();
    assert!(!files.is_empty());
    for file in files {
        let obj = fs::read(file.with_extension("obj")).unwrap();
        let mesh = match file.parent().unwrap().ends_with("polygons") {
            true => Navmesh::from_polygons(ConvexPolygon::from_obj(obj).unwrap()).unwrap(),
            false => Navmesh::bake(&Geometry::from_obj(obj).unwrap(), &settings).unwrap(),
        };
        let (mut ours, mut theirs, mut worst) = (0.0, 0.0, 0.0_f32);
        for row in fs::read_to_string(&file).unwrap().lines() {
            let numbers: Vec<f32> = row.split_whitespace().map(|n| n.parse().unwrap()).collect();
            let (from, to) = (Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..]));
            let path = mesh.find_path(from, to).unwrap();
            assert!(path.is_complete(), "{file:?}: {row}");
            walk(&mesh, from, to);
            ours += path.length();
            theirs += numbers[6];
            worst = worst.max(path.length() / (numbers[6] + 1.0));
        }
        println!("{file:?}: {:.4} times Detour's length, {worst:.3} at worst", ours / theirs);
        assert!((0.95..1.01).contains(&(ours / theirs)) && worst < 1.2, "{file:?}");
    }
}
