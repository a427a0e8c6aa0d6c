use bt_nav::{
    BakeSettings, Geometry, Level, Navmesh,
    glam::{Quat, Vec3, Vec3Swizzles},
};
use rand::RngExt;

use crate::levels::{bake, cluttered, find_surface_heights, floor, rng, walk};

#[test]
fn a_thin_pillar_leaves_a_hole_wherever_it_stands() {
    for step in 0..20 {
        let at = Vec3::new(2.0 + 0.63 * step as f32, 0.0, 11.0 - 0.41 * step as f32);
        let mesh = bake(&floor(16.0).cuboid(at, at + Vec3::new(0.1, 3.0, 0.1)));
        assert_eq!(mesh.nearest_point(at, 0.15), None, "{at}");
        assert!(mesh.area() > 215.0, "{at}: {}", mesh.area());
    }
}

#[test]
fn random_clutter_bakes_and_can_be_walked() {
    // Set `BT_LEVELS` for a longer run.
    let levels = std::env::var("BT_LEVELS").map_or(300, |count| count.parse().unwrap());
    // The two high seeds each have an outline that crosses itself.
    for seed in (0..levels).chain([414, 485]) {
        let level = cluttered(seed);
        let mesh = bake(&level);
        assert!(mesh.area() > 300.0, "seed {seed}");
        let mut rng = rng(seed);
        let mut point = || {
            let point = [rng.random_range(0.0..30.0), 0.0, rng.random_range(0.0..30.0)];
            mesh.nearest_point(point, f32::INFINITY).unwrap()
        };
        for _ in 0..if seed < 8 { 10 } else { 1 } {
            let (from, to) = (point(), point());
            for at in walk(&mesh, from, to) {
                // The mesh bridges cracks that are narrower than a cell.
                let around =
                    [Vec3::ZERO, Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z].map(|d| at + d * 0.2);
                let gap = around
                    .into_iter()
                    .flat_map(|point| find_surface_heights(&level, point))
                    .map(|y| (y - at.y).abs())
                    .fold(f32::MAX, f32::min);
                assert!(gap < 0.55, "seed {seed}: {at} is {gap} from any surface");
            }
        }
    }
}

#[test]
fn a_small_room_has_a_mesh() {
    let mesh = bake(&floor(2.5));
    assert_eq!(mesh.nearest_point([1.2, 0.0, 1.2], 0.0), Some(Vec3::new(1.2, 0.0, 1.2)));
}

#[test]
fn agents_stand_exactly_on_flat_floors() {
    for height in [0.0, 0.03, 0.1, -7.77, 1234.5] {
        let mesh = bake(&Geometry::new().floor([0.0, 0.0], [20.0, 20.0], height));
        let trail = walk(&mesh, [1.0, height, 1.0], [19.0, height, 15.0]);
        assert!(trail.iter().all(|at| at.y == height));
    }
}

#[test]
fn agents_stand_on_hills() {
    let hill = |x: f32, z: f32| 2.0 * (x / 4.0).sin() * (z / 5.0).cos();
    let mut level = Geometry::new();
    for (x, z) in (0..30).flat_map(|x| (0..30).map(move |z| (x as f32, z as f32))) {
        let tile = Geometry::new().floor([x, z], [x + 1.0, z + 1.0], 0.0);
        level = level.merge(tile);
    }
    let mesh = bake(&level.transformed(|v| v.with_y(hill(v.x, v.z))));
    for z in [1.0, 9.0, 17.0, 29.0] {
        let trail = walk(&mesh, [1.0, 0.0, z], [29.0, 0.0, 30.0 - z]);
        assert!(trail.len() > 100);
        let worst = trail.iter().map(|at| (at.y - hill(at.x, at.z)).abs()).fold(0.0, f32::max);
        assert!(worst < 0.15, "{worst}");
    }
}

#[test]
fn a_ramp_leads_onto_a_platform() {
    let level = floor(20.0).cuboid([14.0, 0.0, 0.0], [20.0, 1.5, 20.0]).ramp(
        [8.0, 0.0, 10.0],
        [14.0, 1.5, 10.0],
        3.0,
    );
    let trail = walk(&bake(&level), [2.0, 0.0, 10.0], [18.0, 1.5, 10.0]);
    for at in &trail {
        assert!((at.y - ((at.x - 8.0) / 4.0).clamp(0.0, 1.5)).abs() < 0.12, "{at}");
    }
    assert_eq!(trail.last(), Some(&Vec3::new(18.0, 1.5, 10.0)));
}

#[test]
fn a_spiral_ramp_winds_over_itself() {
    let at = |step: u32, radius: f32| {
        let turn = Quat::from_rotation_y(step as f32 * std::f32::consts::TAU / 24.0);
        turn * Vec3::X * radius + Vec3::new(6.0, step as f32 * 0.11, 6.0)
    };
    let level = (0..72).fold(Geometry::new(), |level, i| {
        level.triangle([at(i, 0.8), at(i, 3.0), at(i + 1, 3.0)]).triangle([
            at(i, 0.8),
            at(i + 1, 3.0),
            at(i + 1, 0.8),
        ])
    });
    let trail = walk(&bake(&level), at(2, 2.0), at(70, 2.0));
    assert!(trail.windows(2).all(|step| (step[1].y - step[0].y).abs() < 0.25));
    assert!(trail.last().unwrap().distance(at(70, 2.0)) < 0.15);
}

