use bt::prelude::*;
use bt_nav::{Agent, Chase, Collider, Grid, SeeTarget, Slot, Target};

use super::Scene;

fn field() -> Grid {
    Grid::from_fn(20, 20, |_, _| true).unwrap()
}

fn watcher() -> Scene<Grid> {
    Scene::new(field(), [10.0, 10.0], SeeTarget::within(2.0).build())
}

#[test]
fn a_target_is_recorded_while_its_collider_reaches_in_and_cleared_after() {
    let mut scene = watcher();
    let enemy = scene.add([12.2, 10.0]);
    assert_eq!((scene.frame(), scene.target()), (Status::Success, Some(Target::Collider(enemy))));
    scene.put(enemy, [12.4, 10.0]);
    assert_eq!((scene.frame(), scene.target()), (Status::Failure, None));
}

#[test]
fn the_nearest_is_chosen_and_never_the_seer_itself() {
    let mut scene = watcher();
    let body = scene.add([10.0, 10.0]);
    scene.guard = scene.world.spawn(Agent::new([10.0, 10.0]).with_body(body));
    assert_eq!(scene.frame(), Status::Failure);
    let [_, nearest, _] = [[11.8, 10.0], [10.0, 9.0], [8.5, 10.0]].map(|at| scene.add(at));
    scene.frame();
    assert_eq!(scene.target(), Some(Target::Collider(nearest)));
}

#[test]
fn the_choice_does_not_flicker_between_near_equals() {
    let mut scene = watcher();
    let (first, second) = (scene.add([11.5, 10.0]), scene.add([8.4, 10.0]));
    for frame in 0..100 {
        scene.frame();
        assert_eq!(scene.target(), Some(Target::Collider(first)));
        scene.put(second, [8.5 + 0.1 * (frame as f32).sin(), 10.0]);
    }
    scene.put(second, [9.3, 10.0]);
    scene.frame();
    assert_eq!(scene.target(), Some(Target::Collider(second)));
}

#[test]
fn other_layers_are_not_seen() {
    let mut scene = watcher();
    scene.world.colliders_mut().insert(Collider::ball(1.0).on_layer(3), [10.0, 10.0]).unwrap();
    assert_eq!(scene.frame(), Status::Failure);
}

#[test]
fn a_failing_look_for_grenades_leaves_the_chase_its_target() {
    let tree = selector()
        .child(SeeTarget::within(3.0).layer(1).slot("grenade"))
        .child(sequence().child(SeeTarget::within(9.0)).child(Chase::default()))
        .build();
    let mut scene = Scene::new(field(), [10.0, 10.0], tree);
    let enemy = scene.add([18.0, 10.0]);
    assert_eq!(scene.run(1), Status::Running);
    assert_eq!(scene.run(2), Status::Success);
    assert_eq!(scene.target(), Some(Target::Collider(enemy)));

    let colliders = scene.world.colliders_mut();
    let grenade = colliders.insert(Collider::ball(0.1).on_layer(1), [17.0, 11.0]).unwrap();
    scene.frame();
    let named_at_run_time = Slot::from(String::from("grenade"));
    assert_eq!(scene.agent().targets().get(&named_at_run_time), Some(Target::Collider(grenade)));
    assert_eq!(scene.target(), Some(Target::Collider(enemy)));
}

#[test]
fn a_body_follows_its_agent_and_goes_with_it() {
    let mut scene = watcher();
    let body = scene.add([1.0, 10.0]);
    let walker = scene.world.spawn(Agent::new([1.0, 10.0]).with_body(body));
    scene.world.agent_mut(walker).unwrap().move_to([9.0, 10.0], 0.0);
    assert_eq!((scene.frame(), scene.run(3)), (Status::Failure, Status::Success));
    assert!(scene.world.despawn(walker).is_some());
    scene.world.spawn(Agent::new([1.0, 1.0]));
    assert_eq!(scene.frame(), Status::Failure);
    assert!(scene.world.view(walker).is_none());
}
