use super::*;
use Status::{Failure, Running, Success};

#[test]
fn a_halted_parallel_stops_each_child_once_in_all() {
    let (mut brain, mut world) = brain(parallel().child(task("a")).child(task("b")));
    assert_eq!(
        world.finish("a", Success).step(&mut brain),
        "start a, a 1, a Succeeded, start b, b 1"
    );
    assert_eq!(world.step(&mut brain), "b 2");
    brain.halt(&mut world);
    assert_eq!(world.hooks(), "b Interrupted");
}

#[test]
fn a_child_that_finishes_under_any_decorator_is_stopped() {
    #[derive(Decorator)]
    struct Careless;

    impl Decorator<World> for Careless {
        fn tick(
            &self,
            world: &mut World,
            tick: &mut Tick<Self>,
            child: &mut impl Child<World>,
        ) -> Status {
            child.tick(world, tick);
            Failure
        }
    }

    let careless = || task("a").decorate(Careless);
    for (mut brain, mut world) in
        [brain(task("a").cooldown(1.0)), brain(task("a").timeout(1.0)), brain(careless())]
    {
        assert_eq!(world.finish("a", Success).step(&mut brain), "start a, a 1, a Succeeded");
    }
    let (mut brain, mut world) = brain(careless());
    assert_eq!(world.step(&mut brain), "start a, a 1, a Interrupted");
}

#[test]
fn halting_before_the_first_tick_or_twice_does_nothing() {
    let (mut brain, mut world) = brain(sequence().child(task("a")));
    brain.halt(&mut world);
    assert_eq!(world.step(&mut brain), "start a, a 1");
    brain.halt(&mut world);
    brain.halt(&mut world);
    assert_eq!(world.hooks(), "a Interrupted");
    assert!(!brain.is_running());
}

#[test]
fn an_endless_loop_over_an_instant_child_yields_to_its_guard() {
    let loops = [
        fail().until_success().boxed(),
        fail().retry(u32::MAX).boxed(),
        succeed().repeat(u32::MAX).boxed(),
        succeed().forever().forever().boxed(),
    ];
    for endless in loops {
        let (mut brain, mut world) = brain(endless.guard(flag("go")));
        world.flags = vec!["go"];
        assert_eq!([(); 2].map(|()| brain.tick(&mut world, 0.1)), [Running; 2]);
        world.flags.clear();
        assert_eq!(brain.tick(&mut world, 0.1), Failure);
    }
}

#[test]
fn a_loop_goes_on_within_the_tick_only_if_its_child_had_been_running() {
    let (mut brain, mut world) = brain(task("a").forever());
    assert_eq!(world.finish("a", Failure).step(&mut brain), "start a, a 1, a Failed");
    world.step(&mut brain);
    assert_eq!(world.finish("a", Success).step(&mut brain), "a 2, a Succeeded, start a, a 1");
}

#[test]
fn an_inner_loop_that_restarts_resets_nothing_outside_it() {
    let steps = sequence().child(task("first")).child(task("inner").repeat(3));
    let (mut brain, mut world) = brain(parallel().child(task("beside")).child(steps));
    world.finish("first", Success).step(&mut brain);
    for age in [2, 3] {
        let expected = format!("beside {age}, inner 2, inner Succeeded, start inner, inner 1");
        assert_eq!(world.finish("inner", Success).step(&mut brain), expected);
    }
}

#[test]
fn a_finished_tree_restarts_unless_it_runs_once() {
    let (mut restarts, mut world) = brain(task("a"));
    world.finish("a", Failure).step(&mut restarts);
    assert_eq!(world.step(&mut restarts), "start a, a 1");

    let (mut once, mut world) = brain(task("a").run_once());
    world.finish("a", Failure).step(&mut once);
    once.halt(&mut world);
    assert_eq!(world.tick(&mut once, 1.0), (Failure, String::new()));
    once.reset(&mut world);
    assert_eq!(world.step(&mut once), "start a, a 1");
}

#[test]
fn agents_that_share_a_tree_share_no_state_and_no_luck() {
    let tree = sequence().child(wait_between(0.0, 100.0)).child(task("a")).build::<World>();
    let mut world = World::default();
    let mut seconds_waited =
        |brain: &mut Brain<World>| (0..).position(|_| !world.tick(brain, 1.0).1.is_empty());
    let mut brains = [1, 2, 1].map(|seed| tree.spawn(seed));
    let [first, second, twin] = brains.each_mut().map(&mut seconds_waited);
    assert_ne!(first, second);
    assert_eq!(first, twin);
    assert_eq!([0, 0, 1].map(|agent| world.step(&mut brains[agent])), ["a 2", "a 3", "a 2"]);
}

#[test]
fn a_tick_allocates_nothing() {
    let step = || wait_between(0.0, 0.3);
    let tree = selector()
        .child(parallel().child(step()).child(step().repeat(2)).chance(0.1).cooldown(1.0))
        .child(utility_selector().child(step()).child(step().weight(2.0)).throttle(0.2).chance(0.2))
        .child(random_sequence().child(step()).child(log("hello")).timeout(0.2));
    let (mut brain, mut world) = brain(tree);
    let mut spare = brain.clone();
    let allocations = allocation_counter::measure(|| {
        for _ in 0..1000 {
            brain.tick(&mut world, 0.1);
            spare.clone_from(&brain);
        }
    });
    assert_eq!(allocations.count_total, 0);
}
