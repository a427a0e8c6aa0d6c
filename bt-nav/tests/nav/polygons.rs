use bt_nav::{ConvexPolygon, Grid, Level, Navmesh, PolygonError, glam::Vec3};
use rand::RngExt;

use crate::levels::{paved, rng, slab, walk};

#[test]
fn polygons_join_along_any_shared_stretch_and_either_winding() {
    let backwards =
        ConvexPolygon::new(slab([4.0, 1.0], [8.0, 2.0], 0.2).corners().iter().rev().copied());
    let upstairs = slab([8.0, 0.0], [12.0, 4.0], 3.0);
    let mesh =
        Navmesh::from_polygons([slab([0.0, 0.0], [4.0, 4.0], 0.0), backwards, upstairs]).unwrap();
    assert!(mesh.is_reachable([1.0, 0.0, 3.0], [7.0, 0.2, 1.5]));
    assert!(!mesh.is_reachable([1.0, 0.0, 3.0], [10.0, 3.0, 1.5]));
}

#[test]
fn paths_over_a_fan_of_slivers_stay_on_the_mesh() {
    let rim = |i: u32| Vec3::new(50.0, 0.0, i as f32 * 0.004);
    let fan = (0..200).map(|i| ConvexPolygon::new([Vec3::ZERO, rim(i), rim(i + 1)]));
    let flat = ConvexPolygon::new([Vec3::ZERO, rim(0), rim(0) / 2.0]);
    let mesh =
        Navmesh::from_polygons(fan.chain([flat, slab([40.0, -5.0], [50.0, 0.0], 0.0)])).unwrap();
    let points =
        [Vec3::ZERO, rim(0), rim(77), rim(200), rim(150) / 2.0, Vec3::new(41.0, 0.0, -5.0)];
    for (from, to) in points.iter().flat_map(|&from| points.map(|to| (from, to))) {
        assert!(walk(&mesh, from, to).last().unwrap().distance(to) < 1e-3, "{from} to {to}");
    }
}

#[test]
fn paths_between_vertices_of_a_lattice_are_taut_and_stay_on_the_mesh() {
    let mut rng = rng(11);
    let (mut ours, mut by_cells) = (0.0, 0.0);
    for _ in 0..25 {
        let grid = Grid::from_fn(16, 16, |_, _| rng.random_bool(0.85)).unwrap();
        let mesh = paved(&grid);
        for _ in 0..20 {
            // Halves of a cell: middles, edges and vertices.
            let [from, to] =
                [(); 2].map(|_| [(); 2].map(|_| rng.random_range(0..=32) as f32 / 2.0));
            let Some(steps) = grid.find_path(from, to).filter(|path| path.is_complete()) else {
                continue;
            };
            let [from, to] =
                [steps.corners().next().unwrap(), steps.end()].map(|at| Vec3::new(at.x, 0.0, at.y));
            walk(&mesh, from, to);
            let path = mesh.find_path(from, to).unwrap();
            for three in path.corners().collect::<Vec<_>>().windows(3) {
                let around = [[0, 0], [-1, 0], [0, -1], [-1, -1]];
                let is_wall = |[x, z]: [i32; 2]| {
                    !grid.cell([three[1].x as i32 + x, three[1].z as i32 + z]).is_walkable()
                };
                let bends = (three[1] - three[0]).cross(three[2] - three[1]).y != 0.0;
                assert!(!bends || around.into_iter().any(is_wall), "{path:?}");
            }
            (ours, by_cells) = (ours + path.length(), by_cells + steps.length());
        }
    }
    assert!(by_cells > 2000.0 && ours < 0.93 * by_cells, "{ours} {by_cells}");
}

#[test]
fn a_faulty_polygon_is_named() {
    let square = || slab([0.0, 0.0], [4.0, 4.0], 0.0);
    let error = |corners: &[[f32; 2]]| {
        let faulty = ConvexPolygon::new(corners.iter().map(|&[x, z]| [x, 0.0, z]));
        Navmesh::from_polygons([square(), faulty]).unwrap_err()
    };
    assert_eq!(error(&[[0.0, 0.0], [1.0, 0.0]]), PolygonError::Corners(1));
    assert!(matches!(
        error(&[[0.0, 0.0], [1.0, 0.0], [f32::NAN, 1.0]]),
        PolygonError::Vertex(1, _)
    ));
    assert!(matches!(
        error(&[[0.0, 0.0], [4.0, 0.0], [1.0, 1.0], [0.0, 4.0]]),
        PolygonError::Concave(1, _)
    ));
    assert!(matches!(
        error(&[[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]]),
        PolygonError::Concave(1, _)
    ));
    assert_eq!(Navmesh::from_polygons([]).unwrap_err(), PolygonError::Empty);
    let heap = (0..2000).flat_map(|_| [square(), slab([4.0, 0.0], [8.0, 4.0], 0.0)]);
    assert!(matches!(Navmesh::from_polygons(heap), Err(PolygonError::Heap(_))));
}

#[test]
fn overlapping_polygons_are_refused_with_both_indices() {
    let line = ConvexPolygon::new([[0.0; 3], [1.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);
    for (overlap, height) in [(0.01, 0.0), (1.0, 0.0), (4.0, 0.0), (0.03, 0.2)] {
        let second = slab([4.0 - overlap, 0.0], [8.0 - overlap, 4.0], height);
        let polygons = [slab([0.0, 0.0], [4.0, 4.0], 0.0), line.clone(), second];
        assert_eq!(Navmesh::from_polygons(polygons).unwrap_err(), PolygonError::Overlap(0, 2));
    }
    assert!(Navmesh::from_polygons([0.0, 2.0].map(|y| slab([0.0, 0.0], [4.0, 4.0], y))).is_ok());
}
