//! Reloads and restores of trees that are built in code: hooks, events, memories and reports.

use bt::prelude::*;
use bt::{Cause, Change, DropReason, Event, History, NodeId, RestoreError, SavedBrain};
use serde::{Deserialize, Serialize};

#[derive(Context, Default)]
struct Log {
    lines: Vec<String>,
    is_blocked: bool,
}

impl Log {
    fn take_text(&mut self) -> String {
        std::mem::take(&mut self.lines).join(", ")
    }
}

/// Reads its parameter only in `start`.
#[derive(Action)]
struct Walk {
    pace: u32,
}

impl Action<Log> for Walk {
    fn can_start(&self, log: &Log, _: &mut Tick<Self>) -> bool {
        !log.is_blocked
    }

    fn start(&self, log: &mut Log, _: &mut Tick<Self>) {
        log.lines.push(format!("start {}", self.pace));
    }

    fn tick(&self, _: &mut Log, _: &mut Tick<Self>) -> Status {
        Status::Running
    }

    fn stop(&self, log: &mut Log, _: &mut Tick<Self>, _: Outcome) {
        log.lines.push(format!("stop {}", self.pace));
    }
}

/// It has no state, and plain ticks bypass it.
#[derive(Decorator)]
#[decorator(resumes)]
struct Lock;

impl Decorator<Log> for Lock {
    fn start(&self, log: &mut Log, _: &mut Tick<Self>) {
        log.lines.push("lock".into());
    }

    fn stop(&self, log: &mut Log, _: &mut Tick<Self>, _: Outcome) {
        log.lines.push("unlock".into());
    }
}

/// A brain of `root` after one tick, with an empty log.
fn start_brain(root: impl Node<Log>) -> (Brain<Log>, Log) {
    let mut brain: Brain<Log> = root.build().spawn(0);
    brain.tick(&mut Log::default(), 0.0);
    (brain, Log::default())
}

#[test]
fn a_running_action_is_restarted_only_if_its_parameters_have_changed() {
    let build_tree = |pace: u32| sequence().child(succeed()).child(Walk { pace }.decorate(Lock));
    let (mut brain, mut log) = start_brain(build_tree(1));
    assert!(brain.reload(&build_tree(1).build(), &mut log).restarted.is_empty());
    assert_eq!(log.take_text(), "");

    let report = brain.reload(&build_tree(2).build(), &mut log);
    brain.tick(&mut log, 0.0);
    assert_eq!(log.take_text(), "stop 1, start 2");
    assert_eq!(
        report.describe(brain.outline()).to_string(),
        "kept: sequence\nkept: sequence > 2: lock\nrestarted: sequence > 2: lock > walk\n"
    );
}

#[test]
fn an_action_that_declines_its_restart_is_tried_again_without_repeating_earlier_steps() {
    let build_tree = |pace: u32| {
        sequence()
            .child(action(|log: &mut Log| log.lines.push("first".into())))
            .child(Walk { pace })
    };
    let (mut brain, mut log) = start_brain(build_tree(1));
    log.is_blocked = true;
    let report = brain.reload(&build_tree(2).build(), &mut log);
    assert_eq!(report.dropped[0].reason, DropReason::Incompatible);
    log.is_blocked = false;
    brain.tick(&mut log, 0.0);
    assert_eq!(log.take_text(), "stop 1, start 2");
}

