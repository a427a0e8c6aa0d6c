//! Saved worlds and a guard's brain, each stored as JSON and as postcard bytes.

use crate::levels::{LADDER, bake_yard, build_guard_tree, create_grid};
use crate::navmesh::load_navmesh;
use crate::{assert_near, read_golden_file};
use bt::SavedBrain;
use bt_nav::glam::{Vec2, Vec3};
use bt_nav::{
    Agent, AgentId, AgentSettings, ColliderId, Grid, Level, MoveState, Navmesh, Noise,
    QueryOptions, Slot, Target, World,
};
use serde::de::DeserializeOwned;

const DT: f32 = 0.125;

fn read_saves<T: DeserializeOwned>(name: &str) -> [T; 2] {
    [
        serde_json::from_slice(&read_golden_file(&format!("{name}.json"))).unwrap(),
        postcard::from_bytes(&read_golden_file(&format!("{name}.postcard"))).unwrap(),
    ]
}

/// The yard from each format, on the stored navmesh and on a new bake.
fn restore_yards() -> Vec<World<Navmesh>> {
    let mut worlds: Vec<World<Navmesh>> = Vec::new();
    for navmesh in [load_navmesh(), bake_yard()] {
        for saved in read_saves("yard.world") {
            worlds.push_mut(World::new(navmesh.clone())).restore(saved).unwrap();
        }
    }
    worlds
}

fn get_agent_ids<L: Level, const COUNT: usize>(world: &World<L>) -> [AgentId; COUNT] {
    world.agents().map(|(id, _)| id).collect::<Vec<AgentId>>().try_into().unwrap()
}

fn run_for<L: Level>(world: &mut World<L>, seconds: f32) {
    (0..(seconds / DT) as u32).for_each(|_| world.step(DT));
}

#[test]
fn a_world_keeps_its_agents_positions_and_settings() {
    for world in restore_yards() {
        let [walker, climber, guard, stopped, pending]: [&Agent; 5] =
            get_agent_ids(&world).map(|id| world.agent(id).unwrap());
        for (agent, position, destination) in [
            (walker, [3.466, 0.0, 2.868], [11.0, 0.0, 1.0]),
            (climber, [15.0, 0.0, 2.0], [20.0, 2.5, 1.0]),
            (guard, [10.375, 0.0, 4.0], [13.0, 0.0, 4.0]),
            (stopped, [20.0, 2.5, 7.0], [20.0, 2.5, 4.0]),
            (pending, [1.0, 0.0, 5.0], [1.0, 0.0, 3.0]),
        ] {
            assert_near(agent.position(), position);
            assert_near(agent.destination().unwrap(), destination);
            assert!(agent.state().is_moving());
        }
        assert_near(walker.velocity(), [1.196, 0.0, 0.906]);
        assert_near(walker.facing(), [0.797, 0.0, 0.604]);
        assert_near(stopped.home(), [19.0, 2.5, 4.0]);
        assert_eq!(walker.settings(), AgentSettings { speed: 1.5, ..Default::default() });
        let compute_mud_cost = |options: &QueryOptions| -> f32 {
            world.level().with(options).find_path([3.5, 0.0, 4.0], [4.5, 0.0, 4.0]).unwrap().cost()
        };
        assert!((compute_mud_cost(walker.options()) - 3.0).abs() < 0.01);
        assert!((compute_mud_cost(guard.options()) - 1.0).abs() < 0.01);
        assert_eq!(
            climber.settings(),
            AgentSettings { radius: 0.3, priority: 3, links_by_game: true, ..Default::default() }
        );
        assert_eq!(pending.state(), MoveState::Pending);
        assert!(stopped.is_stopped() && !walker.is_stopped());
    }
}

#[test]
fn a_world_keeps_its_doors_colliders_targets_and_noises() {
    for world in restore_yards() {
        let mut doors: Vec<(&str, bool)> = world.level().doors().collect();
        doors.sort_unstable();
        assert_eq!(doors, [("hatch", true), ("north", false), ("south", true)]);

        let [walker, _, _, stopped, _]: [&Agent; 5] =
            get_agent_ids(&world).map(|id| world.agent(id).unwrap());
        let body: ColliderId = walker.body().unwrap();
        assert_eq!(body.entity(), 42);
        assert_eq!(world.colliders().position(body), Some(walker.position()));

        let target: ColliderId = stopped.targets().get(&Slot::DEFAULT).unwrap().collider().unwrap();
        let target_position: Vec3 = Vec3::new(2.0, 0.0, 7.0);
        assert_eq!(target.entity(), 7);
        assert_eq!(world.colliders().position(target), Some(target_position));
        for (layer, expected_count) in [(0, 0), (1, 1), (2, 1)] {
            let overlaps = world.colliders().overlap_sphere([4.0, 0.0, 4.0], 9.0, layer);
            assert_eq!(overlaps.count(), expected_count, "layer {layer}");
        }
        assert_eq!(stopped.targets().last_known(&Slot::DEFAULT), Some(target_position));
        assert_eq!(
            stopped.targets().get(&Slot::from("noise")),
            Some(Target::Point(Vec3::new(3.0, 0.0, 3.0)))
        );

        let expected_noise: Noise = Noise {
            layer: 2,
            seconds: 1.5,
            source: Some(body),
            ..Noise::new([4.0, 0.0, 4.0], 6.0)
        };
        assert!(world.noises().iter().eq([&expected_noise]));
    }
}