#[test]
fn points_resolve_to_the_right_floor_of_a_tower() {
    let storey = |level: Geometry, i| level.floor([0.0, 0.0], [15.0, 15.0], 3.0 * i as f32);
    let mesh = bake(&(0..5).fold(Geometry::new(), storey));
    for y in [0.0, 3.0, 12.0] {
        assert_eq!(mesh.nearest_point([5.0, y + 1.0, 5.0], 9.0).unwrap().y, y);
        assert!(mesh.is_reachable([1.0, y, 1.0], [14.0, y, 14.0]));
        assert!(!mesh.is_reachable([1.0, y, 1.0], [14.0, 6.0, 14.0]));
    }
}

#[test]
fn a_strip_of_four_kilometres_is_whole_and_connected() {
    let mesh = bake(&Geometry::new().floor([0.0, 1.0], [4000.0, 4.0], 0.0));
    assert!(mesh.area() > 3998.0 * 1.75);
    let path = mesh.find_path([1.0, 0.0, 2.5], [3999.0, 0.0, 2.5]).unwrap();
    assert!(path.is_complete());
    assert_eq!(path.corners().count(), 2);
}

#[test]
fn a_stray_triangle_far_away_changes_nothing() {
    let stray = [[5000.0, 0.0, 5000.0], [5000.0, 0.0, 5001.0], [5001.0, 0.0, 5000.0]];
    assert_eq!(bake(&floor(10.0).triangle(stray)).area(), bake(&floor(10.0)).area());
}

#[test]
fn a_face_with_no_area_does_not_split_the_mesh() {
    let line = [[5.0, 1.0, -1.0], [5.1, 1.0, 5.0], [5.2, 1.0, 11.0]];
    assert_eq!(bake(&floor(10.0).triangle(line)).area(), bake(&floor(10.0)).area());
}

#[test]
fn small_islands_are_dropped_even_across_tiles() {
    let level = floor(20.0).cuboid([11.8, 0.0, 11.8], [13.8, 1.0, 13.8]);
    let top = |area| {
        let mesh = Navmesh::bake(&level, &BakeSettings::default().min_island_area(area)).unwrap();
        mesh.nearest_point([12.8, 1.0, 12.8], 0.5)
    };
    assert!(top(0.0).is_some());
    assert_eq!(top(2.0), None);
}

#[test]
fn a_level_far_from_the_origin_has_the_same_paths() {
    let offset = Vec3::new(10_000.0, 500.0, -10_000.0);
    let near = bake(&crate::levels::walled_yard());
    let far = bake(&crate::levels::walled_yard().transformed(|v| v + offset));
    let (from, to) = (Vec3::new(2.0, 0.0, 2.0), Vec3::new(18.0, 0.0, 3.0));
    let corners = |mesh: &Navmesh, by: Vec3| -> Vec<_> {
        mesh.find_path(from + by, to + by).unwrap().corners().map(|at| at - by).collect()
    };
    let (here, there) = (corners(&near, Vec3::ZERO), corners(&far, offset));
    // A wall that lies exactly between two cells may fall into either.
    assert!(here.iter().all(|a| there.iter().any(|b| a.distance(*b) < 0.5)), "{here:?} {there:?}");
    let length = |mesh: &Navmesh, by| mesh.find_path(from + by, to + by).unwrap().length();
    assert!((length(&near, Vec3::ZERO) - length(&far, offset)).abs() < 0.5);
    assert_eq!(walk(&far, from + offset, to + offset).last().unwrap().xz(), (to + offset).xz());
}

#[test]
fn points_resolve_to_a_bridge_or_the_road_under_it() {
    let level = floor(30.0).cuboid([10.0, 2.8, 13.0], [20.0, 3.0, 17.0]).ramp(
        [2.0, 0.0, 15.0],
        [10.0, 3.0, 15.0],
        4.0,
    );
    let mesh = bake(&level);
    let (road, bridge) = (Vec3::new(15.0, 0.0, 15.0), Vec3::new(15.0, 3.0, 15.0));
    assert_eq!(mesh.nearest_point(road + Vec3::Y, 9.0), Some(road));
    assert_eq!(mesh.nearest_point(bridge + Vec3::Y, 9.0), Some(bridge));
    assert!(walk(&mesh, [15.0, 0.0, 5.0], [15.0, 0.0, 25.0]).iter().all(|at| at.y == 0.0));
    let up = walk(&mesh, road, bridge);
    assert!(up.len() > 80 && up.last() == Some(&bridge));
}

#[test]
fn progress_counts_each_tile_once_and_in_order() {
    let mut calls = Vec::new();
    let report = |done, total| calls.push((done, total));
    let level = Geometry::new().floor([1.0, 1.0], [31.0, 31.0], 0.0);
    Navmesh::bake_with_progress(&level, &BakeSettings::default(), report).unwrap();
    assert_eq!(calls, (1..=9).map(|done| (done, 9)).collect::<Vec<_>>());
}

#[cfg(all(feature = "parallel", feature = "baked"))]
#[test]
fn the_mesh_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| bake(&cluttered(5)).to_bytes())
    };
    assert!(on(1) == on(4));
}

/// Blocks of random heights, like a heap of rubble, some of which float.
fn rubble(seed: u64) -> Geometry {
    let mut rng = rng(seed);
    (0..rng.random_range(20..250)).fold(floor(16.0), |level, _| {
        let [x, z, width, depth, height] =
            [15.0, 15.0, 3.0, 3.0, 0.9].map(|max| rng.random_range(0.0..max));
        let y = if rng.random_bool(0.1) { 2.5 } else { 0.0 };
        level.cuboid([x, y, z], [x + width, y + height, z + depth])
    })
}

#[test]
fn random_rubble_bakes() {
    assert!((0..40).all(|seed| bake(&rubble(seed)).area() > 10.0));
}
