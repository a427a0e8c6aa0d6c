//! Saved brains. Each was saved at 1 s, and is stored as JSON and as postcard bytes.

use crate::game::{Entity, Gait, Game, build_tree, create_registry, load_tree};
use crate::get_golden_path;
use bt::SavedBrain;
use bt::prelude::*;
use std::{fs, hash::Hasher, time::Duration};

/// It divides every duration in the trees, so no timer expires between two ticks.
const DT: f32 = 0.25;

/// The save `name` of each version, from each format. Those of version 2 are those of version 1,
/// restored and saved again.
fn read_saves(name: &str) -> Vec<SavedBrain> {
    let read_version = |directory: &str| -> [SavedBrain; 2] {
        let [json, bytes] = ["json", "postcard"].map(|extension| {
            fs::read(get_golden_path(&format!("../{directory}/{name}.brain.{extension}"))).unwrap()
        });
        [serde_json::from_slice(&json).unwrap(), postcard::from_bytes(&bytes).unwrap()]
    };
    ["version-1", "version-2"].into_iter().flat_map(read_version).collect()
}

fn restore_onto(tree: &Tree<Game>, name: &str) -> Vec<Brain<Game>> {
    let restore = |saved: &SavedBrain| {
        let (brain, report) = tree.restore_with_report(saved).unwrap();
        assert!(report.dropped.is_empty() && report.dropped_variables.is_empty(), "{report:?}");
        brain
    };
    read_saves(name).iter().map(restore).collect()
}

fn restore_brains(name: &str) -> Vec<Brain<Game>> {
    restore_onto(&load_tree(name), name)
}

/// Restores the save `name` onto its tree after each `(old, new)` text in `edits` is replaced.
fn restore_onto_edit(name: &str, edits: &[(&str, &str)]) -> Vec<Brain<Game>> {
    let apply_edit = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    let text: String =
        edits.iter().fold(include_str!("version-1/brains.bt.kdl").into(), apply_edit);
    restore_onto(
        &create_registry().load_from(&[("edited", &*text)], "edited", Some(name)).unwrap(),
        name,
    )
}

/// The names of the running nodes in pre-order, separated by spaces.
fn format_running_nodes(brain: &Brain<Game>) -> String {
    let names: Vec<&str> =
        brain.running().into_iter().map(|node| brain.outline()[node].name()).collect();
    names.join(" ")
}

/// Ticks for `seconds`, and returns each message after the time since the call: `0.5 text`.
fn collect_messages(brain: &mut Brain<Game>, seconds: f32) -> Vec<String> {
    let mut messages: Vec<String> = Vec::new();
    for tick_number in 1..=(seconds / DT) as u32 {
        let mut game: Game = Game::default();
        brain.tick(&mut game, DT);
        let time: f32 = tick_number as f32 * DT;
        messages.extend(game.messages.iter().map(|text| format!("{time} {text}")));
    }
    messages
}

#[test]
fn timers_keep_their_remaining_time() {
    for mut brain in restore_brains("timers") {
        assert_eq!(brain.now(), 1.0);
        assert_eq!(
            format_running_nodes(&brain),
            "parallel sequence fixed-wait sequence random-wait sequence force-success timeout \
             timed-idle delay cooldown-loop throttle-loop"
        );
        let expected: [&str; 8] = [
            "0.5 throttle",
            "0.75 cooldown",
            "1 wait",
            "1.5 timeout",
            "2 delay",
            "2 throttle",
            // The save holds the duration that this wait drew.
            "2.25 random-wait",
            "2.5 cooldown",
        ];
        assert_eq!(collect_messages(&mut brain, 3.0), expected);
    }
}

#[test]
fn decorators_keep_their_counts_results_and_draws() {
    for mut brain in restore_brains("decorators") {
        assert_eq!(
            format_running_nodes(&brain),
            "parallel sequence repeat sequence repeat-wait sequence force-success retry sequence \
             retry-wait chance sequence chance-wait sequence repeat sequence once-wait"
        );
        let expected: [&str; 9] = [
            "0.25 once-failed",
            "0.25 run-once-failed",
            "0.5 repeat",
            "0.5 retry",
            "1 repeat",
            "1 repeat-end",
            "1.25 retry",
            "1.25 retry-end",
            "2 chance",
        ];
        assert_eq!(collect_messages(&mut brain, 3.0), expected);
    }
}