#[test]
fn a_new_decorator_above_a_restored_node_starts_once_in_every_kind_of_call() {
    let (brain, mut log) = start_brain(Walk { pace: 1 });
    let build_edited = || Walk { pace: 1 }.decorate(Lock).build::<Log>();
    type Call<'c> = &'c dyn Fn(&mut Brain<Log>, &mut Log);
    let calls: [Call; 5] = [
        &|_, _| (),
        &|brain, log| _ = brain.tick(log, 0.0),
        &|brain, log| _ = brain.observed(&mut History::default()).tick(log, 0.0),
        &|brain, log| _ = brain.reload(&build_edited(), log),
        &|brain, _| *brain = build_edited().restore(&brain.clone().save().unwrap()).unwrap(),
    ];
    for (call, expected) in calls.into_iter().zip(["", "lock", "lock", "lock", ""]) {
        let mut restored: Brain<Log> = build_edited().restore(&brain.save().unwrap()).unwrap();
        assert_eq!(restored.running().len(), 2);
        call(&mut restored, &mut log);
        assert_eq!(log.lines.join(", "), expected);
        restored.halt(&mut log);
        assert_eq!(log.take_text(), "lock, stop 1, unlock");
    }
}

#[test]
fn an_observer_receives_the_stops_and_starts_of_a_halt_a_reset_and_a_reload() {
    let (brain, mut log) = start_brain(Walk { pace: 1 });
    let edited: Tree<Log> = Walk { pace: 2 }.decorate(Lock).build();
    let mut changes: Vec<(usize, Change)> = Vec::new();
    let mut observer = |event: Event| changes.push((event.node.index(), event.change));
    brain.clone().observed(&mut observer).halt(&mut log);
    brain.clone().observed(&mut observer).reset(&mut log);
    brain.clone().observed(&mut observer).reload(&edited, &mut log);
    let [halted, reloaded] =
        [Cause::Halted, Cause::Reloaded].map(|cause| (0, Change::Interrupted(cause)));
    assert_eq!(changes, [halted, halted, reloaded, (0, Change::Started), (1, Change::Started)]);
}

#[test]
fn a_history_follows_its_nodes_through_a_reload() {
    let (mut history, mut brain) =
        (History::default(), selector().child(fail()).child(idle()).build::<()>().spawn(0));
    brain.observed(&mut history).tick(&mut (), 0.0);
    let edited: Tree<()> = selector().child(wait(1.0)).child(fail()).child(idle()).build();
    brain.observed(&mut history).reload(&edited, &mut ());
    let children: &[NodeId] = &edited.outline()[NodeId::ROOT].children;
    let changes: Vec<Option<Change>> =
        children.iter().map(|&id| Some(history.latest(id)?.change)).collect();
    assert_eq!(changes, [None, Some(Change::Failed), Some(Change::Started)]);
}

/// A selector of the closures `names`, each under `once`.
fn build_closures(names: &str) -> Tree<Log> {
    let create_child = |name: char| match name {
        'a' => action(|log: &mut Log| log.lines.push("a".into())).once().boxed(),
        'b' => action(|log: &mut Log| log.lines.push("b".into())).once().boxed(),
        'c' => action(|log: &mut Log| log.lines.push("c".into())).once().boxed(),
        _ => fail().boxed(),
    };
    selector().children(names.chars().map(create_child)).build()
}

fn run_closures(mut brain: Brain<Log>) -> String {
    let mut log: Log = Log::default();
    (0..4).for_each(|_| _ = brain.tick(&mut log, 0.0));
    log.take_text()
}

#[test]
fn closures_keep_their_own_memories_or_the_restore_is_refused() {
    let mut brain: Brain<Log> = build_closures("ab").spawn(0);
    brain.tick(&mut Log::default(), 0.0);
    let saved: SavedBrain = brain.save().unwrap();
    assert_eq!(run_closures(build_closures("-ab").restore(&saved).unwrap()), "b");

    let edited: Tree<Log> = build_closures("cab");
    let error: RestoreError = edited.restore(&saved).unwrap_err();
    assert_eq!(error, RestoreError::Ambiguous { node: "selector > 1: once".into() });
    let (restored, report) = edited.restore_with_report(&saved).unwrap();
    assert_eq!((report.dropped.len(), run_closures(restored).as_str()), (1, "c, a, b"));

    // A reload can compare the closures' types.
    assert!(brain.reload(&edited, &mut Log::default()).dropped.is_empty());
    assert_eq!(run_closures(brain), "c, b");
}

