//! `MoveTo` and `PatrolWaypoints`.

use bt::prelude::*;
use bt_nav::{Grid, MoveState, MoveTo, PatrolWaypoints, glam::Vec2};

use super::Scene;
use crate::levels::grid;

fn strip() -> Grid {
    grid(&["........###."])
}

/// The column of each place where the guard comes to rest.
fn stops(scene: &mut Scene<Grid>, count: usize) -> Vec<u32> {
    let mut stops = Vec::new();
    for _ in 0..3000 {
        let was_moving = scene.agent().state().is_moving();
        assert_eq!(scene.frame(), Status::Running);
        if was_moving && !scene.agent().state().is_moving() {
            stops.push(scene.agent().position().x as u32);
        }
        if stops.len() == count {
            break;
        }
    }
    stops
}

fn waypoints(columns: &[f32]) -> PatrolWaypoints<Vec2> {
    PatrolWaypoints::through(columns.iter().map(|x| [x + 0.5, 0.5]))
}

#[test]
fn move_to_succeeds_on_arrival_and_fails_where_it_cannot_arrive() {
    for (x, status, end) in [(6.5, Status::Success, 6.5), (11.5, Status::Failure, 7.75)] {
        let mut scene =
            Scene::new(strip(), [0.5, 0.5], MoveTo::position([x, 0.5]).pace(0.5).build());
        assert_eq!(scene.run(1), Status::Running);
        assert!((scene.agent().velocity().x - 1.75).abs() < 1e-3);
        assert_eq!((scene.finish(), scene.agent().position().x), (Some(status), end));
    }
}

#[test]
fn move_to_cancels_its_own_move_and_no_other() {
    for overruled in [false, true] {
        let mut scene = Scene::new(strip(), [0.5, 0.5], MoveTo::position([7.5, 0.5]).build());
        scene.frame();
        let order = overruled.then(|| scene.agent_mut().move_to([3.5, 0.5], 0.0));
        scene.brain.halt(&mut scene.world.view(scene.guard).unwrap());
        assert_eq!(scene.agent().current_move(), order);
    }
}

#[test]
fn waypoints_are_walked_in_a_loop_or_back_and_forth_and_those_out_of_reach_are_skipped() {
    let looped = waypoints(&[2.0, 4.0, 11.0, 7.0]).build();
    assert_eq!(stops(&mut Scene::new(strip(), [0.5, 0.5], looped), 5), [2, 4, 7, 2, 4]);
    let paced = waypoints(&[2.0, 4.0, 7.0]).back_and_forth().build();
    assert_eq!(stops(&mut Scene::new(strip(), [0.5, 0.5], paced), 6), [2, 4, 7, 4, 2, 4]);
}

#[test]
fn an_interrupted_round_goes_on_to_the_waypoint_it_was_bound_for() {
    let mut scene = Scene::new(strip(), [0.5, 0.5], waypoints(&[2.0, 7.0]).rest(0.0).build());
    assert_eq!(stops(&mut scene, 1), [2]);
    scene.run(1);
    scene.brain.halt(&mut scene.world.view(scene.guard).unwrap());
    assert_eq!(scene.agent().state(), MoveState::Idle);
    assert_eq!(stops(&mut scene, 2), [7, 2]);
}

#[test]
fn a_round_of_one_waypoint_stands_there_and_one_of_none_fails() {
    let mut scene = Scene::new(strip(), [0.5, 0.5], waypoints(&[3.0]).back_and_forth().build());
    assert_eq!((scene.run(5), scene.agent().position().x), (Status::Running, 3.5));
    assert_eq!(Scene::new(strip(), [0.5, 0.5], waypoints(&[]).build()).frame(), Status::Failure);
}

#[cfg(feature = "files")]
#[test]
fn a_file_gives_positions_with_as_many_numbers_as_the_game_has_dimensions() {
    let mut registry = bt::file::Registry::new();
    bt_nav::register(&mut registry);
    let load =
        |node: &str| registry.load_from(&[("a", &*format!("tree a {{ {node}; }}"))], "a", None);
    let tree = load(r#"patrol-waypoints waypoints="[2.5, 0.5], [5.5, 0.5]""#).unwrap();
    assert_eq!(stops(&mut Scene::new(strip(), [0.5, 0.5], tree), 3), [2, 5, 2]);
    assert!(
        load(r#"move-to position="1, 2""#).is_ok()
            && load(r#"move-to position="1, 2, 3""#).is_err()
    );
}