#[test]
fn composites_keep_their_finished_and_running_children() {
    for mut brain in restore_brains("composites") {
        assert_eq!(
            format_running_nodes(&brain),
            "parallel stepped-sequence sequence parallel parallel-wait parallel-idle \
             memory-selector sequence selector-wait sequence race slow-wait fast-wait"
        );
        assert_eq!(
            collect_messages(&mut brain, 1.25),
            ["0.25 step-6", "0.5 step-7", "0.75 parallel-end", "1 second-choice", "1.25 race-end"]
        );
        assert!(!brain.is_running());
    }
}

#[test]
fn a_random_sequence_runs_each_remaining_child_once() {
    // At the save, `d` had finished and `b` was running.
    for mut brain in restore_brains("shuffle") {
        assert_eq!(format_running_nodes(&brain), "random-sequence sequence wait-b");
        let messages: Vec<String> = collect_messages(&mut brain, 2.0);
        assert!(
            messages == ["0.5 b", "1.25 a", "2 c"] || messages == ["0.5 b", "1.25 c", "2 a"],
            "{messages:?}"
        );
        assert!(!brain.is_running());
    }
}

#[test]
fn variables_of_every_type_keep_their_values() {
    for brain in restore_brains("variables") {
        assert!(brain.get::<bool>(Key::new("alert")).unwrap());
        assert_eq!(brain.get::<i64>(Key::new("ammo")).unwrap(), -9_007_199_254_740_993);
        assert_eq!(brain.get::<f32>(Key::new("pause")).unwrap(), 0.5);
        assert_eq!(brain.get::<Duration>(Key::new("timeout")).unwrap().as_millis(), 2500);
        assert_eq!(brain.get::<String>(Key::new("name")).unwrap(), "Zoë \"门\"");
        assert_eq!(brain.get::<Gait>(Key::new("gait")).unwrap(), Gait::FlatOut);
        assert_eq!(brain.get::<[f32; 3]>(Key::new("post")).unwrap(), [1.0, -2.5, 0.1]);
        assert_eq!(
            brain.get::<Vec<[f32; 2]>>(Key::new("route")).unwrap(),
            [[0.0, 1.0], [4.0, 2.5]]
        );
        assert_eq!(brain.get::<Entity>(Key::new("enemy")).unwrap(), Entity(u64::MAX));
        assert_eq!(brain.get::<f32>(Key::new("unwritten")).unwrap(), 7.5);
    }
}

#[test]
fn a_running_node_keeps_the_bound_parameter_that_it_started_with() {
    // `pause` was 2 when the first wait started, and 0.5 at the save.
    for mut brain in restore_brains("variables") {
        assert_eq!(format_running_nodes(&brain), "sequence bound-wait");
        assert_eq!(collect_messages(&mut brain, 1.5), ["1 Zoë \"门\"", "1.5 end"]);
    }
}

#[test]
fn a_pending_signal_is_delivered_once_and_a_consumed_one_is_not_repeated() {
    for mut brain in restore_brains("signals") {
        assert_eq!(
            format_running_nodes(&brain),
            "parallel forever sequence first forever sequence second forever sequence third"
        );
        assert_eq!(collect_messages(&mut brain, 1.0), ["0.25 pending", "0.25 raised-again"]);
        brain.signal("consumed").unwrap();
        assert_eq!(collect_messages(&mut brain, 1.0), ["0.25 consumed"]);
    }
}

#[test]
fn a_consumed_signal_can_be_raised_before_the_first_tick() {
    for mut brain in restore_brains("signals") {
        brain.signal("consumed").unwrap();
        assert_eq!(
            collect_messages(&mut brain, 1.0),
            ["0.25 consumed", "0.25 pending", "0.25 raised-again"]
        );
    }
}

#[test]
fn running_subtrees_keep_their_literal_and_variable_arguments() {
    const AMMO: Key<i64> = Key::new("ammo");
    for mut brain in restore_brains("calls") {
        assert_eq!(
            format_running_nodes(&brain),
            "parallel subtree until-failure sequence burst-wait \
             subtree until-failure sequence burst-wait"
        );
        assert_eq!(brain.get(AMMO).unwrap(), 3);
        assert_eq!(
            collect_messages(&mut brain, 1.5),
            ["0.5 literal", "0.5 variable", "1 literal", "1 variable", "1.5 variable"]
        );
        assert_eq!(brain.get(AMMO).unwrap(), 0);
    }
}

#[test]
fn a_user_node_keeps_its_run_and_memory() {
    for mut brain in restore_brains("user-node") {
        assert_eq!(format_running_nodes(&brain), "forever work");
        assert_eq!(
            collect_messages(&mut brain, 1.0),
            ["0.5 started at [0.0, 0.5, 1.0]", "1 started at [0.0, 0.5, 1.0, 1.5]"]
        );
    }
}

