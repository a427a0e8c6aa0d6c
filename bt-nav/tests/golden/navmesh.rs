//! The navmesh of [`bake_yard`](crate::levels::bake_yard), stored with its north door closed.

use crate::levels::{DROP, LADDER, MUD};
use crate::{assert_near, read_golden_file};
use bt_nav::{Level, Navmesh, Path, QueryOptions, glam::Vec3};

const WEST: Vec3 = Vec3::new(1.0, 0.0, 1.0);
const EAST: Vec3 = Vec3::new(11.0, 0.0, 1.0);
const PLATFORM: Vec3 = Vec3::new(20.0, 2.5, 6.0);

pub fn load_navmesh() -> Navmesh {
    Navmesh::from_bytes(read_golden_file("yard.navmesh")).unwrap()
}

#[test]
fn a_navmesh_keeps_its_polygons_and_heights() {
    let navmesh: Navmesh = load_navmesh();
    assert_eq!(navmesh.polygons().count(), 12);
    assert!((navmesh.area() - 115.68).abs() < 0.01, "{}", navmesh.area());
    for point in [WEST, EAST, PLATFORM] {
        assert_near(navmesh.nearest_point(point + Vec3::Y * 0.2, 1.0).unwrap(), point);
    }
}

#[test]
fn a_navmesh_keeps_its_doors_and_their_states() {
    let mut navmesh: Navmesh = load_navmesh();
    let mut doors: Vec<(&str, bool)> = navmesh.doors().collect();
    doors.sort_unstable();
    assert_eq!(doors, [("hatch", true), ("north", false), ("south", true)]);

    let detour: Path = navmesh.find_path(WEST, EAST).unwrap();
    assert!(detour.is_complete() && detour.corners().any(|corner| corner.z > 5.5));
    navmesh.set_door_open("south", false).unwrap();
    assert!(!navmesh.is_reachable(WEST, EAST));
    navmesh.set_door_open("north", true).unwrap();
    assert!((navmesh.find_path(WEST, EAST).unwrap().length() - 10.0).abs() < 0.01);
}

#[test]
fn a_navmesh_keeps_its_links_with_their_directions_doors_and_areas() {
    let mut navmesh: Navmesh = load_navmesh();
    let below: Vec3 = Vec3::new(14.0, 0.0, 6.0);
    assert!(navmesh.find_path(below, PLATFORM).unwrap().links().eq([(0, LADDER)]));
    assert!(navmesh.find_path(PLATFORM, below).unwrap().links().eq([(1, DROP)]));

    let without_drop: QueryOptions = QueryOptions::new().exclude(2);
    let descent: Path = navmesh.with(&without_drop).find_path(PLATFORM, below).unwrap();
    assert!(descent.links().eq([(0, [LADDER[1], LADDER[0]])]));

    navmesh.set_door_open("hatch", false).unwrap();
    assert!(!navmesh.is_reachable(below, PLATFORM) && navmesh.is_reachable(PLATFORM, below));
}

#[test]
fn a_navmesh_keeps_its_areas() {
    let (navmesh, without_mud) = (load_navmesh(), QueryOptions::new().exclude(MUD));
    assert!(navmesh.with(&without_mud).is_reachable(WEST, [2.0, 0.0, 7.0]));
    assert!(!navmesh.with(&without_mud).is_reachable(WEST, [6.0, 0.0, 1.0]));
}

#[test]
fn a_navmesh_keeps_the_walls_and_doors_that_block_sight() {
    let mut navmesh: Navmesh = load_navmesh();
    let can_see_across = |navmesh: &Navmesh| -> [bool; 3] {
        [1.0, 4.0, 7.0].map(|z| navmesh.can_see([6.0, 1.0, z], [10.0, 1.0, z]))
    };
    assert_eq!(can_see_across(&navmesh), [false, false, true]);
    navmesh.set_door_open("north", true).unwrap();
    assert_eq!(can_see_across(&navmesh), [true, false, true]);
}
