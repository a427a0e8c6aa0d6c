//! Levels that change under the agents' feet.

use bt_nav::{
    Agent, AgentSettings, BakeError, BakeSettings, Baker, Crowd, Geometry, Level, MoveState,
    Navmesh, OffMeshLink, Volume, World,
    glam::{Vec2, Vec3, Vec3Swizzles},
};
use rand::RngExt;

use crate::levels::{bake, chasm, floor, is_on, rng, walled_yard};

const DT: f32 = 1.0 / 60.0;

fn editable(level: &Geometry) -> (Baker, Navmesh) {
    let mut baker = Baker::new(level, &BakeSettings::default()).unwrap();
    let mesh = baker.bake().unwrap();
    (baker, mesh)
}

fn chest(x: f32, z: f32) -> Geometry {
    Geometry::new().obstacle(Volume::cuboid([x - 1.0, 0.0, z - 1.0], [x + 1.0, 2.0, z + 1.0]))
}

fn length(mesh: &Navmesh, from: Vec3, to: Vec3) -> Option<(bool, f32)> {
    mesh.find_path(from, to).map(|path| (path.is_complete(), path.length()))
}

fn outlines(mesh: &Navmesh) -> Vec<Vec<Vec3>> {
    mesh.polygons().map(Iterator::collect).collect()
}

#[test]
fn after_any_series_of_edits_the_mesh_and_its_paths_are_those_of_a_fresh_bake() {
    for seed in 0..4 {
        let (mut rng, base) = (rng(seed), floor(40.0).cuboid([19.8, 0.0, 0.0], [20.2, 3.0, 33.0]));
        let ((mut baker, mut mesh), mut parts) = (editable(&base), Vec::new());
        for _ in 0..25 {
            let at = Vec3::new(rng.random_range(3.0..42.0), 0.0, rng.random_range(3.0..42.0));
            let size = Vec3::from([9.0, 2.5, 9.0].map(|most| rng.random_range(0.1..most)));
            let part = match rng.random_range(0..7) {
                0 => Geometry::new().obstacle(Volume::cuboid(at, at + size)),
                1 => Geometry::new().obstacle(Volume::cylinder(at, size.x / 3.0, size.y)),
                2 => Geometry::new().cuboid(at, at + size),
                3 => Geometry::new().ramp(at, at + size, 2.0),
                4 => Geometry::new().floor(at.xz(), at.xz() + 2.0 * size.xz(), 0.0),
                _ => Geometry::new(),
            };
            if part == Geometry::new() && !parts.is_empty() {
                let (id, _) = parts.remove(rng.random_range(0..parts.len()));
                assert!(baker.remove(id) && !baker.remove(id));
            } else {
                parts.push((baker.add(&part).unwrap(), part));
            }
            if rng.random_bool(0.6) {
                mesh.update(baker.bake().unwrap());
            }
        }
        mesh.update(baker.bake().unwrap());
        let fresh = bake(&parts.into_iter().fold(base, |level, (_, part)| level.merge(part)));
        assert!(outlines(&mesh) == outlines(&fresh), "{seed}");

        let (mut optimised, mut totals) = (mesh.clone(), Vec2::ZERO);
        optimised.optimise();
        for _ in 0..200 {
            let [from, to] = [(); 2]
                .map(|()| Vec3::new(rng.random_range(0.0..40.0), 0.5, rng.random_range(0.0..40.0)));
            assert_eq!(optimised.find_path(from, to), fresh.find_path(from, to));
            assert_eq!(mesh.can_see(from, to), fresh.can_see(from, to));
            let [ours, theirs] =
                [&mesh, &fresh].map(|mesh| length(mesh, from, to).unwrap_or_default());
            assert!(ours.0 == theirs.0 && ours.1 <= 1.1 * theirs.1, "{seed}: {from} to {to}");
            totals += Vec2::new(ours.1, theirs.1);
        }
        assert!((totals.x / totals.y - 1.0).abs() < 0.005, "{totals}");
    }
}

