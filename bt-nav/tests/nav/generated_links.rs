//! Drops, jumps and climbs that a bake generates.

use bt_nav::{
    Agent, BakeSettings, Baker, Geometry, Level, LinkKind, MoveState, Navmesh, Path, QueryOptions,
    Volume, glam::Vec3,
};
use rand::RngExt;

use crate::levels::{bake, cluttered, create_placement, floor, rng};

fn create_settings() -> BakeSettings {
    BakeSettings::default().max_drop_height(3.0).max_climb_height(1.5).max_jump_distance(2.0)
}

/// A platform from x = 0 to x = 5, on a 12 m floor.
fn create_ledge(height: f32) -> Geometry {
    floor(12.0).cuboid([0.0; 3], [5.0, height, 12.0])
}

/// Two floors with a gap from x = 5. The second is at `height`.
fn create_gap(width: f32, height: f32) -> Geometry {
    Geometry::new().floor([0.0, 0.0], [5.0, 6.0], 0.0).floor(
        [5.0 + width, 0.0],
        [12.0, 6.0],
        height,
    )
}

/// Asserts at several placements which links lead from x = 2 to x = 10, and which lead back.
#[track_caller]
fn assert_links(level: &Geometry, heights: [f32; 2], expected: [Option<LinkKind>; 2]) {
    for placement in (0..8).map(create_placement) {
        let placed = level.clone().transformed(|vertex| placement.transform_point3(vertex));
        let mesh = Navmesh::bake(&placed, &create_settings()).unwrap();
        let ends = [[2.0, heights[0], 3.0], [10.0, heights[1], 3.0]];
        let [west, east] = ends.map(|end| placement.transform_point3(end.into()));
        for ([from, to], expected) in [[west, east], [east, west]].into_iter().zip(expected) {
            let path: Path = mesh.find_path(from, to).unwrap();
            assert_eq!(path.is_complete(), expected.is_some(), "{placement}");
            if path.is_complete() {
                let kinds: Vec<_> =
                    path.links().map(|(number, _)| LinkKind::from_number(number)).collect();
                assert!(kinds == [expected] && path.length() < 9.5, "{kinds:?}, {}", path.length());
                let mut agent: Agent = Agent::new(from);
                agent.move_to(to, 0.0);
                agent.step(&mesh, 20.0);
                assert_eq!(agent.state(), MoveState::Arrived);
            }
        }
    }
}

#[test]
fn no_link_is_generated_by_default() {
    assert!(!bake(&create_ledge(1.0)).is_reachable([2.0, 1.0, 3.0], [10.0, 0.0, 3.0]));
}

#[test]
fn drops_and_climbs_reach_their_maximum_heights() {
    let (drop, climb) = (Some(LinkKind::Drop), Some(LinkKind::Climb));
    for (height, expected) in [
        (0.7, [drop, climb]),
        (1.5, [drop, climb]),
        (1.6, [drop, None]),
        (3.0, [drop, None]),
        (3.1, [None; 2]),
    ] {
        assert_links(&create_ledge(height), [height, 0.0], expected);
    }
    assert_links(&floor(12.0).floor([0.0, 0.0], [5.0, 12.0], 2.5), [2.5, 0.0], [drop, None]);
}

#[test]
fn jumps_reach_their_maximum_distance() {
    let jump = Some(LinkKind::Jump);
    for (width, height, expected) in [
        (0.5, 0.0, [jump; 2]),
        (2.0, 0.4, [jump; 2]),
        (2.2, 0.0, [None; 2]),
        (1.8, -1.0, [jump, None]),
    ] {
        assert_links(&create_gap(width, height), [0.0, height], expected);
    }
    assert_links(&create_gap(1.9, 0.0).floor([5.0, 0.0], [6.9, 6.0], -2.0), [0.0; 2], [jump; 2]);
}

#[test]
fn no_link_passes_a_railing_a_wall_or_a_low_beam() {
    for [bottom, top] in [[0.9, 0.93], [0.0, 3.0], [1.5, 2.5]] {
        let block =
            |level: Geometry, y: f32| level.cuboid([4.95, y + bottom, -1.0], [5.0, y + top, 13.0]);
        assert_links(&block(create_ledge(1.2), 1.2), [1.2, 0.0], [None; 2]);
        assert_links(&block(create_gap(1.0, 0.0), 0.0), [0.0; 2], [None; 2]);
    }
}

#[test]
fn generated_links_can_be_excluded_by_area_and_stay_removed() {
    let mut baker = Baker::new(&create_ledge(2.0), &create_settings().link_area(7)).unwrap();
    let (mut mesh, from, to) = (baker.bake().unwrap(), [2.0, 2.0, 3.0], [10.0, 0.0, 3.0]);
    assert!(!mesh.with(&QueryOptions::new().exclude(7)).is_reachable(from, to));
    let mut removed_count: usize = 0;
    while let Some((number, _)) = mesh.find_path(from, to).unwrap().links().next() {
        assert_eq!([mesh.remove_links([number]), mesh.remove_links([number])], [1, 0]);
        removed_count += 1;
    }
    assert!(removed_count >= 11);
    mesh.update(baker.bake().unwrap());
    assert!(!mesh.is_reachable(from, to));
}

#[test]
fn after_edits_the_links_are_those_of_a_fresh_bake() {
    let (mut level, mut rng) = (cluttered(3), rng(3));
    let mut baker = Baker::new(&level, &create_settings()).unwrap();
    let mut mesh: Navmesh = baker.bake().unwrap();
    let mut create_point =
        || Vec3::new(rng.random_range(0.0..30.0), 0.0, rng.random_range(0.0..30.0));
    for index in 0..12 {
        let (min, size) = (create_point(), Vec3::new(3.0, 1.2, 2.5));
        let part: Geometry = match index % 2 {
            0 => Geometry::new().cuboid(min, min + size),
            _ => Geometry::new().obstacle(Volume::cuboid(min, min + size)),
        };
        baker.add(&part).unwrap();
        mesh.update(baker.bake().unwrap());
        level = level.merge(part);
    }
    mesh.optimise();
    let (fresh, mut link_count) = (Navmesh::bake(&level, &create_settings()).unwrap(), 0);
    for _ in 0..300 {
        let [from, to] = [create_point() + Vec3::Y, create_point() + Vec3::Y];
        let path: Option<Path> = mesh.find_path(from, to);
        assert_eq!(path, fresh.find_path(from, to));
        link_count += path.map_or(0, |path| path.links().count());
    }
    assert!(link_count > 20, "{link_count}");
}
