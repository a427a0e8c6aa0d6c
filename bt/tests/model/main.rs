//! Seeded property tests: the driver and a plain reference interpreter agree event for event, and
//! the rules of a tick hold.

mod frame_rates;
mod leaves;
mod properties;
mod reference;
mod rules;
mod shapes;
mod spec;

use bt::prelude::*;
use bt::rand::RngExt;
use bt::{Change, Event, Rng};
use leaves::World;
use reference::Reference;
use spec::Spec;

const TICKS: u32 = 80;

/// `BT_SEEDS` asks for fewer under valgrind, or for more in a long run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("BT_SEEDS").map_or(600, |seeds| seeds.parse().expect("BT_SEEDS is a number"))
}

/// What the game does in one frame.
#[derive(Clone, Copy)]
enum Call {
    Tick(f32),
    Halt,
    Reset,
}

fn calls(seed: u64) -> impl Iterator<Item = (u32, Call)> {
    let mut rng = Rng::new(!seed);
    (0..TICKS).map(move |frame| match rng.random_range(0..60) {
        0 => (frame, Call::Halt),
        1 => (frame, Call::Reset),
        n => (frame, Call::Tick([0.0, 0.125, 0.1875, 0.5][n % 4])),
    })
}

fn call(brain: &mut Brain<World>, world: &mut World, call: Call) -> Option<Status> {
    match call {
        Call::Tick(dt) => return Some(brain.tick(world, dt)),
        Call::Halt => brain.halt(world),
        Call::Reset => brain.reset(world),
    }
    None
}

fn call_observed(
    brain: &mut Brain<World>,
    world: &mut World,
    what: Call,
) -> (Option<Status>, Vec<Event>) {
    let mut events = Vec::new();
    let mut observer = |event| events.push(event);
    let observed = brain.observed(&mut observer);
    let status = match what {
        Call::Tick(dt) => Some(observed.tick(world, dt)),
        Call::Halt => {
            observed.halt(world);
            None
        }
        Call::Reset => {
            observed.reset(world);
            None
        }
    };
    (status, events)
}

/// Runs a tree in five ways beside the reference: plainly, observed, and through a clone, a save
/// or a reload on every frame.
fn agrees_with_reference(tree: &Tree<World>, spec: &Spec, seed: u64) {
    let twins = [(); 2].map(|()| spec.boxed().build());
    let mut reference = Reference::new(spec, seed);
    let [mut plain, mut observed, mut cloned, mut saved, mut spare] =
        [(); 5].map(|()| tree.spawn(seed));
    let mut reloaded = twins[0].spawn(seed);
    for (frame, what) in calls(seed) {
        let describe_case = || format!("seed {seed}, frame {frame}\n{}", tree.diagram());
        let (status, hooks, changes) = reference.call(World::new(seed, frame), what);

        spare.clone_from(&cloned);
        std::mem::swap(&mut spare, &mut cloned);
        reloaded.reload(&twins[frame as usize % 2], &mut World::new(seed, frame));
        saved = tree.restore(&saved.save().unwrap()).unwrap();
        for brain in [&mut plain, &mut cloned, &mut saved, &mut reloaded] {
            let mut world = World::new(seed, frame);
            let found = call(brain, &mut world, what);
            assert_eq!((found, &world.hooks), (status, &hooks), "{}", describe_case());
            let running: Vec<_> = brain.running().iter().map(|node| node.index()).collect();
            assert_eq!(running, reference.running(), "{}", describe_case());
        }

        let mut world = World::new(seed, frame);
        let (found, events) = call_observed(&mut observed, &mut world, what);
        let events: Vec<_> =
            events.iter().map(|event| (event.node.index(), word(event.change))).collect();
        assert_eq!(
            (found, &world.hooks, &events),
            (status, &hooks, &changes),
            "{}",
            describe_case()
        );
    }
}

fn word(change: Change) -> String {
    change.outcome().map_or(format!("{change:?}"), |outcome| format!("{outcome:?}"))
}

#[test]
fn random_trees_agree_with_the_reference() {
    for seed in seeds() {
        let spec = Spec::random(seed, false);
        agrees_with_reference(&spec.boxed().build(), &spec, seed);
    }
}

#[test]
fn typed_trees_agree_with_the_reference() {
    for typed in shapes::all() {
        let spec = Spec::of(typed.outline());
        assert_eq!(spec.boxed().build().outline(), typed.outline());
        for seed in seeds().step_by(20) {
            agrees_with_reference(&typed, &spec, seed);
        }
    }
}

#[test]
fn observed_and_plain_ticks_agree_and_follow_the_rules_even_for_policies_that_act_at_random() {
    for seed in seeds() {
        let tree = Spec::random(seed, seed % 4 != 0).boxed().build();
        let (mut plain, mut observed) = (tree.spawn(seed), tree.spawn(seed));
        let (mut events, mut hooks) =
            (rules::Events::new(tree.outline().clone(), &[]), rules::Hooks::default());
        for (frame, what) in calls(seed).chain([(TICKS, Call::Halt)]) {
            let mut world = World::new(seed, frame);
            call(&mut plain, &mut world, what);
            hooks.check(&world.hooks);
            let mut observed_world = World::new(seed, frame);
            let (_, happened) = call_observed(&mut observed, &mut observed_world, what);
            assert_eq!(
                (&world.hooks, plain.running()),
                (&observed_world.hooks, observed.running()),
                "seed {seed}\n{}",
                plain.diagram()
            );
            events.check(&happened, &observed.running());
        }
        assert!(hooks.all_stopped() && observed.running().is_empty(), "seed {seed}");
    }
}

/// Its new ancestors start once, and its plain and observed ticks agree.
fn assert_restored_brain_follows_rules(
    (mut plain, report): (Brain<World>, bt::MigrationReport),
    seed: u64,
) {
    let (mut observed, mut started) = (plain.clone(), plain.running());
    started.retain(|node| !report.started.contains(node));
    let mut events = rules::Events::new(plain.outline().clone(), &started);
    for frame in 0..3 {
        let [mut world, mut observed_world] = [(); 2].map(|()| World::new(seed, frame));
        call(&mut plain, &mut world, Call::Tick(0.125));
        let (_, happened) = call_observed(&mut observed, &mut observed_world, Call::Tick(0.125));
        assert_eq!(
            (world.hooks, plain.running()),
            (observed_world.hooks, observed.running()),
            "seed {seed}"
        );
        events.check(&happened, &observed.running());
    }
}

#[test]
fn the_rules_of_a_tick_hold_through_edits() {
    for seed in seeds() {
        let (mut spec, mut rng) = (Spec::random(seed, seed % 4 == 0), Rng::new(seed));
        let (mut brain, mut hooks) = (spec.boxed().build().spawn(seed), rules::Hooks::default());
        for (frame, what) in calls(seed).take(40).chain([(TICKS, Call::Halt)]) {
            let mut world = World::new(seed, frame);
            if frame % 4 == 3 {
                spec.edit(&mut rng);
                let edited = spec.boxed().build();
                if let Ok(Ok(restored)) =
                    brain.save().map(|saved| edited.restore_with_report(&saved))
                {
                    assert_restored_brain_follows_rules(restored, seed);
                }
                brain.reload(&edited, &mut world);
            }
            let mut events = rules::Events::new(brain.outline().clone(), &brain.running());
            let (_, happened) = call_observed(&mut brain, &mut world, what);
            events.check(&happened, &brain.running());
            hooks.check(&world.hooks);
        }
        assert!(hooks.all_stopped(), "seed {seed}");
    }
}