#[test]
fn an_obstacle_is_kept_clear_of_and_blocks_sight_but_spares_other_floors() {
    let (mut baker, mut mesh) = editable(&floor(20.0).floor([0.0, 0.0], [20.0, 20.0], 3.0));
    let (middle, eyes) = (Vec3::new(10.0, 0.0, 10.0), [[5.0, 1.6, 10.0], [15.0, 1.6, 10.0]]);
    let barrel = baker.add(&Geometry::new().obstacle(Volume::cylinder(middle, 1.0, 3.0))).unwrap();
    mesh.update(baker.bake().unwrap());
    let gap = mesh.nearest_point(middle, 2.0).unwrap().distance(middle);
    assert!((1.2..1.7).contains(&gap) && !mesh.can_see(eyes[0], eyes[1]), "{gap}");
    assert!(mesh.nearest_point(middle.with_y(3.0), 0.01).is_some());

    baker.remove(barrel);
    mesh.update(baker.bake().unwrap());
    assert!(is_on(&mesh, middle) && mesh.can_see(eyes[0], eyes[1]));
}

#[test]
fn tiles_load_and_unload_as_the_wanted_part_moves() {
    let road = Geometry::new().floor([0.0, 0.0], [120.0, 8.0], 0.0);
    let mut baker = Baker::new(&road, &BakeSettings::default()).unwrap();
    baker.set_loaded([[[0.0, 0.0], [20.0, 8.0]]]);
    let mut world = World::new(baker.bake().unwrap());
    let id = world.spawn(Agent::new([2.0, 0.0, 4.0]).with_speed(10.0));
    world.agent_mut(id).unwrap().move_to([118.0, 0.0, 4.0], 0.0);
    for _ in 0..60 {
        let at = world.agent(id).unwrap().position().xz();
        baker.set_loaded([[at - 10.0, at + 15.0]]);
        world.level_mut().update(baker.bake().unwrap());
        assert!(world.level().area() < 40.0 * 8.0);
        world.step(0.25);
    }
    assert_eq!(world.agent(id).unwrap().state(), MoveState::Arrived);

    baker.set_loaded([[[-1e30, -1e30], [f32::INFINITY; 2]]]);
    assert!(outlines(&baker.bake().unwrap()) == outlines(&bake(&road)));
}

#[test]
fn a_faulty_part_is_refused_or_can_be_taken_out_again() {
    let (mut baker, mesh) = editable(&floor(20.0));
    assert!(matches!(baker.add(&chest(f32::NAN, 0.0)), Err(BakeError::Volume { .. })));
    let ocean = baker.add(&floor(50_000.0)).unwrap();
    assert!(matches!(baker.bake(), Err(BakeError::TooLarge { .. })));
    baker.remove(ocean);
    assert!(outlines(&baker.bake().unwrap()) == outlines(&mesh));
}

#[test]
fn doors_keep_their_state_and_links_wait_for_their_ground() {
    let gate = Volume::cuboid([18.0, 0.0, 0.0], [18.1, 2.0, 10.0]);
    let (mut baker, mut mesh) = editable(&chasm().door("gate", gate));
    mesh.add_links([OffMeshLink::two_way([9.0, 0.0, 5.0], [14.0, 0.0, 5.0]).door("winch")])
        .unwrap();
    mesh.set_door_open("gate", false).unwrap();
    let crosses = |mesh: &Navmesh| mesh.is_reachable([2.0, 0.0, 2.0], [16.0, 0.0, 1.0]);

    let rubble = Geometry::new().obstacle(Volume::cuboid([6.0, 0.0, 2.0], [10.0, 1.0, 8.0]));
    let rubble = baker.add(&rubble).unwrap();
    mesh.update(baker.bake().unwrap());
    assert!(!crosses(&mesh));
    baker.remove(rubble);
    mesh.update(std::thread::spawn(move || baker.bake().unwrap()).join().unwrap());
    assert!(crosses(&mesh) && mesh.doors().eq([("gate", false), ("winch", true)]));
    mesh.set_door_open("winch", false).unwrap();
    assert!(!crosses(&mesh));
}