#[test]
fn an_ambiguous_memory_at_its_default_does_not_prevent_a_restore() {
    let build_tree =
        |count: usize| selector().children((0..count).map(|_| fail().once())).build::<()>();
    let mut brain: Brain<()> = build_tree(2).spawn(0);
    brain.tick(&mut (), 0.0);
    assert!(build_tree(3).restore(&brain.save().unwrap()).is_ok());
}

#[test]
fn a_save_of_an_unrelated_tree_of_closures_is_refused() {
    let create_closure = || action(|_: &mut Log| Status::Running);
    let (brain, _) = start_brain(sequence().child(create_closure()).child(create_closure()));
    let saved: SavedBrain = brain.save().unwrap();
    assert!(matches!(build_closures("ab").restore(&saved), Err(RestoreError::OtherTree { .. })));
    let wrapped: Tree<Log> =
        sequence().child(create_closure()).child(create_closure()).forever().build();
    assert_eq!(wrapped.restore(&saved).unwrap().running().len(), 3);
}

macro_rules! define_counter {
    ($name:ident, $($options:tt)*) => {
        #[derive(Action)]
        #[action(memory = u32, save, $($options)*)]
        struct $name;

        impl Action<Log> for $name {
            fn tick(&self, log: &mut Log, tick: &mut Tick<Self>) -> Status {
                *tick.memory += 1;
                log.lines.push(tick.memory.to_string());
                Status::Success
            }
        }
    };
}

#[test]
fn a_type_that_is_renamed_with_an_alias_keeps_its_memory() {
    define_counter!(Taunt,);
    define_counter!(Mock, aliases = ["taunt"]);
    let (mut brain, mut log) = start_brain(sequence().child(Taunt).child(Taunt.repeat(2)));
    let edited: Tree<Log> = sequence().child(Mock).child(Mock.repeat(2)).build();
    let restored: Brain<Log> = edited.restore(&brain.save().unwrap()).unwrap();
    brain.reload(&edited, &mut log);
    for mut brain in [brain, restored] {
        (0..2).for_each(|_| _ = brain.tick(&mut log, 0.0));
        assert_eq!(log.take_text(), "2, 2, 3");
    }
}

#[test]
fn nested_options_in_a_state_are_kept() {
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    struct Cache {
        lookups: Vec<Option<Option<f32>>>,
        is_seen: Option<()>,
        entity: u128,
    }

    #[derive(Action)]
    #[action(memory = Cache, save)]
    struct Look;

    impl Action<Log> for Look {
        fn tick(&self, log: &mut Log, tick: &mut Tick<Self>) -> Status {
            let lookups = vec![None, Some(None), Some(Some(0.1)), Some(Some(f32::NEG_INFINITY))];
            let cache = std::mem::replace(
                tick.memory,
                Cache { lookups, is_seen: Some(()), entity: u128::MAX },
            );
            log.lines.push(format!("{cache:?}"));
            Status::Success
        }
    }

    let (brain, mut log) = start_brain(Look);
    let restored: Brain<Log> = brain.tree().restore(&brain.save().unwrap()).unwrap();
    [brain, restored].iter_mut().for_each(|brain| _ = brain.tick(&mut log, 0.0));
    assert!(log.lines[0].contains("Some(None)") && log.lines[0] == log.lines[1], "{:?}", log.lines);
}

#[test]
fn a_saved_brain_round_trips_through_text_formats() {
    let saved: SavedBrain = start_brain(wait(2.0)).0.save().unwrap();
    assert_eq!(
        serde_saphyr::from_str::<SavedBrain>(&serde_saphyr::to_string(&saved).unwrap()).unwrap(),
        saved
    );
    assert_eq!(toml::from_str::<SavedBrain>(&toml::to_string(&saved).unwrap()).unwrap(), saved);
    assert_eq!(ron::from_str::<SavedBrain>(&ron::to_string(&saved).unwrap()).unwrap(), saved);
}
