//! A saved world has the changes to its level.

use bt_nav::{
    Agent, AgentId, BakeSettings, Baker, Cell, Collider, Geometry, Grid, Level, Navmesh, Noise,
    OffMeshLink, PartId, Point, RestoreError, SavedWorld, Volume, World,
    glam::{Vec2, Vec3},
};
use rand::RngExt;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::levels::{bake, cluttered, floor, rng};

const ACROSS: [[f32; 3]; 2] = [[2.0, 0.0, 5.0], [18.0, 0.0, 5.0]];

/// Saves `world` through JSON and postcard, and restores it onto `level`.
fn reload<L: Level<Point: Serialize + DeserializeOwned>>(world: &World<L>, level: L) -> World<L> {
    let saved: SavedWorld<L::Point> =
        serde_json::from_str(&serde_json::to_string(&world.save()).unwrap()).unwrap();
    let mut loaded: World<L> = World::new(level);
    loaded.restore(postcard::from_bytes(&postcard::to_vec(&saved).unwrap()).unwrap()).unwrap();
    loaded
}

/// The agents' positions over 40 frames, in which each is sent to the next one's home.
fn record_run<P: Point, L: Level<Point = P>>(mut world: World<L>) -> Vec<P> {
    let agents: Vec<(AgentId, P)> = world.agents().map(|(id, agent)| (id, agent.home())).collect();
    let mut positions: Vec<P> = Vec::new();
    for frame in 0..40 {
        if frame == 15 {
            agents
                .array_windows()
                .for_each(|[a, b]| _ = world.agent_mut(a.0).unwrap().move_to(b.1, 0.0));
        }
        world.step(0.1);
        positions.extend(world.agents().map(|(_, agent)| agent.position()));
    }
    positions
}

fn create_wall() -> Geometry {
    Geometry::new().cuboid([10.0, 0.0, 0.0], [10.2, 3.0, 20.0])
}

#[test]
fn a_built_wall_is_restored_and_can_be_removed_by_its_id() {
    let mut baker = Baker::new(&floor(20.0), &BakeSettings::default()).unwrap();
    let wall: PartId = baker.add(&create_wall()).unwrap();
    let mut world: World = reload(&World::new(baker.bake().unwrap()), bake(&floor(20.0)));
    assert!(!world.level().is_reachable(ACROSS[0], ACROSS[1]));
    assert!(!world.level().can_see([2.0, 1.0, 5.0], [18.0, 1.0, 5.0]));

    let mut restored = Baker::from_navmesh(world.level()).unwrap();
    assert_eq!(restored.add(&Geometry::new()), baker.add(&Geometry::new()));
    assert!(restored.remove(wall));
    world.level_mut().update(restored.bake().unwrap());
    assert!(world.level().is_reachable(ACROSS[0], ACROSS[1]));
}

#[test]
fn what_was_built_after_the_save_is_gone_after_a_restore() {
    let mut baker = Baker::new(&floor(20.0), &BakeSettings::default()).unwrap();
    let world = World::new(baker.bake().unwrap());
    baker.add(&create_wall()).unwrap();
    assert!(reload(&world, baker.bake().unwrap()).level().is_reachable(ACROSS[0], ACROSS[1]));

    let mut grid = Grid::from_fn(9, 1, |_, _| true).unwrap();
    let world = World::new(grid.clone());
    grid.set_cell([4, 0], Cell::FLOOR.with_opacity(true)).unwrap();
    assert_eq!(reload(&world, grid).level().cell([4, 0]), Cell::FLOOR);
}

#[test]
fn parts_are_not_lost_in_silence_on_a_navmesh_from_a_file() {
    let mut baker = Baker::new(&floor(20.0), &BakeSettings::default()).unwrap();
    let mut loaded = World::new(Navmesh::from_bytes(baker.bake().unwrap().to_bytes()).unwrap());
    baker.add(&create_wall()).unwrap();
    assert_eq!(
        loaded.restore(World::new(baker.bake().unwrap()).save()),
        Err(RestoreError::Parts(1))
    );
}

#[test]
fn a_removed_door_is_gone_and_its_world_is_restored_onto_a_fresh_bake() {
    let create_door = |name: &str| {
        Geometry::new().door(name, Volume::cuboid([10.0, 0.0, 0.0], [10.1, 2.0, 20.0]))
    };
    let mut baker = Baker::new(&floor(20.0), &BakeSettings::default()).unwrap();
    let mut world = World::new(baker.bake().unwrap());
    for name in ["first", "second", "first"] {
        let door: PartId = baker.add(&create_door(name)).unwrap();
        world.level_mut().update(baker.bake().unwrap());
        assert!(world.level().doors().eq([(name, true)]));
        world.level_mut().set_door_open(name, false).unwrap();
        assert!(!reload(&world, bake(&floor(20.0))).level().is_reachable(ACROSS[0], ACROSS[1]));

        baker.remove(door);
        world.level_mut().update(baker.bake().unwrap());
        for mesh in [world.level(), reload(&world, bake(&floor(20.0))).level()] {
            assert!(mesh.doors().count() == 0 && mesh.is_reachable(ACROSS[0], ACROSS[1]));
        }
    }
}

