use crate::recording::record;
use crate::*;
use bt::debug::Recording;

/// The answer for a node, at a step of the recorded run.
fn asker(file: &str, text: &str) -> impl Fn(usize, &str) -> String {
    let recording = Recording::open(record(file, &load(text))).unwrap();
    move |step, name| {
        let scene = recording.timeline(0).unwrap().scene(step).unwrap();
        scene.why(node(scene.outline(), name)).replace(['“', '”'], "")
    }
}

#[test]
fn it_names_the_condition_that_failed_or_the_branch_that_took_over_and_when() {
    let why = asker("why.btrec", GUARD);
    let answers = [
        (0, "chase", "chase is not running because see fails, since 0.12 s."),
        (0, "reactive-sequence", "reactive-sequence fails because see fails, since 0.12 s."),
        (0, "patrol", "patrol is running, since 0.12 s."),
        (1, "see", "see succeeds, since 2.00 s."),
        (1, "chase", "chase is not running because aim is, in an earlier branch of sequence."),
        (
            2,
            "patrol",
            "patrol is not running because chase is, in an earlier branch of selector. It was interrupted at 2.00 s, when aim took over.",
        ),
        (
            3,
            "chase",
            "chase is not running because see fails, since 4.00 s. It was interrupted at 4.00 s, when see failed.",
        ),
        (
            3,
            "aim",
            "aim is not running because see fails, since 4.00 s. It last succeeded at 3.00 s.",
        ),
    ];
    for (step, name, expected) in answers {
        assert_eq!(why(step, name), expected);
    }
}

#[test]
fn it_names_a_decorator_that_gave_up_or_holds_its_child_back() {
    let why = asker(
        "decorators.btrec",
        "tree t { var seen type=bool
            selector { cooldown seconds=9 { timeout { idle @label=shout } }; delay seconds=9 { idle @label=rest } } }",
    );
    let last = "shout is not running because timeout fails by its own rule, since 1.12 s. It was interrupted at 1.12 s, when timeout gave up on it.";
    assert_eq!(why(1, "shout"), last);
    assert_eq!(
        why(1, "rest"),
        "rest is not running because delay is holding it back, since 1.12 s."
    );
}

#[test]
fn it_tells_of_the_last_time_that_a_node_ran() {
    let text = "tree t { var seen type=bool; var laps type=integer
        selector {
            sequence { compare left=(var)seen right=#true; idle }
            sequence { wait seconds=0.5; add variable=(var)laps amount=1 }
        } }";
    let recording = Recording::open(record("laps.btrec", &load(text))).unwrap();
    let timeline = recording.timeline(0).unwrap();
    let steps = (0..timeline.len()).filter_map(|step| Some((step, timeline.step(step)?)));
    let laps: Vec<_> =
        steps.filter(|(_, (_, summary))| summary.contains("add succeeded")).collect();
    assert!(laps.len() > 2);
    let (step, (time, _)) = laps[1];
    let scene = timeline.scene(step + 1).unwrap();
    let why = scene.why(node(scene.outline(), "add"));
    assert!(why.ends_with(&format!("It last succeeded at {time:.2} s.")), "{why}");
}