/// Runs for a few frames, and returns the work of the searches in them.
fn searches(mesh: &Navmesh, agent: &mut Agent) -> u32 {
    let mut crowd = Crowd::new();
    let frame = |_| {
        crowd.prepare(mesh, [&mut *agent]);
        crowd.step(agent, mesh, DT);
        crowd.work()
    };
    (0..3).map(frame).sum()
}

#[test]
fn only_agents_whose_paths_are_touched_plan_again() {
    let door = Volume::cuboid([50.0, 0.0, 50.0], [50.1, 2.0, 55.0]);
    let (mut baker, mut mesh) =
        editable(&floor(60.0).cuboid([29.8, 0.0, 0.0], [30.2, 3.0, 30.0]).door("far", door));
    let mut agent = Agent::new([20.0, 0.0, 20.0]);
    agent.move_to([45.0, 0.0, 20.0], 0.0);
    assert!(searches(&mesh, &mut agent) > 0);

    // Before its polygons in their order, so that those are numbered anew.
    let far = baker.add(&chest(5.0, 5.0)).unwrap();
    mesh.update(baker.bake().unwrap());
    mesh.set_door_open("far", false).unwrap();
    assert_eq!(searches(&mesh, &mut agent), 0);
    baker.remove(far);
    mesh.update(baker.bake().unwrap());
    mesh.optimise();
    mesh.set_door_open("far", true).unwrap();
    assert_eq!(searches(&mesh, &mut agent), 0);

    // In a polygon that the path crosses, but not in its way.
    baker.add(&chest(36.0, 21.0)).unwrap();
    mesh.update(baker.bake().unwrap());
    assert_eq!(searches(&mesh, &mut agent), 0);

    baker.add(&chest(38.0, 25.0)).unwrap();
    mesh.update(baker.bake().unwrap());
    assert!(searches(&mesh, &mut agent) > 0);
    while agent.state().is_moving() {
        agent.step(&mesh, DT);
        assert!(is_on(&mesh, agent.position()));
    }
    assert_eq!(agent.state(), MoveState::Arrived);
}

#[test]
fn an_agent_takes_a_short_cut_that_opens_away_from_its_path() {
    let wall = |from: f32, to: f32| Geometry::new().cuboid([29.8, 0.0, from], [30.2, 3.0, to]);
    let (mut baker, _) = editable(&floor(60.0).merge(wall(7.0, 55.0)).merge(wall(0.0, 3.0)));
    let plug = baker.add(&wall(3.0, 7.0)).unwrap();
    let (mut mesh, mut agent) = (baker.bake().unwrap(), Agent::new([2.0, 0.0, 10.0]));
    agent.move_to([58.0, 0.0, 10.0], 0.0);
    agent.step(&mesh, DT);
    assert!(agent.remaining_distance() > Some(100.0));
    baker.remove(plug);
    mesh.update(baker.bake().unwrap());
    agent.step(&mesh, DT);
    assert!(agent.remaining_distance() < Some(60.0));
}

