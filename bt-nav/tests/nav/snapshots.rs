//! Rolling a whole world back, and saving it.

use bt::prelude::*;
use bt_nav::{
    Agent, AgentId, BakeSettings, Baker, Chase, Collider, Geometry, HearNoise, Investigate,
    NavView, Noise, OffMeshLink, Patrol, QueryOptions, SeeTarget, Slot, Volume, World, glam::Vec3,
};

use crate::levels::walled_yard;

/// Guards, an intruder, a door, a link, noises and a crate, with too small a budget for a frame to
/// finish a search.
#[derive(Clone)]
struct Game {
    frame: u32,
    world: World,
    guards: Vec<(AgentId, Brain<NavView<'static>>)>,
    intruder: AgentId,
    /// The level without the crate, and with it.
    meshes: [bt_nav::Navmesh; 2],
}

fn tree() -> Tree<NavView<'static>> {
    let chase =
        reactive_sequence().child(SeeTarget::within(6.0).angle(200.0)).child(Chase::default());
    let search = reactive_sequence()
        .child(HearNoise::default().force_success())
        .child(Investigate::default());
    selector().child(chase).child(search).child(Patrol::within(12.0)).build()
}

impl Game {
    fn new() -> Self {
        let level = walled_yard().door("gate", Volume::cuboid([9.9, 0.0, 15.0], [10.1, 3.0, 20.0]));
        let mut baker = Baker::new(&level, &BakeSettings::default()).unwrap();
        let bare = baker.bake().unwrap();
        baker.add(&Geometry::new().obstacle(Volume::cylinder([6.0, 0.0, 12.0], 1.0, 2.0))).unwrap();
        let meshes = [bare, baker.bake().unwrap()];

        let mut world = World::new(meshes[0].clone());
        world
            .level_mut()
            .add_links([OffMeshLink::two_way([9.0, 0.0, 2.0], [11.0, 0.0, 2.0])])
            .unwrap();
        world.crowd_mut().set_budget(3);
        let body = world.colliders_mut().insert(Collider::capsule(0.4, 1.8), Vec3::ONE).unwrap();
        let intruder = Agent::new([1.0, 0.0, 1.0])
            .with_body(body)
            .with_options(QueryOptions::new().exclude(2));
        let (intruder, tree) = (world.spawn(intruder), tree());
        let guard = |seed: u8| {
            (
                world.spawn(Agent::new([3.0 + 2.7 * f32::from(seed), 0.0, 9.0])),
                tree.spawn(seed.into()),
            )
        };
        Self { frame: 0, guards: (0..6).map(guard).collect(), world, intruder, meshes }
    }

    /// The game's own changes come last, so that a save falls between them and the next step.
    fn play(&mut self) {
        let (world, frame) = (&mut self.world, self.frame);
        for (id, brain) in &mut self.guards {
            brain.tick(&mut world.view(*id).unwrap(), 0.05);
        }
        world.step(0.05);
        let corner =
            [[18.0, 0.0, 18.0], [2.0, 0.0, 3.0], [17.0, 0.0, 4.0]][frame as usize / 130 % 3];
        world.agent_mut(self.intruder).unwrap().move_to(corner, 0.0);
        world.level_mut().set_door_open("gate", frame % 170 < 100).unwrap();
        if frame % 110 == 0 {
            world.noises_mut().emit(Noise::new([15.0, 0.0, 12.0], 12.0));
        }
        if frame % 90 == 0 {
            world.level_mut().update(self.meshes[frame as usize / 90 % 2].clone());
        }
        self.frame += 1;
    }

    fn state(&self) -> Vec<[Vec3; 3]> {
        self.world
            .agents()
            .map(|(_, agent)| [agent.position(), agent.velocity(), agent.facing()])
            .collect()
    }

    fn after(mut self, frames: u32) -> Self {
        (0..frames).for_each(|_| self.play());
        self
    }

    fn is_chasing(&self) -> bool {
        self.world.agents().any(|(_, agent)| {
            agent.targets().get(&Slot::DEFAULT).and_then(|t| t.collider()).is_some()
        })
    }
}

