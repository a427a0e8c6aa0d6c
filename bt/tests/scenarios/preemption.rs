use super::*;
use Status::{Failure, Running, Success};

fn when(name: &'static str, then: impl Node<World>) -> impl Node<World> {
    reactive_sequence().child(flag(name)).child(then)
}

#[test]
fn a_guard_that_turns_false_interrupts_the_walk_in_that_tick() {
    let (mut brain, mut world) = brain(when("safe", task("walk")));
    world.flags = vec!["safe"];
    assert_eq!(world.step(&mut brain), "start walk, walk 1");
    world.flags.clear();
    assert_eq!(world.tick(&mut brain, 0.0), (Failure, "walk Interrupted".into()));
}

#[test]
fn the_old_branch_stops_before_the_new_one_starts() {
    let chase = sequence().child(log("seen")).child(task("chase").repeat(2));
    let (mut brain, mut world) =
        brain(selector().child(when("enemy", chase)).child(task("patrol")));
    world.step(&mut brain);
    world.flags = vec!["enemy"];
    assert_eq!(world.step(&mut brain), "patrol Interrupted, start chase, chase 1");
    assert_eq!(world.destination, Some("chase"));
    world.flags.clear();
    assert_eq!(world.step(&mut brain), "chase Interrupted, start patrol, patrol 1");
    assert_eq!(world.destination, Some("patrol"));
}

#[test]
fn branches_that_are_tried_and_fail_never_disturb_the_running_one() {
    #[bt::action]
    fn open_door(_: &mut World) -> bool {
        false
    }

    let (mut brain, mut world) = brain(
        selector()
            .child(sequence().child(log("trying")).child(flag("never")))
            .child(OpenDoor)
            .child(task("snipe"))
            .child(concurrent_sequence().child(wait(1.0)).child(flag("never")))
            .child(task("patrol").timeout(9.0)),
    );
    world.flags = vec!["!snipe"];
    assert_eq!(world.step(&mut brain), "start patrol, patrol 1");
    for age in 2..6 {
        assert_eq!(world.tick(&mut brain, 1.0), (Running, format!("patrol {age}")));
    }
}

#[test]
fn a_branch_with_no_hooks_takes_over_once_it_runs_or_succeeds() {
    let tree = selector().child(when("tired", wait(1.0))).child(flag("done")).child(task("work"));
    let (mut brain, mut world) = brain(tree);
    for (flag, status) in [("tired", Running), ("done", Success)] {
        world.flags.clear();
        assert_eq!(world.step(&mut brain), "start work, work 1");
        world.flags = vec![flag];
        assert_eq!(world.tick(&mut brain, 0.0), (status, "work Interrupted".into()));
    }
}

#[test]
fn a_branch_that_was_taken_over_later_starts_fresh() {
    let fifth = sequence().child(task("e1")).child(task("e2"));
    let first_four = ["a", "b", "c", "d"].map(|name| when(name, task(name)));
    let (mut brain, mut world) = brain(selector().children(first_four).child(fifth));
    assert_eq!(
        world.finish("e1", Success).step(&mut brain),
        "start e1, e1 1, e1 Succeeded, start e2, e2 1"
    );
    world.flags = vec!["c"];
    assert_eq!(world.step(&mut brain), "e2 Interrupted, start c, c 1");
    world.flags.clear();
    assert_eq!(world.step(&mut brain), "c Interrupted, start e1, e1 1");
}

#[test]
fn a_sequence_keeps_its_progress_under_a_reactive_parent() {
    let (mut brain, mut world) = brain(when("go", sequence().child(task("a")).child(task("b"))));
    world.flags = vec!["go"];
    world.step(&mut brain);
    assert_eq!(world.finish("a", Success).step(&mut brain), "a 2, a Succeeded, start b, b 1");
    assert_eq!(world.step(&mut brain), "b 2");
}

