use bt_nav::{
    Level, MoveState,
    glam::{Vec2, Vec3},
};

use crate::levels::{bake, chasm, floor, grid, nimble, walled_yard};

#[test]
fn a_move_is_pending_then_under_way_then_arrived() {
    let level = grid(&["....."]);
    let mut agent = nimble([0.5, 0.5]).with_speed(2.0);
    assert_eq!(agent.state(), MoveState::Idle);
    agent.move_to([4.5, 0.5], 1.0);
    assert_eq!((agent.state(), agent.remaining_distance()), (MoveState::Pending, None));
    agent.step(&level, 1.0);
    assert_eq!((agent.state(), agent.remaining_distance()), (MoveState::UnderWay, Some(2.0)));
    agent.step(&level, 1.0);
    assert_eq!((agent.state(), agent.position()), (MoveState::Arrived, Vec2::new(3.5, 0.5)));
}

#[test]
fn one_long_step_ends_where_many_short_ones_do() {
    let level = grid(&[".#...", ".#.#.", "...#."]);
    let after = |steps: u32, seconds: f32| {
        let mut agent = nimble([0.5, 0.5]).with_speed(1.0);
        agent.move_to([4.5, 2.5], 0.0);
        (0..steps).for_each(|_| agent.step(&level, seconds / steps as f32));
        agent.position()
    };
    assert!(after(1, 7.0).distance(after(700, 7.0)) < 1e-3);
    assert_eq!(after(1, 1e9), Vec2::new(4.5, 2.5));
    assert_eq!(after(1, f32::INFINITY), Vec2::new(4.5, 2.5));
}

#[test]
fn an_agent_arrives_at_its_latest_destination_however_little_that_moved() {
    let level = grid(&["...................."]);
    let mut agent = nimble([0.5, 0.5]);
    agent.move_to([19.0, 0.5], 0.0);
    agent.step(&level, 0.1);
    agent.move_to([19.5, 0.5], 0.0);
    agent.step(&level, 100.0);
    assert_eq!(agent.position(), Vec2::new(19.5, 0.5));
}

#[test]
fn an_unreachable_destination_fails_at_the_nearest_point() {
    let mut agent = nimble([2.0, 0.0, 5.0]);
    agent.move_to([20.0, 0.0, 5.0], 1.0);
    agent.step(&bake(&chasm()), 60.0);
    assert_eq!(agent.state(), MoveState::Failed);
    assert!((9.3..9.7).contains(&agent.position().x));
}

#[test]
fn cancelling_a_replaced_move_leaves_the_new_one() {
    let mut agent = nimble(Vec3::ZERO);
    let old = agent.move_to(Vec3::X, 0.0);
    let new = agent.move_to(Vec3::Z, 0.0);
    agent.cancel(old);
    assert_eq!(agent.destination(), Some(Vec3::Z));
    agent.cancel(new);
    assert_eq!((agent.state(), agent.destination()), (MoveState::Idle, None));
}

#[test]
fn a_displaced_agent_goes_on_from_where_it_is() {
    let mesh = bake(&walled_yard());
    let mut agent = nimble([5.0, 0.0, 5.0]).with_speed(1.0);
    agent.move_to([15.0, 0.0, 5.0], 0.0);
    agent.step(&mesh, 1.0);
    agent.set_position([15.0, 0.0, 8.0]);
    agent.step(&mesh, 1.0);
    assert!(agent.position().distance(Vec3::new(15.0, 0.0, 7.0)) < 1e-4);
    assert_eq!(agent.home(), Vec3::new(5.0, 0.0, 5.0));
}

#[test]
fn an_agent_plans_again_on_another_level() {
    let (large, small) = (bake(&floor(40.0)), bake(&floor(6.0)));
    let mut agent = nimble([1.0, 0.0, 1.0]);
    agent.move_to([39.0, 0.0, 39.0], 0.0);
    agent.step(&large, 0.1);
    agent.step(&small, 60.0);
    assert_eq!(agent.state(), MoveState::Failed);
    assert!(small.nearest_point(agent.position(), 0.01).is_some());
}

#[test]
fn bad_numbers_leave_an_agent_where_it_is() {
    let level = grid(&["....."]);
    let start = Vec2::new(0.5, 0.5);
    let cases = [(f32::NAN, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, f32::NAN), (0.0, f32::INFINITY)];
    for (speed, dt) in cases {
        let mut agent = nimble(start).with_speed(speed);
        agent.move_to([4.5, 0.5], f32::NAN);
        agent.step(&level, dt);
        assert_eq!((agent.state(), agent.position()), (MoveState::UnderWay, start));
    }
    let mut agent = nimble(start);
    agent.move_to([f32::NAN, 0.5], 0.0);
    agent.step(&level, 1.0);
    agent.face([f32::NAN, 0.5]);
    assert_eq!(
        (agent.state(), agent.position(), agent.facing()),
        (MoveState::Failed, start, Vec2::X)
    );
}

#[test]
fn a_goal_that_comes_just_within_reach_is_reached() {
    let level = grid(&["...##"]);
    let mut agent = nimble([0.5, 0.5]);
    for (x, outcome) in [(4.02, MoveState::Failed), (3.98, MoveState::Arrived)] {
        agent.move_to([x, 0.5], 0.0);
        agent.step(&level, 10.0);
        assert_eq!(agent.state(), outcome);
    }
}

#[test]
fn an_agent_sent_to_either_face_of_a_wall_in_turn_goes_there_each_time() {
    let (mesh, mut agent) = (bake(&walled_yard()), nimble([5.0, 0.0, 5.0]));
    for x in [9.7, 10.3].repeat(4) {
        agent.move_to([x, 0.0, 5.0], 0.0);
        agent.step(&mesh, 60.0);
        assert!((agent.position().x - x).abs() < 0.7, "{x}");
    }
}
