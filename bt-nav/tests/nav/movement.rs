//! One agent: speeding up, turning, following a goal that moves, and being moved by the game.

use bt_nav::{
    Agent, AgentSettings, Geometry, Grid, Level, MoveState, Navmesh, OffMeshLink, Volume,
    glam::{Vec2, Vec3, Vec3Swizzles},
};
use rand::RngExt;

use crate::levels::{bake, chasm, cluttered, floor, grid, is_on, rng, walled_yard};

const DT: f32 = 1.0 / 60.0;

fn lane() -> Grid {
    Grid::from_fn(40, 3, |_, _| true).unwrap()
}

/// Steps until the move is over, and returns where each step ended.
fn finish<L: Level>(agent: &mut Agent<L::Point>, level: &L) -> Vec<L::Point> {
    let mut trail = Vec::new();
    while agent.state().is_moving() {
        agent.step(level, DT);
        trail.push(agent.position());
        assert!(trail.len() < 6000, "{agent:?}");
    }
    trail
}

fn controlled(position: impl Into<Vec3>) -> Agent {
    Agent::new(position.into())
        .with_settings(AgentSettings { moved_by_game: true, ..Default::default() })
}

#[test]
fn an_agent_speeds_up_cruises_and_brakes_to_its_destination() {
    let settings = AgentSettings { speed: 4.0, acceleration: 2.0, ..Default::default() };
    let (level, mut agent) = (lane(), Agent::new([1.0, 1.5]).with_settings(settings));
    agent.move_to([21.0, 1.5], 0.0);
    for x in [2.0, 5.0, 9.0, 13.0, 17.0, 20.0, 21.0] {
        assert!(agent.state().is_moving());
        agent.step(&level, 1.0);
        assert!((agent.position().x - x).abs() < 1e-4, "{}", agent.position());
    }
    assert_eq!(agent.state(), MoveState::Arrived);
}

#[test]
fn a_fast_agent_passes_several_corners_in_a_step_as_a_slow_frame_rate_does() {
    let level = grid(&[".#...#...", ".#.#.#.#.", "...#...#."]);
    let after = |steps: u32, seconds: f32| {
        let mut agent = Agent::new([0.5, 0.5]).with_speed(50.0);
        agent.move_to([8.5, 2.5], 0.0);
        (0..steps).for_each(|_| agent.step(&level, seconds / steps as f32));
        agent.position()
    };
    for seconds in [0.7, 1.5, 2.0] {
        assert!(after(1, seconds).distance(after(200, seconds)) < 0.01, "{seconds}");
    }
    assert_eq!([after(1, 9.0), after(200, 9.0)], [Vec2::new(8.5, 2.5); 2]);
}

#[test]
fn an_agent_turns_at_its_turn_rate() {
    let settings = AgentSettings { turn_rate: 90.0, ..Default::default() };
    let mut agent = Agent::new([5.0, 1.5]).with_settings(settings);
    agent.face([5.0, 0.0]);
    agent.step(&lane(), 0.5);
    assert!(agent.facing().distance(Vec2::new(1.0, -1.0).normalize()) < 1e-5);
    agent.step(&lane(), 0.6);
    assert_eq!(agent.facing(), Vec2::NEG_Y);
}

#[test]
fn a_stopped_agent_brakes_keeps_its_move_and_resumes() {
    let (level, mut agent) = (lane(), Agent::new([1.0, 1.5]));
    agent.move_to([30.0, 1.5], 0.0);
    agent.step(&level, 2.0);
    let running = agent.position().x;
    agent.stop();
    (0..600).for_each(|_| agent.step(&level, DT));
    assert!((agent.position().x - running - 3.5 * 3.5 / 24.0).abs() < 1e-3);
    assert_eq!((agent.state(), agent.velocity()), (MoveState::UnderWay, Vec2::ZERO));
    agent.resume();
    assert_eq!(finish(&mut agent, &level).last(), Some(&Vec2::new(30.0, 1.5)));
}

#[test]
fn a_warped_agent_starts_from_rest_where_it_is_put() {
    let (level, mut agent) = (lane(), Agent::new([1.0, 1.5]));
    agent.move_to([20.0, 1.5], 0.0);
    agent.step(&level, 2.0);
    agent.warp([39.0, 1.5]);
    assert_eq!((agent.state(), agent.velocity()), (MoveState::Pending, Vec2::ZERO));
    let trail = finish(&mut agent, &level);
    assert!(trail[0].x > 38.99 && trail.is_sorted_by(|a, b| a.x >= b.x));
    assert_eq!(agent.state(), MoveState::Arrived);
}