#[test]
fn a_crowd_stays_on_a_mesh_that_keeps_changing_under_it() {
    let ((mut baker, mesh), mut rng) = (editable(&walled_yard()), rng(3));
    let mut world = World::new(mesh);
    let mut spot = || Vec3::new(rng.random_range(1.0..19.0), 0.0, rng.random_range(1.0..19.0));
    let ids = [true, false].repeat(8).into_iter().map(|avoidance| {
        world.spawn(
            Agent::new(spot()).with_settings(AgentSettings { avoidance, ..Default::default() }),
        )
    });
    let (ids, mut dropped, mut arrivals): (Vec<_>, _, _) = (ids.collect(), None, 0);
    for frame in 0..1500 {
        if frame % 25 == 0 {
            let at = spot();
            dropped.replace(baker.add(&chest(at.x, at.z)).unwrap()).map(|old| baker.remove(old));
            world.level_mut().update(baker.bake().unwrap());
        }
        for &id in &ids {
            let agent = world.agent_mut(id).unwrap();
            if !agent.state().is_moving() {
                arrivals += u32::from(agent.state() == MoveState::Arrived);
                agent.move_to(spot(), 0.0);
            }
        }
        world.step(DT);
        // One on whom the chest has fallen walks out of it.
        let walkers = world
            .agents()
            .map(|(_, agent)| agent)
            .filter(|agent| agent.state() == MoveState::UnderWay);
        assert!(
            frame % 25 < 24 || walkers.map(Agent::position).all(|at| is_on(world.level(), at)),
            "{frame}"
        );
    }
    assert!(arrivals > 50, "{arrivals}");
}

#[test]
fn an_agent_that_loses_its_ground_stays_on_its_side_of_a_wall_or_a_door() {
    let (min, max) = ([10.0, 0.0, 0.0], [10.2, 3.0, 20.0]);
    let door = floor(20.0).door("door", Volume::cuboid(min, max));
    for (level, depth) in
        [floor(20.0).cuboid(min, max), door].iter().flat_map(|it| [(it, 1.2), (it, 3.0)])
    {
        let (mut baker, mut mesh) = editable(level);
        mesh.set_door_open("door", false).ok();
        let mut world = World::new(mesh);
        let id = world.spawn(Agent::new([9.4, 0.0, 6.0]));
        world.agent_mut(id).unwrap().move_to([9.4, 0.0, 18.0], 0.0);
        world.step(0.3);
        let rubble = Volume::cuboid([9.4 - depth, 0.0, 6.5 - depth], [10.0, 2.0, 6.5 + depth]);
        baker.add(&Geometry::new().obstacle(rubble)).unwrap();
        world.level_mut().update(baker.bake().unwrap());
        for _ in 0..600 {
            world.step(DT);
            assert!(world.agent(id).unwrap().position().x < 10.0);
        }
        assert_eq!(world.agent(id).unwrap().state(), MoveState::Arrived);
    }
}

#[test]
fn all_the_ground_can_be_streamed_out_and_in_again() {
    let (mut baker, mesh) = editable(&floor(20.0));
    let (mut world, from, to) = (World::new(mesh), [2.0, 0.0, 2.0], [18.0, 0.0, 18.0]);
    let id = world.spawn(Agent::new(from));
    for (loaded, state) in [(500.0, MoveState::Failed), (0.0, MoveState::Arrived)] {
        world.agent_mut(id).unwrap().move_to(to, 0.0);
        world.step(DT);
        baker.set_loaded([[[loaded; 2], [loaded + 20.0; 2]]]);
        world.level_mut().update(baker.bake().unwrap());
        world.level_mut().optimise();
        assert_eq!(world.level().nearest_point(from, 1e4).is_some(), loaded == 0.0);
        assert_eq!(world.level().find_path(from, to).is_some(), loaded == 0.0);
        world.agent_mut(id).unwrap().move_to(to, 0.0);
        (0..600).for_each(|_| world.step(DT));
        assert_eq!(world.agent(id).unwrap().state(), state);
    }
}

#[test]
fn an_update_with_a_link_allocates_nothing_in_proportion_to_the_level() {
    let measure_update = |side: f32| {
        let (mut baker, mut mesh) = editable(&floor(side));
        mesh.add_links([OffMeshLink::two_way([2.0, 0.0, 2.0], [9.0, 0.0, 9.0])]).unwrap();
        baker.add(&chest(30.0, 30.0)).unwrap();
        let next: Navmesh = baker.bake().unwrap();
        let memory = allocation_counter::measure(|| mesh.update(next));
        (memory.bytes_total, memory.bytes_current)
    };
    assert_eq!(measure_update(60.0), measure_update(600.0));
}