#[test]
fn rewinding_eight_frames_on_every_frame_gives_the_straight_run() {
    let mut straight = Game::new().after(8);
    let (mut past, mut chased) = (Game::new(), 0);
    for _ in 0..500 {
        straight.play();
        past = past.clone().after(1);
        assert_eq!(past.clone().after(8).state(), straight.state());
        chased += u32::from(straight.is_chasing());
    }
    assert!(chased > 100);
}

#[cfg(all(feature = "serde", feature = "baked"))]
mod saves {
    use bt_nav::{Level, Navmesh, RestoreError, SavedWorld};
    use rand::RngExt;
    use serde_json::Value;

    use super::*;
    use crate::levels::{bake, floor, rng};

    fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    }

    #[test]
    fn a_game_saved_at_any_moment_goes_on_exactly_as_the_unsaved_one() {
        let (mut game, tree, mut chased) = (Game::new().after(1), tree(), 0);
        for _ in 0..90 {
            let mut world = World::new(Navmesh::from_bytes(game.world.level().to_bytes()).unwrap());
            world.restore(through_json(&game.world.save())).unwrap();
            let guards = game
                .guards
                .iter()
                .map(|(id, brain)| (*id, tree.restore(&brain.save().unwrap()).unwrap()));
            let loaded = Game { world, guards: guards.collect(), ..game.clone() };
            assert_eq!(loaded.after(60).state(), game.clone().after(60).state(), "{}", game.frame);
            chased += u32::from(game.is_chasing());
            game = game.after(5);
        }
        assert!(chased > 20);
    }

    #[test]
    fn newcomers_get_the_same_ids_after_a_restore_as_in_the_unsaved_game() {
        let add = |world: &mut World| {
            let body = world.colliders_mut().insert(Collider::ball(0.4), Vec3::ONE).unwrap();
            (world.spawn(Agent::new(Vec3::ONE).with_body(body)), body)
        };
        let [mut world, mut loaded] = [(); 2].map(|()| World::new(bake(&floor(9.0))));
        let old = [(); 6].map(|()| add(&mut world));
        [3, 0, 4, 1].into_iter().for_each(|i| drop(world.despawn(old[i].0)));
        loaded.restore(through_json(&world.save())).unwrap();
        for _ in 0..6 {
            assert_eq!(add(&mut loaded), add(&mut world));
        }
        assert!(loaded.agent(old[0].0).is_none() && loaded.agent(old[2].0).is_some());
    }

    #[test]
    fn a_save_brings_back_its_doors_and_is_refused_by_a_level_without_them() {
        let (saved, mut fresh) = (Game::new().after(120).world.save(), Game::new().world);
        fresh.restore(saved.clone()).unwrap();
        assert!(fresh.level().doors().eq([("gate", false)]));
        let mut other = World::new(bake(&floor(9.0)));
        assert!(matches!(other.restore(saved), Err(RestoreError::Door(_))));
        assert_eq!(other.agents().count(), 0);
    }

    #[test]
    fn on_other_ground_saved_agents_plan_again() {
        let gate = Volume::cuboid([0.0, 0.0, 0.0], [0.1, 2.0, 1.0]);
        let mut world = World::new(bake(&floor(19.0).door("gate", gate)));
        world.restore(Game::new().after(120).world.save()).unwrap();
        (0..400).for_each(|_| world.step(0.05));
        let is_done = |agent: &Agent| {
            !agent.state().is_moving()
                && world.level().nearest_point(agent.position(), 0.01).is_some()
        };
        assert!(world.agents().all(|(_, agent)| is_done(agent)));
    }

    fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
            Value::Object(fields) => fields.values_mut().for_each(|field| numbers(field, found)),
            Value::Number(_) => found.push(value),
            _ => {}
        }
    }

    #[test]
    fn a_save_with_wrong_numbers_in_it_causes_no_panic() {
        let (mut game, mut rng, mut restored) = (Game::new(), rng(0), 0);
        for _ in 0..800 {
            game.play();
            let (mut json, mut found) =
                (serde_json::to_value(game.world.save()).unwrap(), Vec::new());
            numbers(&mut json, &mut found);
            for _ in 0..4 {
                let index = rng.random_range(0..found.len());
                *found[index] = match found[index].is_f64() {
                    true => [0.0, -1.0, 1e30, -1e39, 1e-40][rng.random_range(0..5)].into(),
                    false => [0, 1, 7, 90, u32::MAX][rng.random_range(0..5)].into(),
                };
            }
            let mut world = game.world.clone();
            if serde_json::from_value::<SavedWorld>(json)
                .is_ok_and(|saved| world.restore(saved).is_ok())
            {
                world.spawn(Agent::new(Vec3::ONE));
                (0..20).for_each(|_| world.step(0.05));
                restored += 1;
            }
        }
        assert!(restored > 200, "{restored}");
    }
}