#[test]
fn between_two_equal_ways_an_agent_keeps_its_own_until_that_is_clearly_beaten() {
    let mesh = bake(&floor(40.0).cuboid([15.0, 0.0, 8.0], [25.0, 3.0, 32.0]));
    let mut agent = Agent::new([5.0, 0.0, 20.0]).with_speed(0.0);
    let mut goes_north = |z: f32| {
        agent.move_to([35.0, 0.0, z], 0.0);
        agent.step(&mesh, DT);
        agent.corners_ahead().next().unwrap().z > 20.0
    };
    assert!(goes_north(21.0));
    assert!((0..900).all(|frame| goes_north(20.0 + 3.5 * (frame as f32 / 30.0).cos().min(0.3))));
    assert!(!(0..300).all(|frame| goes_north(20.0 - frame as f32 / 20.0)));
}

#[test]
fn an_agent_that_follows_a_roaming_goal_stays_on_the_mesh_and_catches_it() {
    for seed in 0..6 {
        let (mesh, mut rng) = (bake(&cluttered(seed)), rng(seed));
        let start = mesh.nearest_point([0.5, 0.0, 15.0], 9.0).unwrap();
        let (mut fox, mut hound) = (Agent::new(start), Agent::new(start).with_speed(2.0));
        for _ in 0..3000 {
            if !fox.state().is_moving() {
                fox.move_to(mesh.random_point(start, 40.0, &mut rng).unwrap(), 0.0);
            }
            fox.step(&mesh, DT);
            let before = hound.position();
            hound.move_to(fox.position(), 0.0);
            hound.step(&mesh, DT);
            assert!(is_on(&mesh, hound.position()) && hound.state() != MoveState::Failed, "{seed}");
            assert!(hound.position().xz().distance(before.xz()) < 2.1 * DT, "{seed}");
        }
        let shortest = mesh.find_path(hound.position(), fox.position()).unwrap().length();
        assert!(hound.remaining_distance().unwrap() < 1.3 * shortest + 1.0, "{seed}");
        finish(&mut hound, &mesh);
        assert!(hound.position().distance(fox.position()) < 0.3, "{seed}");
    }
}

#[test]
fn an_agent_takes_the_other_way_while_a_door_is_closed_and_turns_back_when_it_opens() {
    let wall = |from: f32, to: f32| Geometry::new().cuboid([9.8, 0.0, from], [10.2, 3.0, to]);
    let door = Volume::cuboid([9.9, 0.0, 3.0], [10.1, 2.0, 7.0]);
    let mut mesh =
        bake(&floor(30.0).merge(wall(0.0, 3.0)).merge(wall(7.0, 26.0)).door("gate", door));
    let mut agent = Agent::new([2.0, 0.0, 5.0]);
    agent.move_to([18.0, 0.0, 5.0], 0.0);
    agent.step(&mesh, 1.8);
    mesh.set_door_open("gate", false).unwrap();
    for _ in 0..120 {
        agent.step(&mesh, DT);
        assert!(agent.position().x < 9.7);
    }
    assert!(agent.position().z > 10.0);
    mesh.set_door_open("gate", true).unwrap();
    assert!(finish(&mut agent, &mesh).iter().all(|at| at.z < 14.0));
    assert_eq!(agent.state(), MoveState::Arrived);
}

#[test]
fn an_agent_that_is_knocked_back_off_the_mesh_or_down_a_floor_goes_on_from_there() {
    let balcony = Geometry::new().floor([0.0, 16.0], [20.0, 20.0], 3.0);
    let mesh = bake(&walled_yard().merge(balcony).ramp([2.0, 0.0, 8.0], [2.0, 3.0, 16.0], 3.0));
    let goal = Vec3::new(18.0, 3.0, 18.0);
    for knocked_to in [[4.0, 3.0, 18.5], [15.0, 0.0, 5.0], [23.0, 0.0, 5.0], [12.0, 0.0, 18.0]] {
        let mut agent = Agent::new([6.0, 3.0, 18.0]);
        agent.move_to(goal, 0.0);
        agent.step(&mesh, 1.5);
        agent.set_position(knocked_to);
        let trail = finish(&mut agent, &mesh);
        assert!(trail[0].distance(knocked_to.into()) < 0.1, "{knocked_to:?}");
        assert_eq!((agent.state(), agent.position()), (MoveState::Arrived, goal));
        let climbs = trail.iter().any(|at| (1.0..2.0).contains(&at.y));
        assert_eq!(climbs, knocked_to[1] == 0.0);
    }
}

#[test]
fn an_agent_far_off_the_level_fails_where_it_is() {
    for position in [Vec3::new(90.0, 0.0, 5.0), Vec3::INFINITY] {
        let mut agent = Agent::new(position);
        let start = agent.position();
        agent.move_to([5.0, 0.0, 5.0], 0.0);
        assert_eq!(finish(&mut agent, &bake(&floor(10.0))), [start]);
        assert_eq!((agent.state(), agent.velocity()), (MoveState::Failed, Vec3::ZERO));
    }
}