#[test]
fn an_earlier_child_that_turns_running_stops_the_later_one() {
    let ready = selector().child(flag("loaded")).child(task("reload"));
    let (mut brain, mut world) = brain(reactive_sequence().child(ready).child(task("shoot")));
    world.flags = vec!["loaded"];
    world.step(&mut brain);
    world.flags.clear();
    assert_eq!(world.step(&mut brain), "shoot Interrupted, start reload, reload 1");
}

#[test]
fn an_action_deep_in_a_parallel_preempts_once() {
    let both = parallel().child(wait(1.0)).child(task("aim")).child(task("run"));
    let (mut brain, mut world) = brain(selector().child(when("enemy", both)).child(task("patrol")));
    world.step(&mut brain);
    world.flags = vec!["enemy"];
    assert_eq!(world.step(&mut brain), "patrol Interrupted, start aim, aim 1, start run, run 1");
}

/// A derived action that returns its status in its first tick.
#[derive(Action)]
struct Instant(#[param(skip)] Status);

impl Action<World> for Instant {
    fn tick(&self, _: &mut World, _: &mut Tick<Self>) -> Status {
        self.0
    }
}

#[test]
fn an_action_that_finishes_at_once_lets_the_branch_after_it_run_to_its_end() {
    let shoot =
        || sequence().child(wait(1.0)).child(action(|world: &mut World| world.flags.push("shot")));
    let trees = [
        reactive_sequence().child(Instant(Success)).child(shoot()).boxed(),
        shoot().guard(Instant(Success)).boxed(),
        if_else(Instant(Failure), fail(), shoot()).boxed(),
        selector().child(Instant(Failure)).child(shoot()).boxed(),
        selector()
            .child(Instant(Failure).throttle(0.3))
            .child(Instant(Failure).throttle(0.7))
            .child(shoot())
            .boxed(),
        selector()
            .child(parallel().child(Instant(Success)).child(flag("never")))
            .child(shoot())
            .boxed(),
        utility_selector().child(shoot()).child(Instant(Failure).weight(2.0)).boxed(),
    ];
    for (index, tree) in trees.into_iter().enumerate() {
        let (mut brain, mut world) = brain(tree);
        (0..3600).for_each(|_| _ = brain.tick(&mut world, 1.0 / 60.0));
        assert!(
            (59..=60).contains(&world.flags.len()),
            "tree {index}: {} shots",
            world.flags.len()
        );
    }
}

#[test]
fn a_repeated_action_that_starts_to_run_starts_again_after_the_old_branch_has_stopped() {
    let (mut brain, mut world) = brain(reactive_sequence().child(task("aim")).child(task("shoot")));
    world.finish("aim", Success).step(&mut brain);
    assert_eq!(
        world.finish("aim", Success).step(&mut brain),
        "start aim, aim 1, aim Succeeded, shoot 2"
    );
    assert_eq!(
        world.step(&mut brain),
        "start aim, aim 1, aim Interrupted, shoot Interrupted, start aim, aim 1"
    );
    assert_eq!(world.destination, Some("aim"));
}

#[test]
fn the_effect_of_a_function_survives_every_switch_to_its_branch() {
    let go = || action(|world: &mut World| world.destination = Some("cover"));
    let branches = [
        sequence().child(flag("danger")).child(go()).child(wait(0.0)).boxed(),
        sequence().child(flag("danger")).child(go()).child(log("going")).child(wait(5.0)).boxed(),
        when("danger", go()).boxed(),
    ];
    for branch in branches {
        let lower = sequence().child(flag("never")).child(task("snipe"));
        let (mut brain, mut world) =
            brain(selector().child(branch).child(lower).child(task("walk")));
        for _ in 0..3 {
            world.flags.clear();
            (0..2).for_each(|_| _ = world.tick(&mut brain, 9.0));
            assert_eq!(world.destination, Some("walk"));
            world.flags = vec!["danger"];
            assert_eq!(
                (&*world.step(&mut brain), world.destination),
                ("walk Interrupted", Some("cover"))
            );
        }
    }
}

#[test]
fn a_function_before_a_test_never_disturbs_the_running_branch() {
    let note = || action(|_: &mut World| ());
    let branches = [
        sequence().child(note()).child(flag("never")).boxed(),
        sequence().child(note()).child(note()).child(log("noted")).child(fail()).boxed(),
        sequence().child(note()).child(action(|_: &mut World| false)).boxed(),
        note().force_failure().boxed(),
    ];
    for branch in branches {
        let (mut brain, mut world) =
            brain(selector().child(when("try", branch)).child(task("walk")));
        world.step(&mut brain);
        world.flags = vec!["try"];
        assert_eq!([(); 2].map(|()| world.step(&mut brain)), ["walk 2", "walk 3"]);
    }
}

#[test]
fn a_decorator_releases_its_lock_before_another_takes_it() {
    #[derive(Decorator)]
    struct Lock;

    impl Decorator<World> for Lock {
        fn start(&self, world: &mut World, _: &mut Tick<Self>) {
            world.log.push("take".into());
        }

        fn stop(&self, world: &mut World, _: &mut Tick<Self>, _: Outcome) {
            world.log.push("give".into());
        }
    }

    let tree = selector().child(when("alarm", idle().decorate(Lock))).child(idle().decorate(Lock));
    let (mut brain, mut world) = brain(tree);
    assert_eq!(world.step(&mut brain), "take");
    for flags in [vec!["alarm"], vec![], vec!["alarm"]] {
        world.flags = flags;
        assert_eq!([(); 2].map(|()| world.step(&mut brain)), ["give, take", ""]);
    }
}

#[test]
fn a_reload_starts_once_each_time_the_ammunition_runs_out() {
    let ready = selector().child(flag("loaded")).child(task("reload"));
    let (mut brain, mut world) = brain(reactive_sequence().child(ready).child(task("shoot")));
    world.step(&mut brain);
    for _ in 0..3 {
        world.finish("reload", Success).step(&mut brain);
        assert_eq!(world.step(&mut brain), "shoot Interrupted, start reload, reload 1");
    }
}

#[test]
fn an_effect_before_a_test_that_cannot_fail_its_branch_survives_the_switch() {
    let waits: [Boxed<World>; 5] = [
        wait_until(flag("arrived")).boxed(),
        flag("arrived").delay(1.0).boxed(),
        race().child(flag("arrived").until_success()).child(wait(5.0)).boxed(),
        sequence().child(flag("arrived").force_success()).child(wait(5.0)).boxed(),
        if_else(flag("arrived"), wait(1.0), wait(5.0)).boxed(),
    ];
    for (index, node) in waits.into_iter().enumerate() {
        let go = action(|world: &mut World| world.destination = Some("cover"));
        let hide = sequence().child(flag("shot")).child(go).child(node);
        let (mut brain, mut world) = brain(selector().child(hide).child(task("patrol")));
        world.step(&mut brain);
        world.flags = vec!["shot"];
        world.step(&mut brain);
        assert_eq!(world.destination, Some("cover"), "case {index}");
    }
}

#[test]
fn an_effect_under_a_throttle_interrupts_again_after_a_run_that_failed() {
    let go = action(|world: &mut World| world.destination = Some("cover"));
    let hide = sequence().child(go).child(wait(0.5)).child(fail()).throttle(1.0);
    let patrol = task("patrol").guard(flag("calm"));
    let (mut brain, mut world) = brain(selector().child(hide).child(patrol));
    [0.0, 1.0].into_iter().for_each(|dt| _ = brain.tick(&mut world, dt));
    world.flags = vec!["calm"];
    [0.25, 1.0].into_iter().for_each(|dt| _ = brain.tick(&mut world, dt));
    assert_eq!(world.destination, Some("cover"));
}
