//! Levels that stream from the files of single tiles.

use bt_nav::{
    Agent, BakeSettings, Baker, Geometry, Level, LoadError, MoveState, Navmesh, TileSet, Volume,
    World,
    glam::{IVec2, Vec3, Vec3Swizzles},
};
use rand::RngExt;

use crate::levels::{cluttered, floor, rng};

fn export_tiles(level: &Geometry, settings: &BakeSettings) -> Vec<Vec<u8>> {
    let baker = Baker::new(level, settings).unwrap();
    baker.find_tiles().unwrap().into_iter().map(|tile| baker.bake_tile(tile).unwrap()).collect()
}

fn load_tiles(files: &[Vec<u8>], settings: &BakeSettings) -> TileSet {
    let mut tiles = TileSet::new(settings).unwrap();
    files.iter().for_each(|file| _ = tiles.insert(file).unwrap());
    tiles
}

/// Four tiles in a row, with a door in the third.
fn export_road() -> Vec<Vec<u8>> {
    let road = Geometry::new().floor([1.0, 1.0], [50.0, 9.0], 0.0);
    let gate = Volume::cuboid([30.0, 0.0, 1.0], [30.1, 2.0, 9.0]);
    export_tiles(&road.door("gate", gate), &BakeSettings::default())
}

const ROAD_ENDS: [[f32; 3]; 2] = [[2.0, 0.0, 5.0], [48.0, 0.0, 5.0]];

#[test]
fn tiles_in_any_order_give_the_paths_and_sight_of_a_whole_bake() {
    let door = Volume::cuboid([12.7, 0.0, 0.0], [12.9, 2.0, 20.0]);
    let level = cluttered(2)
        .door("gate", door)
        .floor([70.0, 0.0], [80.0, 30.0], 0.0)
        .cuboid([45.0, 0.0, 0.0], [45.0, 4.0, 15.0]);
    let (settings, mut rng) = (BakeSettings::default().max_drop_height(2.0), rng(2));
    let mut files: Vec<Vec<u8>> = export_tiles(&level, &settings);
    files.reverse();
    let mut meshes = [
        load_tiles(&files, &settings).build_navmesh().unwrap(),
        Navmesh::bake(&level, &settings).unwrap(),
    ];
    meshes.iter_mut().for_each(|mesh| mesh.set_door_open("gate", false).unwrap());
    for _ in 0..500 {
        let [from, to] = [30.0, 80.0]
            .map(|max| Vec3::new(rng.random_range(0.0..max), 1.5, rng.random_range(0.0..30.0)));
        assert_eq!(meshes[0].find_path(from, to), meshes[1].find_path(from, to));
        assert_eq!(meshes[0].can_see(from, to), meshes[1].can_see(from, to));
    }
}

#[test]
fn an_agent_waits_at_an_unloaded_tile_and_continues_when_it_arrives() {
    let files: Vec<Vec<u8>> = export_road();
    // The goal's tile is loaded from the start, or last.
    for order in [[0, 1, 2, 3], [3, 0, 1, 2]] {
        let first: Vec<Vec<u8>> = order[..2].iter().map(|&index| files[index].clone()).collect();
        let mut tiles: TileSet = load_tiles(&first, &BakeSettings::default());
        let mut world = World::new(tiles.build_navmesh().unwrap());
        let id = world.spawn(Agent::new(ROAD_ENDS[0]));
        world.agent_mut(id).unwrap().move_to(ROAD_ENDS[1], 0.0);
        for &index in &order[2..] {
            (0..130).for_each(|_| world.step(0.1));
            let agent: &Agent = world.agent(id).unwrap();
            assert!(agent.state() == MoveState::UnderWay && !agent.path().unwrap().is_complete());
            assert!(
                (agent.position().x - 12.8 * index as f32).abs() < 0.01,
                "{}",
                agent.position()
            );
            tiles.insert(&files[index]).unwrap();
            world.level_mut().update(tiles.build_navmesh().unwrap());
        }
        (0..130).for_each(|_| world.step(0.1));
        assert_eq!(world.agent(id).unwrap().state(), MoveState::Arrived);
    }
}

