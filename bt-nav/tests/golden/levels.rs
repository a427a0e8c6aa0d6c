//! The levels of the golden files, and their trees.

use bt::prelude::*;
use bt_nav::{
    BakeSettings, Geometry, Grid, MoveTo, NavView, Navmesh, OffMeshLink, PatrolWaypoints, Volume,
    glam::Vec3,
};

pub const MUD: u8 = 1;
pub const LADDER: [Vec3; 2] = [Vec3::new(15.0, 0.0, 2.0), Vec3::new(18.0, 2.5, 2.0)];
pub const DROP: [Vec3; 2] = [Vec3::new(18.0, 2.5, 6.0), Vec3::new(15.0, 0.0, 6.0)];

/// A yard of 16 by 8 m, divided at x = 8 by a wall with two doors, and a platform beyond it. All
/// doors are open.
pub fn bake_yard() -> Navmesh {
    let geometry: Geometry = Geometry::new()
        .floor([0.0, 0.0], [16.0, 8.0], 0.0)
        .floor([17.0, 0.0], [21.0, 8.0], 2.5)
        .cuboid([7.8, 0.0, 2.5], [8.2, 3.0, 5.5])
        .area(MUD, Volume::cuboid([3.0, 0.0, 0.0], [5.0, 1.0, 8.0]))
        .door("north", Volume::cuboid([7.9, 0.0, 0.0], [8.1, 3.0, 2.5]))
        .door("south", Volume::cuboid([7.9, 0.0, 5.5], [8.1, 3.0, 8.0]));
    let mut navmesh: Navmesh = Navmesh::bake(&geometry, &BakeSettings::default()).unwrap();
    let links: [OffMeshLink; 2] = [
        OffMeshLink::two_way(LADDER[0], LADDER[1]).door("hatch"),
        OffMeshLink::one_way(DROP[0], DROP[1]).area(2),
    ];
    navmesh.add_links(links).unwrap();
    navmesh
}

pub fn create_grid() -> Grid {
    Grid::from_ascii(
        "....#.....
         ....#.....
         ....#..9..
         ..........",
    )
    .unwrap()
}

/// Walks to a position, and then patrols three waypoints.
pub fn build_guard_tree() -> Tree<NavView<'static>> {
    let waypoints: [[f32; 3]; 3] = [[10.0, 0.0, 4.0], [13.0, 0.0, 4.0], [13.0, 0.0, 7.0]];
    sequence()
        .child(MoveTo::position([10.0, 0.0, 4.5]))
        .child(PatrolWaypoints::through(waypoints))
        .build::<NavView>()
}
