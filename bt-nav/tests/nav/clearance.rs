//! What the default agent, 0.4 m in radius and 1.8 m tall, can pass, at any rotation and offset.

use std::f32::consts::TAU;

use bt_nav::{
    Agent, BakeSettings, Geometry, Level, Navmesh, Volume,
    glam::{Affine3A, Vec3, Vec3Swizzles},
};

use crate::levels::{
    bake, bake_placed, create_placement, create_spiral_stair, find_surface_heights, floor, walk,
    walled_yard,
};

const PLACEMENT_COUNT: usize = 30;

fn get_placements() -> impl Iterator<Item = Affine3A> {
    (0..PLACEMENT_COUNT as u64).map(create_placement)
}

/// The number of placements of `level` at which a path joins `ends`.
fn count_connected(level: &Geometry, settings: &BakeSettings, ends: [[f32; 3]; 2]) -> usize {
    let is_connected = |placement: &Affine3A| {
        let placed = level.clone().transformed(|vertex| placement.transform_point3(vertex));
        let [from, to] = ends.map(|end| placement.transform_point3(end.into()));
        let path = Navmesh::bake(&placed, settings).unwrap().find_path(from, to).unwrap();
        path.is_complete()
            && path.corners().next().unwrap().distance(from) < 0.3
            && path.end().distance(to) < 0.3
    };
    get_placements().filter(is_connected).count()
}

/// An 8 m floor with a wall at x = 4.
fn create_doorway(width: f32, height: f32, thickness: f32) -> Geometry {
    floor(8.0)
        .cuboid([4.0, 0.0, 0.0], [4.0 + thickness, 5.0, 3.0])
        .cuboid([4.0, 0.0, 3.0 + width], [4.0 + thickness, 5.0, 8.0])
        .cuboid([4.0, height, 3.0], [4.0 + thickness, 5.0, 3.0 + width])
}

const ACROSS_WALL: [[f32; 3]; 2] = [[1.5, 0.0, 1.5], [6.5, 0.0, 6.5]];

#[test]
fn a_doorway_connects_if_10_cm_wider_than_the_agent_and_not_if_10_cm_narrower() {
    for (radius, thickness) in [(0.4, 0.2), (0.4, 0.0), (0.4, 1.5), (0.2, 0.1), (1.1, 0.2)] {
        let settings = BakeSettings::default().agent_radius(radius);
        for (excess, expected) in [(0.1, PLACEMENT_COUNT), (0.2, PLACEMENT_COUNT), (-0.1, 0)] {
            let level: Geometry = create_doorway(2.0 * radius + excess, 2.1, thickness);
            let count: usize = count_connected(&level, &settings, ACROSS_WALL);
            assert_eq!(count, expected, "radius {radius}, excess {excess}, thickness {thickness}");
        }
    }
}

#[test]
fn a_gap_between_two_corners_connects_only_if_wider_than_the_agent() {
    for (width, expected) in [(0.9_f32, PLACEMENT_COUNT), (0.7, 0)] {
        let corner: f32 = 3.5 + width / 2.0_f32.sqrt();
        let level = floor(8.0)
            .cuboid([0.0; 3], [3.5, 1.0, 3.5])
            .cuboid([corner, 0.0, corner], [8.0, 1.0, 8.0]);
        let ends = [[1.0, 0.0, 7.0], [7.0, 0.0, 1.0]];
        assert_eq!(count_connected(&level, &BakeSettings::default(), ends), expected);
    }
}

#[test]
fn a_lintel_at_the_agents_height_is_passed_and_a_lower_one_is_not() {
    for (height, expected) in [(1.8, PLACEMENT_COUNT), (1.85, PLACEMENT_COUNT), (1.7, 0)] {
        let level: Geometry = create_doorway(1.5, height, 0.2);
        assert_eq!(count_connected(&level, &BakeSettings::default(), ACROSS_WALL), expected);
    }
}

#[test]
fn a_step_of_exactly_max_step_is_walkable_and_a_higher_one_is_not() {
    for max_step in [0.5, 0.3, 0.17] {
        let settings = BakeSettings::default().max_step(max_step);
        for (rise, expected) in [(max_step, PLACEMENT_COUNT), (max_step + 0.02, 0)] {
            let level = floor(8.0).cuboid([4.0, 0.0, 0.0], [8.0, rise, 8.0]);
            assert_eq!(
                count_connected(&level, &settings, [[1.0, 0.0, 4.0], [7.0, rise, 4.0]]),
                expected
            );
        }
    }
}