#[test]
fn a_sluggish_controller_follows_the_desired_velocity_through_clutter() {
    for seed in 0..8 {
        let (mesh, mut rng) = (bake(&cluttered(seed)), rng(seed));
        let mut body = mesh.nearest_point([0.5, 0.0, 15.0], 9.0).unwrap();
        let (mut agent, mut velocity) = (controlled(body), Vec3::ZERO);
        for _ in 0..5 {
            let goal = mesh.random_point(body, 40.0, &mut rng).unwrap();
            agent.move_to(goal, 0.1);
            for _ in 0..3000 {
                agent.step(&mesh, DT);
                assert_eq!(agent.position(), body, "the game's position rules");
                velocity = velocity.lerp(agent.velocity(), rng.random_range(0.1..0.4));
                body = mesh.raycast(body, body + velocity * DT).map_or(body, |ray| {
                    let slid =
                        ray.normal.map_or(Vec3::ZERO, |wall| velocity.reject_from(wall) * DT);
                    mesh.raycast(ray.end, ray.end + slid).unwrap().end
                });
                agent.set_position(body);
                if !agent.state().is_moving() {
                    break;
                }
            }
            assert_eq!(agent.state(), MoveState::Arrived, "{seed}: {body} to {goal}");
            assert!(body.xz().distance(goal.xz()) < 0.2, "{seed}: {body} to {goal}");
        }
    }
}

#[test]
fn an_agent_whose_body_gets_nowhere_notices_that_it_is_stuck() {
    let mut agent = controlled([2.0, 0.0, 5.0]);
    agent.move_to([8.0, 0.0, 5.0], 0.0);
    let frames = finish(&mut agent, &bake(&floor(10.0))).len();
    assert!((235..250).contains(&frames), "{frames}");
    assert!(agent.is_stuck() && agent.state() == MoveState::Failed);
    agent.move_to([8.0, 0.0, 5.0], 0.0);
    assert!(!agent.is_stuck());
}

fn with_jump() -> (Navmesh, [Vec3; 2]) {
    let (mut mesh, ends) = (bake(&chasm()), [Vec3::new(9.0, 0.0, 5.0), Vec3::new(14.0, 0.0, 5.0)]);
    mesh.add_links([OffMeshLink::one_way(ends[0], ends[1])]).unwrap();
    (mesh, ends)
}

#[test]
fn an_agent_waits_at_a_link_for_the_game_to_animate_it() {
    let (mesh, ends) = with_jump();
    let settings = AgentSettings { links_by_game: true, ..Default::default() };
    let mut agent = Agent::new([2.0, 0.0, 2.0]).with_settings(settings);
    agent.move_to([20.0, 0.0, 8.0], 0.0);
    (0..900).for_each(|_| agent.step(&mesh, DT));
    let link = agent.link().unwrap();
    assert_eq!((link.number, [link.from, link.to], agent.position()), (0, ends, ends[0]));

    agent.set_position([11.5, 2.0, 5.0]);
    agent.step(&mesh, DT);
    assert_eq!((agent.position().y, agent.state()), (2.0, MoveState::UnderWay));
    agent.finish_link();
    assert_eq!((agent.position(), agent.link()), (ends[1], None));
    assert_eq!(finish(&mut agent, &mesh).last(), Some(&Vec3::new(20.0, 0.0, 8.0)));
}

#[test]
fn a_body_that_the_game_moves_is_carried_over_a_link() {
    let (mesh, _) = with_jump();
    let mut agent = controlled([2.0, 0.0, 2.0]);
    agent.move_to([20.0, 0.0, 8.0], 0.0);
    for _ in 0..600 {
        agent.step(&mesh, DT);
        agent.set_position(agent.position() + agent.velocity() * DT);
    }
    assert_eq!(agent.state(), MoveState::Arrived);
    assert!(agent.position().distance(Vec3::new(20.0, 0.0, 8.0)) < 0.01);
}

#[test]
fn no_setting_however_absurd_makes_a_number_that_is_not_finite() {
    let (level, odd) =
        (grid(&["..#..", "....."]), [0.0, -1.0, f32::NAN, f32::INFINITY, 1e-30, 3.0]);
    let mut rng = rng(0);
    for _ in 0..500 {
        let mut pick = || odd[rng.random_range(0..odd.len())];
        let [speed, acceleration, turn_rate, radius, height] = [(); 5].map(|()| pick());
        let settings =
            AgentSettings { speed, acceleration, turn_rate, radius, height, ..Default::default() };
        let mut world = bt_nav::World::new(level.clone());
        let ids =
            [0.5, 0.5, 4.5].map(|x| world.spawn(Agent::new([x, 0.5]).with_settings(settings)));
        for _ in 0..10 {
            for (id, x) in ids.into_iter().zip([4.5, pick(), 0.5]) {
                world.agent_mut(id).unwrap().move_to([x, 0.5], pick());
            }
            world.step(pick());
            for (_, agent) in world.agents() {
                assert!(level.nearest_point(agent.position(), 0.0).is_some(), "{agent:?}");
                assert!(
                    agent.velocity().is_finite() && agent.facing().is_normalized(),
                    "{agent:?}"
                );
            }
        }
    }
}
