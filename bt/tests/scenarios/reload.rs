use super::*;
use Status::{Running, Success};

/// A task that is known by its name.
fn named(name: &'static str) -> impl Node<World> {
    task(name).label(name)
}

/// The hooks of the reload, and of the tick after it.
fn reload(brain: &mut Brain<World>, world: &mut World, edited: impl Node<World>) -> [String; 2] {
    brain.reload(&edited.build(), world);
    [world.hooks(), world.step(brain)]
}

#[test]
fn a_running_node_is_not_disturbed_by_a_new_sibling_before_it() {
    let (mut brain, mut world) = brain(sequence().child(flag("go")).child(task("a")));
    world.flags = vec!["go"];
    world.step(&mut brain);
    let edited = sequence().child(fail()).child(flag("go")).child(task("a"));
    assert_eq!(reload(&mut brain, &mut world, edited), ["", "a 2"]);
}

#[test]
fn a_running_node_is_known_beside_a_new_branch_of_its_own_shape() {
    let branch = |seconds| sequence().child(wait(seconds)).child(wait(0.0));
    let (mut brain, mut world) = brain(sequence().child(branch(5.0)));
    world.step(&mut brain);
    world.tick(&mut brain, 4.0);
    brain.reload(&sequence().child(branch(9.0)).child(branch(5.0)).build(), &mut world);
    assert_eq!(brain.tick(&mut world, 1.0), Success);
}

#[test]
fn a_removed_node_is_stopped_once_and_its_neighbours_run_on() {
    let (mut brain, mut world) = brain(parallel().children(["a", "b", "c"].map(named)));
    world.finish("c", Success).step(&mut brain);
    assert_eq!(
        reload(&mut brain, &mut world, parallel().children(["c", "b"].map(named))),
        ["a Interrupted", "b 2"]
    );
}

#[test]
fn a_node_with_another_label_is_another_node() {
    let (mut brain, mut world) = brain(sequence().child(named("a")));
    world.step(&mut brain);
    assert_eq!(
        reload(&mut brain, &mut world, sequence().child(named("b"))),
        ["a Interrupted", "start b, b 1"]
    );
}

#[test]
fn a_running_node_goes_on_under_new_ancestors_which_start() {
    let (mut brain, mut world) = brain(sequence().child(task("a")));
    world.step(&mut brain);
    world.tick(&mut brain, 100.0);
    let edited = selector().child(flag("never")).child(task("a").timeout(1.0));
    assert_eq!(reload(&mut brain, &mut world, edited), ["", "a 3"]);
    assert_eq!(world.tick(&mut brain, 1.0).1, "a 4, a Interrupted");
}

#[test]
fn running_timers_follow_their_new_durations() {
    let tree = |seconds| wait(seconds).cooldown(seconds * 10.0);
    let (mut brain, mut world) = brain(tree(60.0));
    world.step(&mut brain);
    brain.reload(&tree(2.0).build(), &mut world);
    assert_eq!([1.0, 1.0].map(|dt| brain.tick(&mut world, dt)), [Running, Success]);
    brain.reload(&tree(0.5).build(), &mut world);
    assert_eq!([4.0, 1.0].map(|dt| brain.tick(&mut world, dt)), [Status::Failure, Running]);
}