#[test]
fn a_move_fails_if_its_tile_never_arrives_and_at_once_if_the_goal_is_outside_the_level() {
    let mesh: Navmesh =
        load_tiles(&export_road()[..1], &BakeSettings::default()).build_navmesh().unwrap();
    for (goal, expected_seconds) in [(ROAD_ENDS[1], 32.0..35.0), ([2.0, 0.0, 90.0], 0.0..2.0)] {
        let (mut agent, mut seconds) = (Agent::new(ROAD_ENDS[0]), 0.0_f32);
        agent.move_to(goal, 0.0);
        while agent.state().is_moving() && seconds < 60.0 {
            agent.step(&mesh, 0.1);
            seconds += 0.1;
        }
        assert!(
            agent.state() == MoveState::Failed && expected_seconds.contains(&seconds),
            "{seconds}"
        );
    }
}

#[test]
fn a_door_stays_closed_while_its_tile_is_unloaded() {
    let files: Vec<Vec<u8>> = export_road();
    let mut tiles: TileSet = load_tiles(&files, &BakeSettings::default());
    let mut mesh: Navmesh = tiles.build_navmesh().unwrap();
    mesh.set_door_open("gate", false).unwrap();
    tiles.retain(|tile| tile.x != 2);
    mesh.update(tiles.build_navmesh().unwrap());
    tiles.insert(&files[2]).unwrap();
    mesh.update(tiles.build_navmesh().unwrap());
    assert!(mesh.doors().eq([("gate", false)]) && !mesh.is_reachable(ROAD_ENDS[0], ROAD_ENDS[1]));
}

#[test]
fn an_agent_crosses_a_4_km_world_in_the_memory_of_the_tiles_around_it() {
    let (settings, goal) = (BakeSettings::default(), Vec3::new(3990.0, 0.0, 2500.0));
    let baker = Baker::new(&floor(4000.0), &settings).unwrap();
    let mut agent: Agent = Agent::new([10.0, 0.0, 10.0]).with_speed(10.0);
    agent.move_to(goal, 0.0);
    let memory = allocation_counter::measure(|| {
        let mut tiles = TileSet::new(&settings).unwrap();
        let mut mesh: Navmesh = tiles.build_navmesh().unwrap();
        for _ in 0..700 {
            let centre: IVec2 = settings.find_tile(agent.position().xz());
            tiles.retain(|tile| (tile - centre).abs().max_element() <= 2);
            for tile in (0..25).map(|index| centre + IVec2::new(index % 5, index / 5) - 2) {
                if !tiles.contains(tile) {
                    tiles.insert(baker.bake_tile(tile).unwrap()).unwrap();
                }
            }
            mesh.update(tiles.build_navmesh().unwrap());
            agent.step(&mesh, 1.0);
        }
    });
    assert_eq!((agent.state(), agent.position()), (MoveState::Arrived, goal));
    assert!(memory.bytes_max < 1_000_000, "{}", memory.bytes_max);
}

#[test]
fn a_wrong_or_damaged_tile_is_refused_and_causes_no_panic() {
    let (file, mut rng) = (export_road().swap_remove(2), rng(0));
    let mut wide = TileSet::new(&BakeSettings::default().agent_radius(0.6)).unwrap();
    assert_eq!(wide.insert(&file), Err(LoadError::Setting("agent_radius")));
    assert_eq!(wide.insert("BTNAVMSH"), Err(LoadError::NotATile));
    let mut tiles = TileSet::new(&BakeSettings::default().max_jump_distance(1.0)).unwrap();
    assert!((0..file.len()).all(|length| tiles.insert(&file[..length]).is_err()));
    let is_loaded = |_: &u32| {
        let mut damaged: Vec<u8> = file.clone();
        (0..2).for_each(|_| damaged[rng.random_range(16..file.len())] = rng.random());
        let checksum: u32 = crc32fast::hash(&damaged[16..]);
        damaged[12..16].copy_from_slice(&checksum.to_le_bytes());
        tiles.retain(|_| false);
        tiles.insert(damaged).is_ok()
            && tiles
                .build_navmesh()
                .is_ok_and(|mesh| mesh.find_path([27.0, 0.0, 5.0], ROAD_ENDS[1]).is_some())
    };
    assert!((100..950).contains(&(0..1000).filter(is_loaded).count()));
}