#[test]
fn max_slope_alone_decides_whether_a_ramp_is_walkable() {
    let defaults = BakeSettings::default;
    for (degrees, settings, expected) in [
        (30.0_f32, defaults().max_step(0.2), PLACEMENT_COUNT),
        (30.0, defaults().max_step(0.0), PLACEMENT_COUNT),
        (45.0, defaults(), PLACEMENT_COUNT),
        (55.0, defaults().max_slope(60.0), PLACEMENT_COUNT),
        (75.0, defaults().max_slope(80.0), PLACEMENT_COUNT),
        (47.0, defaults(), 0),
    ] {
        let rise: f32 = 3.0 * degrees.to_radians().tan();
        let level = floor(10.0)
            .ramp([3.0, 0.0, 5.0], [6.0, rise, 5.0], 2.0)
            .cuboid([6.0, 0.0, 3.0], [10.0, rise, 7.0]);
        let count: usize = count_connected(&level, &settings, [[1.0, 0.0, 5.0], [8.0, rise, 5.0]]);
        assert_eq!(count, expected, "{degrees} degrees");
    }
}

/// A stair between z = 3 and z = 4, up to a platform at a height of 3 m.
fn create_straight_stair(step_count: u32, tread_depth: f32) -> Geometry {
    let add_step = |level: Geometry, step: u32| {
        let start: f32 = 8.0 - tread_depth * (step_count - step) as f32;
        level.cuboid([start, 0.0, 3.0], [8.0, 3.0 * (step + 1) as f32 / step_count as f32, 4.0])
    };
    (0..step_count).fold(floor(11.0), add_step).cuboid([8.0, 0.0, 2.0], [11.0, 3.0, 5.0])
}

#[test]
fn a_stair_1_m_wide_connects_with_and_without_walls() {
    for (step_count, tread_depth) in [(17, 0.28), (12, 0.2), (8, 0.3), (30, 0.12)] {
        let open: Geometry = create_straight_stair(step_count, tread_depth);
        let walled = open
            .clone()
            .cuboid([2.0, 0.0, 2.8], [8.0, 6.0, 3.0])
            .cuboid([2.0, 0.0, 4.0], [8.0, 6.0, 4.2]);
        for level in [open, walled] {
            let count = count_connected(
                &level,
                &BakeSettings::default(),
                [[1.0, 0.0, 1.0], [10.0, 3.0, 3.5]],
            );
            assert_eq!(count, PLACEMENT_COUNT, "{step_count} steps of {tread_depth} m");
        }
    }
}

#[test]
fn level_ground_beside_a_stair_keeps_its_height() {
    for placement in get_placements() {
        let mesh: Navmesh = bake_placed(&create_straight_stair(17, 0.28), placement);
        let [from, to] =
            [[1.0, 0.0, 2.55], [7.0, 0.0, 2.55]].map(|it| placement.transform_point3(it.into()));
        assert!(walk(&mesh, from, to).iter().all(|point| (point.y - from.y).abs() < 0.01));
    }
}

#[test]
fn an_agent_climbs_a_spiral_stair_of_two_turns_on_its_treads() {
    let level: Geometry = create_spiral_stair(1.5, 0.0..2.0 * TAU, 6.0, 32)
        .cuboid([-0.15, 0.0, -0.15], [0.15, 6.0, 0.15])
        .floor([-4.0, -4.0], [4.0, 4.0], 0.0)
        .floor([0.0, 0.0], [4.0, 3.0], 6.0);
    for placement in get_placements() {
        let mesh: Navmesh = bake_placed(&level, placement);
        let [from, to] =
            [[-3.0, 0.0, -3.0], [3.0, 6.0, 2.0]].map(|it| placement.transform_point3(it.into()));
        let mut agent: Agent = Agent::new(from);
        agent.move_to(to, 0.0);
        for _ in 0..1500 {
            let previous_height: f32 = agent.position().y;
            agent.step(&mesh, 1.0 / 60.0);
            let point: Vec3 = placement.inverse().transform_point3(agent.position());
            assert!(
                find_surface_heights(&level, point).any(|y| (y - point.y).abs() < 0.19),
                "{point}"
            );
            assert!((agent.position().y - previous_height).abs() < 0.38, "{point}");
        }
        assert!(agent.position().distance(to) < 0.01, "{placement}");
    }
}

#[test]
fn the_mesh_is_within_5_cm_of_the_agents_radius_from_a_box_and_an_obstacle() {
    let (min, max) = (Vec3::new(3.0, 0.0, 3.0), Vec3::new(4.7, 1.0, 3.4));
    for level in [floor(8.0).cuboid(min, max), floor(8.0).obstacle(Volume::cuboid(min, max))] {
        for placement in get_placements() {
            let mesh: Navmesh = bake_placed(&level, placement);
            for direction in
                (0..72).map(|index| Affine3A::from_rotation_y(index as f32 * TAU / 72.0).x_axis)
            {
                let on_box: Vec3 =
                    (min.midpoint(max).with_y(0.0) + Vec3::from(direction)).clamp(min, max);
                let world: Vec3 = placement.transform_point3(on_box);
                let distance: f32 =
                    mesh.nearest_point(world, 1.0).unwrap().xz().distance(world.xz());
                assert!((0.35..0.45).contains(&distance), "{distance} m from {on_box}");
            }
        }
    }
}