#[test]
fn agents_finish_their_moves_around_a_closed_door() {
    for mut world in restore_yards() {
        let [walker, _, _, stopped, pending]: [AgentId; 5] = get_agent_ids(&world);
        run_for(&mut world, 3.5);
        assert!(world.agent(walker).unwrap().position().z > 5.0, "expected the south door");
        assert_near(world.agent(stopped).unwrap().position(), [20.0, 2.5, 7.0]);

        world.agent_mut(stopped).unwrap().resume();
        run_for(&mut world, 10.0);
        for (id, stopping_distance) in [(walker, 0.0), (stopped, 0.0), (pending, 0.5)] {
            let agent: &Agent = world.agent(id).unwrap();
            let distance: f32 = agent.position().distance(agent.destination().unwrap());
            assert_eq!(agent.state(), MoveState::Arrived);
            assert!((distance - stopping_distance).abs() < 0.11, "{distance}");
        }
    }
}

#[test]
fn an_agent_on_a_link_waits_for_the_game_and_then_arrives() {
    for mut world in restore_yards() {
        let [_, climber, ..]: [AgentId; 5] = get_agent_ids(&world);
        run_for(&mut world, 1.0);
        let link = world.agent(climber).unwrap().link().unwrap();
        assert_eq!((link.number, [link.from, link.to]), (0, LADDER));

        world.agent_mut(climber).unwrap().finish_link();
        run_for(&mut world, 3.0);
        assert_eq!(world.agent(climber).unwrap().state(), MoveState::Arrived);
        assert_near(world.agent(climber).unwrap().position(), [20.0, 2.5, 1.0]);
    }
}

#[test]
fn a_restored_patrol_keeps_its_move_and_its_next_waypoint() {
    let saves: [SavedBrain; 2] = read_saves("guard.brain");
    for (mut world, saved) in restore_yards().into_iter().zip(saves.iter().cycle()) {
        let [_, _, guard, ..]: [AgentId; 5] = get_agent_ids(&world);
        let mut brain = build_guard_tree().restore(saved).unwrap();
        let saved_move = world.agent(guard).unwrap().current_move();
        brain.tick(&mut world.view(guard).unwrap(), DT);
        assert_eq!(world.agent(guard).unwrap().current_move(), saved_move);

        let mut destinations: Vec<[f32; 3]> = Vec::new();
        for _ in 0..48 {
            destinations.extend(world.agent(guard).unwrap().destination().map(<[f32; 3]>::from));
            world.step(DT);
            brain.tick(&mut world.view(guard).unwrap(), DT);
        }
        destinations.dedup();
        assert_eq!(destinations, [[13.0, 0.0, 4.0], [13.0, 0.0, 7.0], [10.0, 0.0, 4.0]]);
    }
}

#[test]
fn a_grid_world_keeps_running_arrived_and_failed_moves() {
    for saved in read_saves("grid.world") {
        let mut world: World<Grid> = World::new(create_grid());
        world.restore(saved).unwrap();
        let expected: [(MoveState, [f32; 2]); 3] = [
            (MoveState::UnderWay, [1.973, 1.973]),
            (MoveState::Arrived, [8.5, 3.5]),
            (MoveState::Failed, [0.5, 3.5]),
        ];
        let ids: [AgentId; 3] = get_agent_ids(&world);
        for (id, (state, position)) in ids.into_iter().zip(expected) {
            let agent: &Agent<Vec2> = world.agent(id).unwrap();
            assert_eq!((agent.state(), agent.settings().speed), (state, 2.0));
            assert!(agent.position().distance(position.into()) < 0.01, "{}", agent.position());
        }
        assert_eq!(world.colliders().overlap_sphere([6.5, 1.5], 0.6, 0).count(), 1);

        run_for(&mut world, 10.0);
        let walker: &Agent<Vec2> = world.agent(ids[0]).unwrap();
        assert_eq!(walker.state(), MoveState::Arrived);
        assert!(walker.position().distance(Vec2::new(9.5, 0.5)) < 0.01);
    }
}
