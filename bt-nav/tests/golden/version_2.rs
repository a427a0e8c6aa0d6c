//! Version 2 of navmeshes and worlds, and version 1 of tiles.
//!
//! The navmesh and the world are of [`create_terrace`] with a wall added at x = 8, in which there
//! is a closed gate. Link 0 is removed, and link 1 is a wide one over the wall.

use bt_nav::{
    BakeSettings, Baker, Cell, Geometry, Grid, Level, LinkKind, MoveState, Navmesh, Point,
    SavedWorld, TileSet, World,
};
use serde::de::DeserializeOwned;

use crate::{levels::create_grid, read_golden_file_in};

const TERRACE: [f32; 3] = [2.5, 1.5, 4.0];
const GARDEN: [f32; 3] = [11.0, 0.0, 4.0];

fn create_terrace() -> (Geometry, BakeSettings) {
    let level = Geometry::new()
        .floor([1.0, 1.0], [12.0, 7.0], 0.0)
        .cuboid([1.0, 0.0, 1.0], [4.0, 1.5, 7.0]);
    (level, BakeSettings::default().max_drop_height(2.0))
}

fn read_worlds<P: Point + DeserializeOwned>(name: &str) -> [SavedWorld<P>; 2] {
    let [json, bytes] = ["json", "postcard"]
        .map(|it| read_golden_file_in("version-2", &format!("{name}.world.{it}")));
    [serde_json::from_slice(&json).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

#[track_caller]
fn assert_has_wall_and_links(mut navmesh: Navmesh) {
    assert!(navmesh.doors().eq([("gate", false)]));
    assert!(!navmesh.can_see([6.0, 1.0, 2.0], [10.0, 1.0, 2.0]));
    let numbers: Vec<usize> =
        navmesh.find_path(TERRACE, GARDEN).unwrap().links().map(|it| it.0).collect();
    assert_eq!(
        (LinkKind::from_number(numbers[0]), &numbers[1..]),
        (Some(LinkKind::Drop), &[1][..])
    );
    assert_eq!(navmesh.remove_links([0, 1]), 1);
    assert!(!navmesh.is_reachable(TERRACE, GARDEN));
}

#[test]
fn a_navmesh_keeps_its_generated_wide_and_removed_links() {
    assert_has_wall_and_links(
        Navmesh::from_bytes(read_golden_file_in("version-2", "terrace.navmesh")).unwrap(),
    );
}

#[test]
fn a_world_keeps_its_parts_and_links() {
    let (level, settings) = create_terrace();
    for saved in read_worlds("terrace") {
        let mut world: World = World::new(Baker::new(&level, &settings).unwrap().bake().unwrap());
        world.restore(saved).unwrap();
        assert_has_wall_and_links(world.level().clone());
        (0..80).for_each(|_| world.step(0.1));
        assert!(world.agents().map(|(_, agent)| agent.state()).eq([MoveState::Arrived]));
    }
}

#[test]
fn a_grid_world_keeps_its_changed_cells() {
    for saved in read_worlds("grid") {
        let mut world: World<Grid> = World::new(create_grid());
        world.restore(saved).unwrap();
        let cells: [Cell; 3] = [[4, 3], [0, 0], [4, 0]].map(|at| world.level().cell(at));
        assert_eq!(cells, [Cell::PIT, Cell::FLOOR.with_cost(3), Cell::WALL]);
    }
}

#[test]
fn a_tile_keeps_its_polygons_doors_and_walls() {
    let mut tiles = TileSet::new(&create_terrace().1).unwrap();
    assert_eq!(tiles.insert(read_golden_file_in("version-2", "terrace.tile")), Ok([0, 0].into()));
    let mut navmesh: Navmesh = tiles.build_navmesh().unwrap();
    assert!(
        navmesh.is_reachable(TERRACE, GARDEN)
            && !navmesh.can_see([6.0, 1.0, 2.0], [10.0, 1.0, 2.0])
    );
    navmesh.set_door_open("gate", false).unwrap();
    assert!(!navmesh.is_reachable(TERRACE, GARDEN));
}