#[test]
fn there_is_no_ground_inside_a_solid() {
    let closed = Geometry::new().cuboid([2.0, 0.0, 2.0], [8.0, 3.0, 8.0]);
    let bottomless =
        closed.triangles()[..10].iter().copied().fold(Geometry::new(), Geometry::triangle);
    let sunken = Geometry::new().cuboid([2.0, -1.0, 2.0], [8.0, 3.0, 8.0]);
    let overlapping = closed.clone().cuboid([4.0, 0.0, 4.0], [9.0, 6.0, 9.0]);
    let stacked = closed.clone().cuboid([2.0, 3.0, 2.0], [8.0, 6.0, 8.0]);
    for solid in [closed, bottomless, sunken, overlapping, stacked] {
        for placement in get_placements() {
            let mesh: Navmesh = bake_placed(&floor(12.0).merge(solid.clone()), placement);
            let find_ground =
                |point: [f32; 3]| mesh.nearest_point(placement.transform_point3(point.into()), 0.3);
            assert_eq!([find_ground([3.0, 0.0, 3.0]), find_ground([6.0, 0.0, 6.0])], [None; 2]);
            assert!(find_ground([1.0, 0.0, 1.0]).is_some());
        }
    }
}

#[test]
fn a_solid_that_spans_several_tiles_has_no_ground_inside() {
    let mesh: Navmesh = bake(&floor(80.0).cuboid([5.0, 0.0, 5.0], [75.0, 9.0, 75.0]));
    assert_eq!(mesh.nearest_point([40.0, 0.0, 40.0], 8.0), None);
    assert!(mesh.is_reachable([6.0, 9.0, 6.0], [74.0, 9.0, 74.0]));
}

#[test]
fn a_sealed_room_and_a_level_in_a_skybox_keep_their_ground() {
    let room = floor(8.0)
        .cuboid([0.0, 3.0, 0.0], [8.0, 3.2, 8.0])
        .cuboid([0.0; 3], [8.0, 3.0, 0.2])
        .cuboid([0.0; 3], [0.2, 3.0, 8.0])
        .cuboid([0.0, 0.0, 7.8], [8.0, 3.0, 8.0])
        .cuboid([7.8, 0.0, 0.0], [8.0, 3.0, 8.0]);
    for level in [room, floor(8.0).cuboid([-20.0; 3], [20.0; 3])] {
        assert!(bake(&level).nearest_point([4.0, 0.0, 4.0], 0.01).is_some());
    }
}

#[test]
fn a_mirrored_level_is_walkable() {
    let expected_area: f32 = bake(&walled_yard()).area();
    let mirrors: [fn(Vec3) -> Vec3; 3] = [|it| it.with_x(-it.x), |it| it.with_z(-it.z), Vec3::zyx];
    for mirror in mirrors {
        assert!((bake(&walled_yard().transformed(mirror)).area() - expected_area).abs() < 0.1);
    }
}

#[test]
fn a_step_with_a_sloping_riser_is_walkable_and_a_steep_bank_is_not() {
    for (run, rise, expected) in
        [(0.1, 0.4, PLACEMENT_COUNT), (0.33, 0.45, PLACEMENT_COUNT), (0.38, 0.7, 0)]
    {
        let level = Geometry::new()
            .floor([0.0, 0.0], [4.0, 4.0], 0.0)
            .ramp([4.0, 0.0, 2.0], [4.0 + run, rise, 2.0], 4.0)
            .floor([4.0 + run, 0.0], [8.0, 4.0], rise);
        let count =
            count_connected(&level, &BakeSettings::default(), [[1.0, 0.0, 2.0], [7.0, rise, 2.0]]);
        assert_eq!(count, expected, "a rise of {rise} m in {run} m");
    }
}

#[test]
fn a_plinth_does_not_make_a_ledge_a_stair() {
    let level = floor(8.0)
        .cuboid([3.95, 0.0, 0.0], [8.0, 0.4, 8.0])
        .cuboid([4.0, 0.0, 0.0], [8.0, 0.8, 8.0]);
    for placement in get_placements() {
        let mesh: Navmesh = bake_placed(&level, placement);
        let [below, above, ledge] = [[1.0, 0.0, 4.0], [7.0, 0.8, 4.0], [4.0, 0.8, 4.0]]
            .map(|it| placement.transform_point3(it.into()));
        assert!(!mesh.is_reachable(below, above) && mesh.nearest_point(ledge, 0.3).is_none());
    }
}
