use super::*;
use Status::{Failure, Running, Success};

fn status(root: impl Node<World>) -> Status {
    let (mut brain, mut world) = brain(root);
    brain.tick(&mut world, 0.0)
}

/// The first status of each composite over these children.
fn statuses<N: Node<World>>(count: usize, child: impl Fn() -> N) -> [Status; 11] {
    let children = || (0..count).map(|_| child());
    [
        status(sequence().children(children())),
        status(reactive_sequence().children(children())),
        status(concurrent_sequence().children(children())),
        status(random_sequence().children(children())),
        status(parallel().children(children())),
        status(stepped_sequence().children(children())),
        status(selector().children(children())),
        status(memory_selector().children(children())),
        status(random_selector().children(children())),
        status(utility_selector().children(children())),
        status(race().children(children())),
    ]
}

#[test]
fn empty_sequences_succeed_and_empty_selectors_fail() {
    let statuses = statuses(0, succeed);
    assert_eq!((&statuses[..6], &statuses[6..]), (&[Success; 6][..], &[Failure; 5][..]));
}

#[test]
fn a_composite_takes_a_thousand_children_from_an_iterator() {
    let mut all_but_stepped = [Success; 11];
    all_but_stepped[5] = Running;
    assert_eq!(statuses(1000, succeed), all_but_stepped);
    assert_eq!(statuses(1000, fail), [Failure; 11]);

    let (mut brain, mut world) =
        brain(concurrent_sequence().children((0..1000).map(|_| task("a"))));
    world.step(&mut brain);
    brain.halt(&mut world);
    assert_eq!(world.hooks(), ["a Interrupted"; 1000].join(", "));
}

#[test]
fn a_concurrent_sequence_ticks_past_running_children_and_repeats_finished_ones() {
    let (mut brain, mut world) = brain(concurrent_sequence().child(task("a")).child(task("b")));
    assert_eq!(
        world.finish("b", Success).step(&mut brain),
        "start a, a 1, start b, b 1, b Succeeded"
    );
    assert_eq!(world.step(&mut brain), "a 2, start b, b 1");
    assert_eq!(
        world.finish("a", Failure).tick(&mut brain, 0.0),
        (Failure, "a 3, a Failed, b Interrupted".into())
    );
}

#[test]
fn a_stepped_sequence_ticks_one_child_a_tick() {
    let (mut brain, mut world) = brain(stepped_sequence().child(task("a")).child(task("b")));
    world.finish("a", Success).finish("b", Success);
    assert_eq!(world.tick(&mut brain, 0.0), (Running, "start a, a 1, a Succeeded".into()));
    assert_eq!(world.tick(&mut brain, 0.0), (Success, "start b, b 1, b Succeeded".into()));
}

#[test]
fn a_memory_selector_does_not_look_back() {
    let (mut brain, mut world) = brain(memory_selector().child(flag("done")).child(task("a")));
    world.step(&mut brain);
    world.flags = vec!["done"];
    assert_eq!(world.step(&mut brain), "a 2");
}

#[test]
fn a_parallel_ends_at_its_thresholds() {
    let three = || parallel().child(fail()).child(succeed()).child(idle());
    assert_eq!(
        [1, 2, 3].map(|needed| status(three().successes(needed))),
        [Success, Running, Failure]
    );
    assert_eq!(
        [1, 2].map(|allowed| status(three().successes(2).failures(allowed))),
        [Failure, Running]
    );
}

#[test]
fn a_random_selector_draws_in_proportion_to_the_weights() {
    let weighted =
        [("a", 1.0), ("b", 3.0), ("c", 0.0)].map(|(name, weight)| task(name).weight(weight));
    let (mut brain, mut world) = brain(random_selector().children(weighted));
    let mut drawn = Vec::new();
    for _ in 0..2000 {
        world.step(&mut brain);
        drawn.extend(world.destination);
        brain.halt(&mut world);
    }
    let [a, b] = ["a", "b"].map(|name| drawn.iter().filter(|&&drawn| drawn == name).count());
    assert!((430..570).contains(&a) && a + b == 2000, "{a} and {b}");
}

#[test]
fn a_random_sequence_runs_each_child_once_in_any_order() {
    let (mut brain, mut world) = brain(random_sequence().children(["a", "b", "c"].map(task)));
    let mut run = |_| {
        world.finish("a", Success).finish("b", Success).finish("c", Success).tick(&mut brain, 0.0)
    };
    let orders: std::collections::HashSet<_> = (0..100).map(&mut run).collect();
    assert_eq!(orders.len(), 6);
}

#[test]
fn a_utility_selector_keeps_its_child_until_another_is_clearly_better() {
    let eat = task("eat").score(|world: &World| world.flags.len() as f32).cooldown(0.0);
    let (mut brain, mut world) =
        brain(utility_selector().inertia(1.0).child(eat).child(task("work").weight(1.5)));
    let mut with_hunger = |hunger| {
        world.flags = vec!["hungry"; hunger];
        world.step(&mut brain);
        world.destination.unwrap()
    };
    assert_eq!([0, 2, 3, 1, 0].map(&mut with_hunger), ["work", "work", "eat", "eat", "work"]);
}

