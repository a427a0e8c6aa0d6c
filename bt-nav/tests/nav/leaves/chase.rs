use bt::prelude::*;
use bt_nav::{
    Chase, Geometry, Grid, Level, MoveState, Navmesh, Target,
    glam::{Vec2, Vec3},
};

use rand::RngExt;

use super::{DT, Scene, guard_tree};
use crate::levels::{bake, chasm, cluttered, floor, grid, nimble, rng, walled_yard};

fn chaser(level: &Geometry, spawn: [f32; 3], target: [f32; 3]) -> Scene<Navmesh> {
    let mut scene = Scene::new(bake(level), spawn, Chase::default().build());
    scene.aim(Target::Point(target.into()));
    scene
}

#[test]
fn a_guard_far_from_the_origin_faces_where_it_goes() {
    let far = Vec3::new(5000.0, 0.0, -7000.0);
    let level = bake(&floor(20.0).transformed(|vertex| vertex + far));
    let mut scene = Scene::new(level, far + Vec3::new(10.0, 0.0, 10.0), guard_tree(6.0));
    *scene.agent_mut() = nimble(scene.agent().position());
    let mut steps = 0;
    for frame in 0..900 {
        if frame == 600 {
            scene.add(far + Vec3::new(7.0, 0.0, 14.0));
        }
        let before = scene.agent().position();
        scene.frame();
        let step = scene.agent().position() - before;
        if step.length() > 0.03 {
            assert!(scene.agent().facing().dot(step.normalize()) > 0.99);
            steps += 1;
        }
    }
    assert!(steps > 60);
    let to_target = far + Vec3::new(7.0, 0.0, 14.0) - scene.agent().position();
    assert!(scene.agent().facing().dot(to_target.normalize()) > 0.999);
}

#[test]
fn a_guard_that_stands_turns_with_its_target() {
    let mut scene = Scene::new(grid(&["....."; 5]), [2.5, 2.5], guard_tree(2.0));
    *scene.agent_mut() = nimble([2.5, 2.5]);
    let enemy = scene.add([3.0, 2.5]);
    for direction in [Vec2::Y, Vec2::NEG_X] {
        scene.put(enemy, Vec2::splat(2.5) + direction * 0.5);
        assert_eq!((scene.frame(), scene.agent().facing()), (Status::Success, direction));
    }
}

#[test]
fn a_chase_arrives_at_a_target_above_or_just_off_the_mesh() {
    for target in [[7.0, 5.0, 5.0], [10.3, 0.0, 5.0]] {
        let mut scene = chaser(&floor(10.0), [2.0, 0.0, 5.0], target);
        assert_eq!(scene.finish(), Some(Status::Success));
        let short = target[0].min(9.6) - scene.agent().position().x;
        assert!((0.8..1.3).contains(&short), "{short}");
    }
}

#[test]
fn a_chase_goes_round_a_wall_to_a_target_just_behind_it() {
    let mut scene = chaser(&walled_yard(), [9.2, 0.0, 5.0], [10.8, 0.0, 5.0]);
    scene.brain = Chase::default().stopping_distance(2.0).build().spawn(0);
    assert_eq!(scene.finish(), Some(Status::Success));
    assert!(scene.agent().position().x > 10.2);
}

#[test]
fn a_target_far_from_any_ground_fails_the_chase_and_never_sends_it_to_the_origin() {
    for target in [[60.0, 0.0, 60.0], [f32::NAN; 3]] {
        let mut scene = chaser(&floor(10.0), [5.0, 0.0, 5.0], target);
        assert_eq!(scene.finish(), Some(Status::Failure));
        assert!(scene.agent().position().cmpge(Vec3::new(5.0, 0.0, 5.0)).all());
    }
}

#[test]
fn across_a_chasm_the_chase_fails_at_the_edge_once_and_does_not_flicker() {
    let mut scene = Scene::new(bake(&chasm()), [7.0, 0.0, 5.0], guard_tree(12.0));
    let enemy = scene.add([15.0, 0.0, 5.0]);
    let mut changes = Vec::new();
    for frame in 0..3600 {
        scene.put(enemy, [15.0, 0.0, 5.0 + 3.0 * (frame as f32 * DT / 2.0).sin()]);
        scene.frame();
        let is_chasing = scene.is_running("chase");
        if changes.last().is_none_or(|&(was, _)| was != is_chasing) {
            changes.push((is_chasing, scene.agent().position().x));
        }
    }
    assert!(matches!(changes[..], [(true, _), (false, 9.3..9.7)]), "{changes:?}");
    assert!(scene.agent().position().x < 8.6, "the patrol has gone home");

    scene.put(enemy, [2.0, 0.0, 2.0]);
    scene.frame();
    assert!(scene.is_running("chase"), "a reachable target is chased at once");
}