#[test]
fn a_finished_run_once_tree_keeps_its_result() {
    for mut brain in restore_brains("finished") {
        let mut game: Game = Game::default();
        assert!(!brain.is_running());
        assert_eq!(brain.tick(&mut game, DT), Status::Failure);
        assert!(game.messages.is_empty());
    }
}

#[test]
fn a_brain_of_an_unnamed_builder_tree_resumes() {
    for mut brain in restore_onto(&build_tree(), "builder") {
        assert_eq!(format_running_nodes(&brain), "selector run-once timeout sequence work");
        assert_eq!(collect_messages(&mut brain, 3.0), ["0.5 started at [0.5]", "1.5 closure"]);
    }
}

#[test]
fn timers_restore_onto_edited_durations_and_a_new_branch() {
    let durations = [
        ("seconds=2.5", "seconds=3"),
        ("delay seconds=3", "delay seconds=2"),
        ("cooldown seconds=1.75", "cooldown seconds=2"),
    ];
    let branch = ("delay seconds=2", "sequence { emit text=new }; delay seconds=2");
    for edits in [durations.to_vec(), [&durations[..], &[branch]].concat()] {
        for mut brain in restore_onto_edit("timers", &edits) {
            let mut messages: Vec<String> = collect_messages(&mut brain, 2.0);
            messages.retain(|it| !it.ends_with("new"));
            assert_eq!(
                messages,
                ["0.5 throttle", "1 wait", "1 delay", "1 cooldown", "2 timeout", "2 throttle"]
            );
        }
    }
}

#[test]
fn counts_and_memories_restore_beside_new_siblings_and_under_new_decorators() {
    let edits = [
        (
            "wait @label=once-wait seconds=1.25",
            "succeed; invert { invert { wait @label=once-wait seconds=1.25 } }",
        ),
        ("repeat times=4", "emit text=new; repeat times=3"),
    ];
    for mut brain in restore_onto_edit("decorators", &edits) {
        let expected = [
            "0.25 once-failed",
            "0.25 run-once-failed",
            "0.5 repeat",
            "0.5 repeat-end",
            "0.5 retry",
        ];
        assert_eq!(collect_messages(&mut brain, 1.0), expected);
    }
}

#[test]
fn calls_and_variables_restore_onto_an_edited_callee_and_a_respelt_variable() {
    let edits = [
        ("add variable=(var)shots amount=-1", "succeed; add variable=(var)shots amount=-1"),
        ("ammo", "Ammo"),
    ];
    for mut brain in restore_onto_edit("calls", &edits) {
        assert_eq!(
            collect_messages(&mut brain, 1.5),
            ["0.5 literal", "0.5 variable", "1 literal", "1 variable", "1.5 variable"]
        );
    }
}

#[test]
fn a_stepped_sequence_restores_onto_edited_steps() {
    for mut brain in restore_onto_edit("composites", &[("step-6", "renamed")]) {
        assert_eq!(collect_messages(&mut brain, 0.5), ["0.25 renamed", "0.5 step-7"]);
    }
}

/// The checksum is corrected, so that the damage reaches the code behind it.
#[test]
fn a_damaged_state_is_an_error_or_a_brain_that_runs() {
    let mut error_count: usize = 0;
    for name in ["composites", "calls"] {
        let tree: Tree<Game> = load_tree(name);
        for saved in read_saves(name).iter().step_by(2) {
            let (version, _, state): (u32, u32, Vec<u8>) =
                postcard::from_bytes(&postcard::to_vec(saved).unwrap()).unwrap();
            for (index, mask) in (0..state.len()).flat_map(|index| [(index, 1), (index, 6)]) {
                let mut state: Vec<u8> = state.clone();
                state[index] ^= mask;
                let bytes: Vec<u8> =
                    postcard::to_vec(&(version, compute_checksum(&state), state)).unwrap();
                match tree.restore_with_report(&postcard::from_bytes(&bytes).unwrap()) {
                    Ok((mut brain, _)) => _ = collect_messages(&mut brain, 0.5),
                    Err(error) => {
                        assert_ne!(error, bt::RestoreError::Corrupt);
                        error_count += 1;
                    }
                }
            }
        }
    }
    assert!(error_count > 1000);
}

fn compute_checksum(state: &[u8]) -> u32 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&(state.len() as u32).to_le_bytes());
    hasher.write(state);
    (hasher.finish() ^ hasher.finish() >> 32) as u32
}