#[test]
fn if_else_and_switch_follow_the_world() {
    let by_count = switch(|world: &World| world.flags.len()).child(task("no")).child(task("yes"));
    for (mut brain, mut world) in
        [brain(if_else(flag("x"), task("yes"), task("no"))), brain(by_count)]
    {
        world.step(&mut brain);
        world.flags = vec!["x"];
        assert_eq!(world.step(&mut brain), "no Interrupted, start yes, yes 1");
    }
}

#[test]
fn once_is_used_up_only_by_success() {
    let (mut brain, mut world) = brain(flag("x").once());
    assert_eq!(brain.tick(&mut world, 0.0), Failure);
    world.flags = vec!["x"];
    assert_eq!([(); 2].map(|()| brain.tick(&mut world, 0.0)), [Success, Failure]);
}

#[test]
fn a_weight_or_score_passes_up_through_a_guard() {
    let heavy =
        || task("heavy").weight(5.0).cooldown(0.0).guard(succeed()).timeout(9.0).guard(succeed());
    let scored = task("scored").score(|_: &World| 5.0).guard(succeed());
    let trees = [
        (utility_selector().child(task("light").weight(2.0)).child(heavy()).boxed(), "heavy"),
        (utility_selector().child(task("light").weight(2.0)).child(scored).boxed(), "scored"),
        (
            random_selector()
                .child(task("never").weight(0.0).guard(succeed()))
                .child(heavy())
                .boxed(),
            "heavy",
        ),
    ];
    for (tree, expected) in trees {
        let (mut brain, mut world) = brain(tree);
        for _ in 0..20 {
            brain.halt(&mut world);
            world.step(&mut brain);
            assert_eq!(world.destination, Some(expected));
        }
    }
}

/// How many of 2,000 agents enter the branch `rare` within 5 s at 60 Hz.
fn count_rare_branches(rare: impl Node<World>) -> usize {
    let tree: Tree<World> = selector().child(rare).child(idle()).build();
    let enters = |&seed: &u64| {
        let (mut brain, mut world) = (tree.spawn(seed), World::default());
        (0..300).for_each(|_| _ = brain.tick(&mut world, 1.0 / 60.0));
        world.destination.is_some()
    };
    (0..2000).filter(enters).count()
}

#[test]
fn a_chance_keeps_its_draw_while_the_same_later_branch_runs() {
    let rare = || task("rare").chance(0.01);
    let counts =
        [count_rare_branches(rare()), count_rare_branches(parallel().child(rare()).cooldown(1.0))];
    assert!(counts.iter().all(|count| (8..=35).contains(count)), "{counts:?}");
}

#[test]
fn a_throttled_chance_draws_in_each_interval() {
    // Five draws of 10% succeed for 41% of the agents.
    let count: usize = count_rare_branches(task("rare").chance(0.1).throttle(1.0));
    assert!((740..=900).contains(&count), "{count}");
}

#[test]
fn a_random_sequence_reads_its_weights_in_n_log_n() {
    use std::sync::{Arc, Mutex};

    const CHILD_COUNT: usize = 4096;
    let weight_functions: [fn(usize) -> f32; 3] =
        [|_| 1.0, |index| index as f32 + 1.0, |index| 1.0 / (index as f32 + 1.0)];
    for get_weight in weight_functions {
        let log: Arc<Mutex<(usize, Vec<usize>)>> = Arc::default();
        let children = (0..CHILD_COUNT).map(|index| {
            let (reads, runs) = (log.clone(), log.clone());
            action(move |_: &mut World| runs.lock().unwrap().1.push(index)).score(
                move |_: &World| {
                    reads.lock().unwrap().0 += 1;
                    get_weight(index)
                },
            )
        });
        assert_eq!(status(random_sequence().children(children)), Success);
        let (read_count, mut order) = std::mem::take(&mut *log.lock().unwrap());
        order.sort_unstable();
        assert!(order.into_iter().eq(0..CHILD_COUNT));
        assert!(read_count < 4 * CHILD_COUNT * CHILD_COUNT.ilog2() as usize, "{read_count} reads");
    }
}

#[test]
fn a_wide_random_sequence_draws_later_children_in_proportion_to_their_weights() {
    let children = (0..200).map(|index| {
        let (name, weight) = if index % 2 == 0 { ("light", 1.0) } else { ("heavy", 3.0) };
        action(move |world: &mut World| world.flags.push(name)).weight(weight)
    });
    let (mut brain, mut world) = brain(random_sequence().children(children));
    let mut heavy_count: usize = 0;
    for _ in 0..400 {
        world.step(&mut brain);
        heavy_count +=
            world.flags.drain(..).skip(1).take(5).filter(|&name| name == "heavy").count();
    }
    assert!((1430..=1560).contains(&heavy_count), "{heavy_count} of 2000");
}
