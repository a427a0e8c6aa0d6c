//! Finely tessellated and rough geometry, which the baker merges before it bakes.

use std::f32::consts::{PI, TAU};

use bt_nav::{
    Geometry, Level, Navmesh,
    glam::{Quat, Vec3, Vec3Swizzles},
};
use rand::RngExt;

use crate::levels::{bake, bake_placed, create_placement, floor, rng, tessellate, walk};

/// A surface of `count` by `count` quads, from a function of two parameters in `0..=1`.
fn create_surface(count: u32, get_vertex: impl Fn(f32, f32) -> Vec3) -> Geometry {
    (0..count * count).fold(Geometry::new(), |surface, index| {
        let [a, b, c, d] = [[0, 0], [0, 1], [1, 1], [1, 0]].map(|[u, v]| {
            get_vertex(
                (index / count + u) as f32 / count as f32,
                (index % count + v) as f32 / count as f32,
            )
        });
        surface.triangle([a, b, c]).triangle([a, c, d])
    })
}

#[test]
fn a_tessellated_doorway_connects_exactly_as_a_plain_one_does() {
    for (width, height, expected) in [(0.9, 1.8, true), (0.7, 2.1, false), (1.2, 1.7, false)] {
        let level = floor(3.0)
            .cuboid([1.4, 0.0, 0.0], [1.6, 2.4, 1.0])
            .cuboid([1.4, 0.0, 1.0 + width], [1.6, 2.4, 3.0])
            .cuboid([1.4, height, 1.0], [1.6, 2.4, 1.0 + width]);
        let level: Geometry = tessellate(&level, 0.08);
        for placement in (0..8).map(create_placement) {
            let [from, to] = [0.5, 2.5].map(|x| placement.transform_point3(Vec3::new(x, 0.0, 0.5)));
            assert_eq!(
                bake_placed(&level, placement).is_reachable(from, to),
                expected,
                "{placement}"
            );
        }
    }
}

#[test]
fn tessellated_stairs_and_ramps_are_walkable_up_to_the_limits() {
    let create_stair = |rise: f32| {
        (1..=3).fold(Geometry::new(), |stair, step| {
            let start: f32 = 2.0 + 0.3 * (step - 1) as f32;
            stair.cuboid([start, 0.0, 0.0], [start + 0.3, rise * step as f32, 1.2])
        })
    };
    let create_ramp = |rise: f32| Geometry::new().ramp([1.4, 0.0, 0.6], [2.9, rise, 0.6], 1.2);
    for (flight, top, expected) in [
        (create_stair(0.18), 0.54, true),
        (create_stair(0.6), 1.8, false),
        (create_ramp(1.4), 1.4, true),
        (create_ramp(2.0), 2.0, false),
    ] {
        let level = flight.floor([0.0, 0.0], [3.0, 1.2], 0.0).floor([2.9, 0.0], [5.5, 1.2], top);
        let level: Geometry = tessellate(&level, 0.08);
        for placement in (0..8).map(create_placement) {
            let [from, to] =
                [[0.5, 0.0, 0.6], [5.0, top, 0.6]].map(|it| placement.transform_point3(it.into()));
            let path = bake_placed(&level, placement).find_path(from, to);
            assert_eq!(path.is_some_and(|it| it.is_complete()), expected, "{top}, {placement}");
        }
    }
}

#[test]
fn a_finely_modelled_ball_has_its_exact_clearance_and_no_ground_inside() {
    let centre = Vec3::new(5.0, 1.0, 5.0);
    let ball: Geometry = create_surface(150, |u, v| {
        let direction: Vec3 =
            Quat::from_rotation_y(-(v % 1.0) * TAU) * Quat::from_rotation_z(-u * PI) * Vec3::Y;
        centre + 2.0 * direction * Vec3::new(1.0, 0.5, 1.0)
    });
    let mesh: Navmesh = bake(&floor(10.0).merge(ball));
    for direction in (0..36).map(|index| Quat::from_rotation_y(index as f32 * TAU / 36.0) * Vec3::X)
    {
        let nearest: Vec3 = mesh.nearest_point(centre.with_y(-1.0) + 2.0 * direction, 2.0).unwrap();
        assert!((2.35..2.45).contains(&nearest.xz().distance(centre.xz())), "{nearest}");
    }
    assert_eq!(mesh.nearest_point(centre.with_y(0.0), 1.0), None);
}

#[test]
fn a_rough_hill_is_walkable_within_5_cm_of_its_surface() {
    let get_height = |x: f32, z: f32| 0.6 * x.sin() * (z / 2.0).cos();
    let hill: Geometry = create_surface(150, |u, v| {
        let noise: f32 = 0.025 * (u * 12_345.0 + v * v * 54_321.0).sin();
        Vec3::new(6.0 * u, get_height(6.0 * u, 6.0 * v) + noise, 6.0 * v)
    });
    let mesh: Navmesh = bake(&hill);
    assert!(mesh.area() > 26.5, "{}", mesh.area());
    for z in [0.6, 2.0, 5.4] {
        let trail: Vec<Vec3> = walk(&mesh, [0.6, 0.0, z], [5.4, 0.0, 6.0 - z]);
        assert!(
            trail.len() > 18 && trail.iter().all(|it| (it.y - get_height(it.x, it.z)).abs() < 0.05)
        );
    }
}

#[test]
fn grass_is_walked_through_and_a_bush_is_walked_around() {
    let mut rng = rng(0);
    let mut scatter = |level: Geometry, centre: Vec3, half_size: Vec3| {
        let mut create_offset = || Vec3::from([(); 3].map(|()| rng.random_range(-1.0..1.0)));
        (0..2000).fold(level, |level, _| {
            let leaf: Vec3 = centre + half_size * create_offset();
            level.triangle([(); 3].map(|()| leaf + 0.08 * create_offset()))
        })
    };
    let (lawn, bush) = (Vec3::new(2.0, 0.1, 3.0), Vec3::new(6.0, 0.8, 3.0));
    let level: Geometry = scatter(floor(9.0), lawn, Vec3::new(1.0, 0.0, 1.0));
    let mesh: Navmesh = bake(&scatter(level, bush, Vec3::splat(0.6)));
    assert!(mesh.raycast([0.5, 0.0, 3.0], [4.0, 0.0, 3.0]).unwrap().is_clear());
    assert_eq!(mesh.nearest_point(bush.with_y(0.0), 0.95), None);
    assert!(mesh.is_reachable([0.5, 0.0, 3.0], [8.5, 0.0, 3.0]));
}

#[test]
fn a_heap_of_large_triangles_is_refused_with_one_of_them() {
    let heap: Geometry = (0..3000).fold(Geometry::new(), |heap, _| heap.merge(floor(3.0)));
    let message: String = Navmesh::bake(&heap, &Default::default()).unwrap_err().to_string();
    assert!(message.contains("too many triangles overlap triangle "), "{message}");
}