#[test]
fn numbers_that_are_not_finite_do_not_spoil_a_save() {
    use bt_nav::{Noise, Slot, Target};

    let grid = bt_nav::Grid::from_fn(9, 9, |_, _| true).unwrap();
    for bad in [f32::NAN, f32::INFINITY] {
        let (mut world, nowhere) = (World::new(grid.clone()), bt_nav::glam::Vec2::new(bad, 1.0));
        let [a, b, c, _] =
            [[1.0; 2], [3.0; 2], [5.0; 2], [bad; 2]].map(|at| world.spawn(Agent::new(at)));
        world.agent_mut(a).unwrap().move_to(nowhere, bad);
        world.agent_mut(b).unwrap().set_position(nowhere);
        let agent = world.agent_mut(c).unwrap();
        agent.move_to([8.0, 8.0], 0.0);
        agent.warp(nowhere);
        agent.set_home(nowhere);
        agent.targets_mut().set(&Slot::DEFAULT, Some(Target::Point(nowhere)));
        world.noises_mut().emit(Noise::new(nowhere, 1.0));
        world.noises_mut().emit(Noise { seconds: bad, ..Noise::new([1.0, 1.0], bad) });
        for _ in 0..3 {
            let json = serde_json::to_string(&world.save()).unwrap();
            World::new(grid.clone()).restore(serde_json::from_str(&json).unwrap()).unwrap();
            world.step(0.1);
        }
        assert_eq!(world.agent(a).unwrap().state(), bt_nav::MoveState::Failed);
    }
}

#[test]
fn a_world_saved_in_version_1_still_opens_and_goes_on() {
    use bt_nav::{MoveState, Slot, Target};

    let mut world = World::new(crate::levels::bake(
        &crate::levels::floor(20.0).cuboid([9.0, 0.0, 0.0], [9.4, 3.0, 12.0]),
    ));
    world.restore(serde_json::from_str(include_str!("version-1.world.json")).unwrap()).unwrap();
    assert_eq!(world.noises().iter().count(), 1);
    (0..100).for_each(|_| world.step(0.1));
    let (_, agent) = world.agents().next().unwrap();
    let (goal, body) = ([18.0, 0.0, 2.0].into(), agent.body().unwrap());
    assert_eq!(
        (agent.state(), agent.targets().get(&Slot::DEFAULT)),
        (MoveState::Arrived, Some(Target::Point(goal)))
    );
    assert_eq!((body.entity(), world.colliders().position(body)), (7, Some(agent.position())));
    assert!(agent.position().distance(goal) < 1e-3);
}

#[test]
fn a_change_to_a_cloned_grid_copies_a_small_part_of_it() {
    use bt_nav::{Cell, Grid};

    let grid = Grid::from_fn(500, 500, |x, y| x % 10 < 6 || y % 10 < 6).unwrap();
    let mut world: World<Grid> = World::new(grid);
    let memory = allocation_counter::measure(|| {
        let snapshot: World<Grid> = world.clone();
        world.level_mut().set_cell([250, 246], Cell::WALL).unwrap();
        assert_eq!(snapshot.level().cell([250, 246]), Cell::FLOOR);
    });
    // The grid's tables take over 7 MB.
    assert!(memory.bytes_max < 700_000, "{}", memory.bytes_max);
}