#[test]
fn after_any_changes_a_world_restored_onto_a_fresh_bake_has_the_same_run() {
    for seed in 0..3 {
        let (level, mut rng) = (cluttered(seed), rng(seed));
        let settings = BakeSettings::default().max_drop_height(seed as f32);
        let mut baker = Baker::new(&level, &settings).unwrap();
        let (mut world, mut parts) = (World::new(baker.bake().unwrap()), Vec::<PartId>::new());
        let fresh = Navmesh::bake(&level, &settings).unwrap();
        world.crowd_mut().set_budget(40);
        for round in 0..25 {
            let [a, b] = [(); 2]
                .map(|()| Vec3::new(rng.random_range(1.0..29.0), 0.0, rng.random_range(1.0..29.0)));
            let (volume, name) =
                (Volume::cuboid(a, a + Vec3::new(0.3, 2.0, 5.0)), format!("door {}", round % 4));
            match rng.random_range(0..7) {
                0 => parts.push(baker.add(&Geometry::new().obstacle(volume)).unwrap()),
                1 | 2 => parts.push(baker.add(&Geometry::new().door(&name, volume)).unwrap()),
                3 if !parts.is_empty() => _ = baker.remove(parts.remove(0)),
                4 => {
                    _ = world
                        .level_mut()
                        .add_links([OffMeshLink::two_way(a, b).door(&name).width(1.0)])
                }
                5 => _ = world.level_mut().remove_links([rng.random_range(0..3)]),
                _ => {}
            }
            world.level_mut().update(baker.bake().unwrap());
            world.level_mut().set_door_open(&name, rng.random_bool(0.3)).ok();
            if rng.random_bool(0.3) {
                world.level_mut().optimise();
            }
            let id: AgentId = world.spawn(Agent::new(a));
            world.agent_mut(id).unwrap().move_to(b, 0.0);
            (0..rng.random_range(0..4)).for_each(|_| world.step(0.1));

            let from_file = Navmesh::from_bytes(world.level().to_bytes()).unwrap();
            let meshes: [Navmesh; 3] = [fresh.clone(), from_file, baker.clone().bake().unwrap()];
            for (index, mesh) in meshes.into_iter().enumerate() {
                assert!(
                    record_run(reload(&world, mesh)) == record_run(world.clone()),
                    "seed {seed}, round {round}, navmesh {index}"
                );
            }
        }
    }
}

#[test]
fn after_any_changes_a_world_restored_onto_a_new_grid_has_the_same_cells_and_run() {
    for seed in 0..6 {
        let mut rng = rng(seed);
        let mut create_cell = || match rng.random_range(0..10) {
            0 | 1 => Cell::WALL,
            2 => Cell::FLOOR.with_cost(1 + seed as u8 % 3).with_opacity(true),
            _ => Cell::FLOOR,
        };
        let fresh = Grid::from_fn(70, 70, |_, _| create_cell()).unwrap();
        let (mut world, mut rng) = (World::new(fresh.clone()), crate::levels::rng(!seed));
        for round in 0..15 {
            let [a, b] =
                [(); 2].map(|()| Vec2::from([(); 2].map(|()| rng.random_range(0.0..70.0))));
            for _ in 0..if round % 2 == 0 { 1 } else { 30 } {
                let cell: Cell = if round % 4 == 0 { create_cell() } else { Cell::PIT };
                world
                    .level_mut()
                    .set_cell([rng.random_range(0..70), rng.random_range(0..70)], cell)
                    .unwrap();
            }
            if rng.random_bool(0.3) {
                world.level_mut().optimise();
            }
            let id: AgentId = world.spawn(Agent::new(a));
            world.agent_mut(id).unwrap().move_to(b, 0.0);
            world.step(0.1);

            let loaded: World<Grid> = reload(&world, fresh.clone());
            let mut cells = (0..70 * 70).map(|index| [index % 70, index / 70]);
            assert!(cells.all(|at| loaded.level().cell(at) == world.level().cell(at)));
            assert!(record_run(loaded) == record_run(world.clone()), "{seed}, {round}");
        }
    }
}

#[test]
fn a_number_out_of_range_is_refused_with_its_field_and_value() {
    let mut world = World::new(bake(&floor(9.0)));
    world.spawn(Agent::new([1.0, 0.0, 1.0]));
    world.noises_mut().emit(Noise::new([1.0, 0.0, 1.0], 2.0));
    world.colliders_mut().insert(Collider::ball(1.0), Vec3::ONE).unwrap();
    for (pointer, value, expected) in [
        ("/agents/slots/0/1/settings/radius", 1e39, "`agents[0].settings.radius` is inf"),
        ("/agents/slots/0/1/settings/speed", -3.5, "`agents[0].settings.speed` is -3.5"),
        ("/agents/slots/0/1/speed", -3.5, "`agents[0].speed` is -3.5"),
        ("/agents/slots/0/1/velocity/2", -1e39, "`agents[0].velocity` is -inf"),
        ("/agents/slots/0/1/order/pace", 7.0, "`agents[0].order.pace` is 7.0"),
        ("/noises/0/range", 1e39, "`noises[0].range` is inf"),
        (
            "/colliders/members/0/1/Ball/radius",
            1e39,
            "`colliders.members[0]` is Ball { radius: inf }",
        ),
    ] {
        let mut json: Value = serde_json::to_value(world.save()).unwrap();
        *json.pointer_mut(pointer).unwrap() = json!(value);
        let message: String = match serde_json::from_value(json) {
            Ok(saved) => world.restore(saved).unwrap_err().to_string(),
            Err(error) => error.to_string(),
        };
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_changed_cell_outside_the_grid_is_refused() {
    let mut world = World::new(Grid::from_fn(9, 9, |_, _| true).unwrap());
    world.level_mut().set_cell([8, 1], Cell::WALL).unwrap();
    let error =
        World::new(Grid::from_fn(5, 5, |_, _| true).unwrap()).restore(world.save()).unwrap_err();
    assert!(
        error.to_string().contains("`level.cells.x` is 8; expected a value in 0..=4"),
        "{error}"
    );
}
