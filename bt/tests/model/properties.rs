//! Properties of preemption over random trees, checked without the reference interpreter.

use crate::leaves::{Hook, World};
use crate::spec::Spec;
use crate::{Call, call_observed, seeds};
use bt::prelude::*;
use bt::{Cause, Change, NodeId};

const COMPOSITES: &str = "sequence reactive-sequence reactive-sequence selector selector memory-selector \
    stepped-sequence utility-selector if-else switch guard";

#[test]
fn with_constant_inputs_nothing_restarts() {
    let names: [&str; 3] = [
        "act act act act test-act check effect effect attempt wait succeed fail idle",
        "invert force-success force-failure forever weight scorer lock throttle chance",
        COMPOSITES,
    ];
    let mut repeat_count: usize = 0;
    for seed in seeds().flat_map(|seed| seed * 4..seed * 4 + 4) {
        let spec: Spec = Spec::from_names(&names, seed);
        let tree: Tree<World> = spec.boxed().build();
        if has_time_dependent_result(&spec, false) {
            continue;
        }
        let mut brain: Brain<World> = tree.spawn(seed);
        for frame in 0..40 {
            let (mut world, running) = (World::new(seed, 0), brain.running());
            let (_, events) = call_observed(&mut brain, &mut world, Call::Tick(0.125));
            let is_restarted =
                |node: NodeId| running.contains(&node) && brain.running().contains(&node);
            let restart = events.iter().find(|event| {
                matches!(event.change, Change::Interrupted(Cause::TakenOver { .. }))
                    && is_restarted(event.node)
            });
            assert!(
                restart.is_none(),
                "seed {seed}, frame {frame}: {restart:?}\n{}",
                tree.diagram()
            );
            let has_started: bool = world.hooks.iter().any(|(_, hook)| *hook == Hook::Start);
            repeat_count +=
                usize::from(has_started && !running.is_empty() && running == brain.running());
        }
    }
    assert!(repeat_count > seeds().count(), "too few ticks start a node ahead of a running branch");
}

/// Whether a branch can change its result although no input changes: a `wait` or `stepped-sequence`
/// that a reactive composite restarts, or a `chance` that a `throttle` draws again.
fn has_time_dependent_result(spec: &Spec, is_throttled: bool) -> bool {
    fn takes_time(spec: &Spec) -> bool {
        matches!(&*spec.name, "wait" | "stepped-sequence") || spec.children.iter().any(takes_time)
    }
    let retried: &[Spec] = match (&*spec.name, spec.children.split_last()) {
        ("selector" | "reactive-sequence" | "guard", Some((_, earlier))) => earlier,
        ("if-else", _) => &spec.children[..1],
        ("utility-selector", _) => &spec.children,
        _ => &[],
    };
    let is_throttled: bool = is_throttled || spec.name == "throttle";
    (is_throttled && spec.name == "chance")
        || retried.iter().any(takes_time)
        || spec.children.iter().any(|child| has_time_dependent_result(child, is_throttled))
}

#[test]
fn no_stop_follows_the_effect_of_the_winning_branch() {
    let names: [&str; 3] = [
        "act act act order order check check attempt wait fail",
        "invert force-success force-failure forever repeat retry cooldown delay lock weight throttle chance",
        COMPOSITES,
    ];
    let mut switch_count: usize = 0;
    for seed in seeds().flat_map(|seed| seed * 4..seed * 4 + 4) {
        let tree: Tree<World> = Spec::from_names(&names, seed).boxed().build();
        let mut brain: Brain<World> = tree.spawn(seed);
        for frame in 0..80 {
            let mut world = World::new(seed, frame);
            brain.tick(&mut world, 0.125);
            // An `order` is a condition, a function and a wait, in which the function has the effect.
            let Some(&leaf) = brain.running().last() else { continue };
            let nodes = tree.outline().nodes();
            let source = match (
                nodes[leaf.index()].name(),
                leaf.index().checked_sub(1).map(|index| &nodes[index]),
            ) {
                ("act", _) => &nodes[leaf.index()],
                ("wait", Some(previous)) if previous.name() == "effect" => previous,
                _ => continue,
            };
            let id = source.arguments[0].as_number().unwrap() as u32;
            let effect = world
                .hooks
                .iter()
                .rposition(|&it| it == (id, Hook::Start) || it == (id, Hook::Call));
            let Some((before, after)) = effect.map(|index| world.hooks.split_at(index)) else {
                continue;
            };
            let is_interruption =
                |(_, hook): &(u32, Hook)| *hook == Hook::Stop(Outcome::Interrupted);
            assert!(
                !after.iter().any(is_interruption),
                "seed {seed}, frame {frame}\n{}",
                tree.diagram()
            );
            switch_count += usize::from(before.iter().any(is_interruption));
        }
    }
    assert!(switch_count > seeds().count(), "too few ticks switch branches");
}

#[test]
fn a_batch_ticks_as_its_brains_do_one_by_one() {
    let names: [&str; 3] = [
        "act act test-act check effect attempt wait fail idle",
        "invert forever repeat cooldown timeout throttle chance",
        "sequence reactive-sequence selector parallel race random-sequence",
    ];
    for seed in seeds() {
        let tree: Tree<World> = Spec::from_names(&names, seed).boxed().build();
        let mut batched: Vec<Brain<World>> = (0..8).map(|id| tree.spawn(id)).collect();
        let mut single: Vec<Brain<World>> = batched.clone();
        for frame in 0..20 {
            let create_world = |index: usize| World::new(seed + index as u64, frame);
            let mut worlds: Vec<World> = (0..batched.len()).map(create_world).collect();
            let mut results: Vec<(usize, Status)> = Vec::new();
            bt::tick_batch(batched.iter_mut().zip(&mut worlds), 0.125, |index, status| {
                results.push((index, status));
            });
            for (index, brain) in single.iter_mut().enumerate() {
                let mut world: World = create_world(index);
                assert_eq!(results[index], (index, brain.tick(&mut world, 0.125)), "seed {seed}");
                assert!(worlds[index].hooks == world.hooks, "seed {seed}, frame {frame}");
            }
        }
    }
}