#[test]
fn a_guard_that_has_caught_up_follows_without_a_stutter() {
    let level = Grid::from_fn(40, 3, |_, _| true).unwrap();
    let mut scene = Scene::new(level, [1.0, 1.5], guard_tree(3.0));
    let enemy = scene.add([3.0, 1.5]);
    for frame in 0..600 {
        scene.put(enemy, [3.0 + 2.0 * DT * frame as f32, 1.5]);
        let before = scene.agent().position().x;
        let status = scene.frame();
        if frame > 120 {
            assert_eq!(status, Status::Success);
            assert!((scene.agent().position().x - before - 2.0 * DT).abs() < 1e-3);
        }
    }
}

#[test]
fn a_chase_fails_when_its_target_is_removed_and_follows_no_stranger() {
    let mut scene = Scene::new(grid(&[".........."]), [0.5, 0.5], Chase::default().build());
    let enemy = scene.add([9.0, 0.5]);
    scene.aim(Target::Collider(enemy));
    assert_eq!(scene.frame(), Status::Running);
    scene.world.colliders_mut().remove(enemy);
    scene.add([9.0, 0.5]);
    assert_eq!((scene.frame(), scene.agent().state()), (Status::Failure, MoveState::Idle));
}

#[test]
fn a_chase_that_interrupts_a_patrol_keeps_its_destination() {
    let mut scene = Scene::new(bake(&floor(20.0)), [10.0, 0.0, 10.0], guard_tree(6.0));
    while scene.agent().state() != MoveState::UnderWay {
        scene.frame();
    }
    scene.add([14.0, 0.0, 10.0]);
    scene.frame();
    assert_eq!(scene.agent().destination(), Some(Vec3::new(14.0, 0.0, 10.0)));
    assert_eq!(scene.agent().state(), MoveState::UnderWay);
}

#[test]
fn a_chase_through_clutter_catches_any_reachable_target_that_fidgets() {
    fn check<L: Level + Clone + 'static>(level: &L, seed: u64, at: fn(Vec2) -> L::Point) -> bool {
        let mut rng = rng(seed);
        let mut spot = || Vec2::from(rng.random::<[f32; 2]>()) * 30.0;
        let (spawn, centre) = (at(spot()), spot());
        let target = |frame: u32| at(centre + Vec2::from_angle(frame as f32 / 9.0) * 0.2);
        // Within a wall, the nearest walkable point would jump from one side to the other.
        let is_fair =
            |point| level.nearest_point(point, 0.0).is_some() && level.is_reachable(spawn, point);
        if !(0..60).map(target).all(is_fair) {
            return false;
        }
        let mut scene =
            Scene::new(level.clone(), spawn, Chase::default().stopping_distance(0.3).build());
        let mut statuses = (0..3600).map(|frame| {
            scene.aim(Target::Point(target(frame)));
            scene.frame()
        });
        assert_eq!(
            statuses.find(|&status| status != Status::Running),
            Some(Status::Success),
            "{seed}"
        );
        true
    }
    let mut rng = rng(0);
    let grid = Grid::from_fn(30, 30, |_, _| rng.random_bool(0.72)).unwrap();
    let mesh = bake(&cluttered(1));
    assert!((0..150).filter(|&seed| check(&grid, seed, |at| at)).count() > 20);
    assert!(
        (0..150).filter(|&seed| check(&mesh, seed, |at| Vec3::new(at.x, 0.0, at.y))).count() > 20
    );
}

#[test]
fn a_target_that_fidgets_inside_a_wall_is_still_caught() {
    fn check<L: Level + 'static>(level: L, wall: f32, swing: f32, at: fn(f32, f32) -> L::Point) {
        // Where the ways round to either side of the wall part.
        let mut scene = Scene::new(level, at(wall, 18.0), Chase::default().build());
        let mut statuses = (0..900).map(|frame| {
            scene.aim(Target::Point(at(wall + swing * (frame as f32 / 5.0).sin(), 4.0)));
            scene.frame()
        });
        assert_eq!(statuses.find(|&status| status != Status::Running), Some(Status::Success));
    }
    // The last comes out of the wall on one side.
    for (shift, swing) in [(0.0, 0.1), (0.0, 0.45), (0.25, 0.55)] {
        let grid = Grid::from_fn(20, 20, |x, y| x != 10 || y > 14).unwrap();
        check(grid, 10.5 + shift, swing, |x, y| [x, y].into());
        check(bake(&walled_yard()), 10.0 + shift, swing, |x, z| [x, 0.0, z].into());
    }
}
