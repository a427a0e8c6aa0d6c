//! Saved brains. That any brain goes on exactly after a restore is tested in `model`.

use bt::prelude::*;
use bt::testing::scripted_action;
use bt::{RestoreError, SaveError, SavedBrain};

/// Before long it is in a wait, a cooldown and a shuffle at once.
fn busy() -> impl Node<()> {
    let steps = [0.4, 0.7, 1.1, 1.6].map(|seconds| wait_between(seconds, 2.0));
    let shout = selector()
        .child(scripted_action("shout", [Status::Success]).cooldown(2.5))
        .child(succeed());
    parallel().child(random_sequence().children(steps).forever()).child(shout.forever())
}

fn part_way(tree: &Tree<()>) -> Brain<()> {
    let mut brain = tree.spawn(3);
    future(&mut brain, 17);
    brain
}

/// Everything that happens in the next ticks.
fn future(brain: &mut Brain<()>, ticks: usize) -> Vec<bt::Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        brain.observed(&mut |event| events.push(event)).tick(&mut (), 0.1);
    }
    events
}

#[test]
fn a_brain_restored_through_any_format_goes_on_exactly() {
    let mut brain = part_way(&busy().build());
    let saved = brain.save().unwrap();
    let text: SavedBrain = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    let binary: SavedBrain = postcard::from_bytes(&postcard::to_vec(&saved).unwrap()).unwrap();
    let expected = future(&mut brain, 200);
    for (saved, tree) in [(text, busy().build()), (binary, busy().boxed().build())] {
        assert_eq!(future(&mut tree.restore(&saved).unwrap(), 200), expected);
    }
}

#[test]
fn a_save_of_version_1_opens() {
    let tree = busy().build();
    let golden = serde_json::from_str(include_str!("golden/brain-1.json")).unwrap();
    let (mut restored, mut fresh) = (tree.restore(&golden).unwrap(), part_way(&tree));
    assert_eq!((restored.running(), restored.now()), (fresh.running(), fresh.now()));
    // The saved wait started at the end of a tick, and the fresh one at an expiry within it.
    for name in ["wait", "shout"] {
        let [found, expected] = [&mut restored, &mut fresh].map(|brain| {
            let mut events: Vec<bt::Event> = future(&mut brain.clone(), 200);
            events.retain(|it| {
                it.change == bt::Change::Succeeded && tree.outline()[it.node].name() == name
            });
            events[..7].to_vec()
        });
        for (found, expected) in found.iter().zip(expected) {
            assert_eq!(found.node, expected.node);
            assert!((0.0..0.11).contains(&(found.time - expected.time)), "{found:?}, {expected:?}");
        }
    }
}

#[test]
fn a_save_meets_an_edited_tree() {
    let before = sequence().child(log("a")).child(log("b")).child(wait(5.0)).build::<()>();
    let mut brain = before.spawn(0);
    brain.tick(&mut (), 0.0);
    brain.tick(&mut (), 2.0);
    let after = sequence()
        .child(idle())
        .child(log("a"))
        .child(log("b"))
        .child(wait(3.0).force_failure())
        .build::<()>();
    let mut restored = after.restore(&brain.save().unwrap()).unwrap();
    assert_eq!([0.5, 0.5].map(|dt| restored.tick(&mut (), dt)), [Status::Running, Status::Failure]);
}

#[test]
fn a_new_ancestor_of_a_restored_node_starts_before_it_ticks_or_stops() {
    #[derive(Context, Default)]
    struct Hooks(Vec<&'static str>);

    #[derive(Decorator)]
    #[decorator(run = u8, save)]
    struct Noted;

    impl Decorator<Hooks> for Noted {
        fn start(&self, hooks: &mut Hooks, _: &mut Tick<Self>) {
            hooks.0.push("start");
        }

        fn tick(
            &self,
            hooks: &mut Hooks,
            tick: &mut Tick<Self>,
            child: &mut impl Child<Hooks>,
        ) -> Status {
            hooks.0.push(if child.is_running() { "resume" } else { "restart" });
            child.tick(hooks, tick)
        }

        fn stop(&self, hooks: &mut Hooks, _: &mut Tick<Self>, _: Outcome) {
            hooks.0.push("stop");
        }
    }

    let mut brain = idle().build::<Hooks>().spawn(0);
    brain.tick(&mut Hooks::default(), 0.0);
    let edited = idle().decorate(Noted).build::<Hooks>();
    for (ticks, expected) in [(0, "start stop"), (2, "start resume resume stop")] {
        let (mut brain, mut hooks) =
            (edited.restore(&brain.save().unwrap()).unwrap(), Hooks::default());
        (0..ticks).for_each(|_| _ = brain.tick(&mut hooks, 0.1));
        brain.halt(&mut hooks);
        assert_eq!(hooks.0.join(" "), expected);
    }
}

#[test]
fn a_save_from_an_unrelated_tree_is_refused() {
    let tree = busy().build();
    let other = sequence().child(wait(1.0)).child(idle()).build::<()>();
    for brain in [part_way(&tree), tree.spawn(0)] {
        let error = other.restore(&brain.save().unwrap()).unwrap_err();
        assert_eq!(error, RestoreError::OtherTree { saved: None, given: None });
    }
    let saved = busy().label("guard").build().spawn(0).save().unwrap();
    assert_eq!(
        busy().label("sheep").build().restore(&saved).unwrap_err().to_string(),
        "the saved brain is from the tree `guard`, which is unrelated to the tree `sheep`"
    );
    assert!(idle().label("guard").build::<()>().restore(&saved).is_ok());
}

#[test]
fn every_damaged_byte_and_every_truncation_is_an_error() {
    let tree = busy().build();
    let bytes = postcard::to_vec(&part_way(&tree).save().unwrap()).unwrap();
    let opens =
        |bytes: &[u8]| postcard::from_bytes(bytes).is_ok_and(|saved| tree.restore(&saved).is_ok());
    assert!(opens(&bytes));
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 1 << (index % 7);
        assert!(!opens(&damaged) && !opens(&bytes[..index]), "byte {index}");
    }
}

#[test]
fn a_newer_save_is_refused_by_number() {
    let newer = serde_json::from_str(r#"{"version": 7, "checksum": 0, "state": []}"#).unwrap();
    let error = busy().build().restore(&newer).unwrap_err();
    assert_eq!(error.to_string(), "the saved brain has version 7, and this release reads up to 1");
}

macro_rules! aim {
    ($name:ident, $($options:tt)+) => {
        #[derive(Action)]
        #[action(name = "aim", $($options)+)]
        struct $name;

        impl Action<()> for $name {
            fn tick(&self, _: &mut (), _: &mut Tick<Self>) -> Status {
                Status::Running
            }
        }
    };
}

#[test]
fn a_node_whose_state_cannot_be_saved_is_named() {
    aim!(Unsavable, run = u32);
    let error =
        selector().child(idle()).child(Unsavable).build::<()>().spawn(0).save().unwrap_err();
    assert_eq!(
        error,
        SaveError::NotSavable { name: "aim".into(), node: "selector > 2: aim".into() }
    );
}

#[test]
fn a_node_whose_state_has_changed_its_type_is_named() {
    aim!(Counting, run = u32, save);
    aim!(Naming, run = String, save);
    let mut brain = Counting.build::<()>().spawn(0);
    brain.tick(&mut (), 0.0);
    let error = Naming.build::<()>().restore(&brain.save().unwrap()).unwrap_err();
    assert!(
        error.to_string().starts_with("the saved state does not fit aim: invalid type"),
        "{error}"
    );
}
