//! Observers, diagrams, the test rig, staggering and the log.

use Status::{Running, Success};
use bt::prelude::*;
use bt::testing::{Rig, scripted_action, scripted_condition};
use bt::{History, Stagger};

fn hero() -> Tree<()> {
    let see = scripted_condition("see", [false, true, false]);
    let chase = reactive_sequence().child(see).child(scripted_action("chase", [Running]));
    selector().child(chase).child(scripted_action("patrol", [Running])).build()
}

#[test]
fn an_observer_is_told_each_start_and_stop_with_its_cause() {
    let tree = hero();
    let (mut brain, mut lines) = (tree.spawn(0), Vec::new());
    brain.tick(&mut (), 1.0);
    let mut observer = |event: bt::Event| {
        let (name, change) =
            (tree.outline()[event.node].name(), event.change.describe(tree.outline()));
        lines.push(format!("{} {name} {change}", event.time));
    };
    brain.observed(&mut observer).tick(&mut (), 1.0);
    brain.observed(&mut observer).tick(&mut (), 1.0);
    brain.observed(&mut observer).halt(&mut ());
    let expected = [
        "2 reactive-sequence started",
        "2 see started",
        "2 see succeeded",
        "2 patrol interrupted by chase",
        "2 chase started",
        "3 see started",
        "3 see failed",
        "3 chase interrupted by reactive-sequence after see",
        "3 reactive-sequence failed",
        "3 patrol started",
        "3 patrol halted",
        "3 selector halted",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_diagram_shows_live_statuses() {
    let (mut brain, mut history) = (hero().spawn(0), History::default());
    for _ in 0..2 {
        brain.observed(&mut history).tick(&mut (), 0.5);
    }
    let expected = r#"selector  [running]
├─ reactive-sequence  [running]
│  ├─ scripted-condition "see"  [succeeded at 1.00 s]
│  └─ scripted-action "chase"  [running]
└─ scripted-action "patrol"  [interrupted by chase at 1.00 s]
"#;
    assert_eq!(brain.diagram().with(&history).to_string(), expected);
}

#[test]
fn labels_stay_text_in_mermaid_and_graphviz() {
    let tree = idle().label("\"] <b>&lt;\n\\N 巡逻").invert().build::<()>();
    let mermaid = r#"flowchart TD
    n0{{"invert"}}
    n1("idle #34;#92;#34;#93; #60;b#62;#38;lt#59;#92;n#92;#92;N 巡逻#34;")
    n0 --> n1
"#;
    assert_eq!(tree.diagram().mermaid(), mermaid);
    let graphviz = tree.diagram().graphviz();
    assert!(
        graphviz.contains(r#"n1 [label="idle \"\\\"] <b>&amp;lt;\\n\\\\N 巡逻\"" shape"#),
        "{graphviz}"
    );
    assert!(graphviz.ends_with("    n0 -> n1\n}\n"));
}

#[test]
fn the_rig_knows_a_type_by_any_spelling() {
    let mut rig = Rig::new(memory_selector().child(wait(1.0)).build::<()>().spawn(0));
    let rig = rig.tick(&mut (), 0.1).assert_running(["Wait"]);
    rig.assert_started("MemorySelector").assert_started("memory_selector");
}

#[test]
fn each_assertion_of_the_rig_can_pass_and_fail() {
    type Assertion = fn(&Rig<()>) -> &Rig<()>;
    let pairs: [(Assertion, Assertion, &str); 6] = [
        (|rig| rig.assert_status(Running), |rig| rig.assert_status(Success), "the status Success"),
        (|rig| rig.assert_running(["patrol"]), |rig| rig.assert_running([]), "[] to be running"),
        (
            |rig| rig.assert_started("patrol"),
            |rig| rig.assert_started("chase"),
            "\"chase\" to start",
        ),
        (
            |rig| rig.assert_stopped("see", Outcome::Failed),
            |rig| rig.assert_stopped("see", Outcome::Succeeded),
            "\"see\" to stop",
        ),
        (
            |rig| rig.assert_undisturbed("chase"),
            |rig| rig.assert_undisturbed("see"),
            "\"see\" to be left",
        ),
        (
            |rig| rig.assert_started("selector"),
            |rig| rig.assert_undisturbed("chsae"),
            "a node named",
        ),
    ];
    let mut rig = Rig::new(hero().spawn(0));
    rig.tick(&mut (), 0.1);
    for (passes, fails, expected) in pairs {
        passes(&rig);
        let panic =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| _ = fails(&rig))).unwrap_err();
        let message = panic.downcast::<String>().unwrap();
        assert!(
            message.starts_with(&format!("expected {expected}")) && message.contains("[running]"),
            "{message}"
        );
    }
}

#[test]
fn staggered_agents_spread_evenly_and_lose_no_time() {
    const FRAME: f32 = 1.0 / 60.0;
    let mut agents: Vec<_> = (0..6000).map(|agent| (Stagger::new(10.0, agent), 0, 0.0)).collect();
    for frame in 0..600 {
        // One long frame must not bring them into step.
        let dt = if frame == 300 { 2.0 } else { FRAME };
        let mut due = 0;
        for (stagger, thoughts, time) in &mut agents {
            if let Some(dt) = stagger.advance(dt) {
                (due, *thoughts, *time) = (due + 1, *thoughts + 1, *time + dt);
            }
        }
        assert!(
            if frame == 300 { due == 6000 } else { (995..=1005).contains(&due) },
            "{due} in frame {frame}"
        );
    }
    for (mut stagger, thoughts, time) in agents {
        assert!((100..=101).contains(&thoughts));
        assert!((time + stagger.advance(1.0).unwrap() - (599.0 * FRAME + 3.0)).abs() < 1e-4);
    }
}

#[test]
fn a_stagger_with_no_sensible_rate_is_always_due() {
    for rate in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut stagger = Stagger::new(rate, 5);
        assert_eq!([0.5, f32::NAN, 0.25].map(|dt| stagger.advance(dt)), [0.5, 0.0, 0.25].map(Some));
    }
}

#[test]
fn log_writes_a_message_for_each_hook() {
    static LINES: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
    struct Logger;

    impl ::log::Log for Logger {
        fn enabled(&self, _: &::log::Metadata) -> bool {
            true
        }

        fn log(&self, record: &::log::Record) {
            LINES.lock().unwrap().push(record.args().to_string());
        }

        fn flush(&self) {}
    }

    ::log::set_logger(&Logger).unwrap();
    ::log::set_max_level(::log::LevelFilter::Info);
    let all = bt::nodes::Log { start: "a".into(), tick: "b".into(), stop: "c".into() };
    assert_eq!(
        sequence().child(all).child(log("{d}")).build::<()>().spawn(0).tick(&mut (), 0.0),
        Success
    );
    assert_eq!(*LINES.lock().unwrap(), ["a", "b", "c", "{d}"]);
}
