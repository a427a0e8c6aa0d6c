use bt::prelude::*;
use bt_nav::{
    Grid, Level, MoveState, Patrol,
    glam::{Vec2, Vec3},
};

use super::{Scene, guard_tree};
use crate::levels::{bake, floor, grid};

#[test]
fn a_patrol_rests_walks_near_home_rests_again_and_never_finishes() {
    fn check<L: Level + 'static>(
        level: L,
        home: L::Point,
        distance: fn(L::Point, L::Point) -> f32,
    ) {
        let mut scene = Scene::new(level, home, Patrol::within(3.0).build());
        let (mut rested, mut walks) = (0, 0);
        for _ in 0..3600 {
            let before = scene.agent().current_move();
            assert_eq!(scene.frame(), Status::Running);
            let agent = scene.agent();
            if agent.current_move() != before {
                assert!((60..=62).contains(&rested), "rested for {rested} frames");
                assert!(distance(agent.destination().unwrap(), home) <= 3.0);
                walks += 1;
                rested = 0;
            } else if !agent.state().is_moving() {
                let short = agent.destination().map(|point| distance(point, agent.position()));
                assert!(short.is_none_or(|short| short < 0.501));
                rested += 1;
            }
        }
        assert!(walks > 20);
    }
    check(bake(&floor(20.0)), Vec3::new(12.0, 0.0, 12.0), Vec3::distance);
    check(Grid::from_fn(20, 20, |_, _| true).unwrap(), Vec2::new(12.0, 12.0), Vec2::distance);
}

#[test]
fn a_patrol_with_no_ground_in_range_stays_put() {
    let spawn = Vec3::new(5.0, 0.0, 5.0);
    let mut scene = Scene::new(bake(&floor(10.0)), spawn, Patrol::default().build());
    scene.agent_mut().set_home([100.0, 0.0, 100.0]);
    assert_eq!(scene.run(5), Status::Running);
    assert_eq!((scene.agent().position(), scene.agent().state()), (spawn, MoveState::Idle));
}

#[test]
fn the_patrol_resumes_at_the_spawn_after_a_chase_from_the_very_first_tick() {
    let spawn = Vec3::new(3.0, 0.0, 3.0);
    let mut scene = Scene::new(bake(&floor(30.0)), spawn, guard_tree(2.0));
    let intruder = scene.add([4.5, 0.0, 3.0]);
    for frame in 0..600 {
        scene.put(intruder, [4.5 + frame as f32 / 30.0, 0.0, 3.0]);
        scene.frame();
        assert!(!scene.is_running("patrol"));
    }
    assert!(scene.agent().position().x > 20.0);
    scene.world.colliders_mut().remove(intruder);
    scene.run(10);
    for _ in 0..600 {
        scene.frame();
        assert!(scene.agent().position().distance(spawn) <= 1.5);
    }
}

#[test]
fn a_stopped_patrol_cancels_its_own_move_and_no_other() {
    for overruled in [false, true] {
        let patrol = Patrol::within(9.0).rest(0.0).stopping_distance(0.0);
        let mut scene = Scene::new(grid(&[".........."]), [0.5, 0.5], patrol.build());
        scene.frame();
        assert_eq!(scene.agent().state(), MoveState::UnderWay);
        let order = overruled.then(|| scene.agent_mut().move_to([9.5, 0.5], 0.0));
        scene.brain.halt(&mut scene.world.view(scene.guard).unwrap());
        assert_eq!(scene.agent().current_move(), order);
    }
}

#[test]
fn a_negative_or_nan_range_is_refused_when_the_tree_is_built() {
    for range in [-1.0, f32::NAN] {
        let error = Patrol::within(range).try_build::<bt_nav::NavView>().unwrap_err();
        assert!(error.to_string().contains("range"), "{error}");
    }
}
