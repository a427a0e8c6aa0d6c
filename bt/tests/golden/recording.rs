//! A recording of two guards. The first gets a signal, a new variable value and an edited tree.

use crate::get_golden_path;
use bt::Value;
use bt::debug::Recording;

const NODES: [&str; 9] = [
    "selector",
    "sequence",
    "has-signal signal=(var)alarm",
    "subtree tree=\"fire\"",
    "sequence",
    "wait \"aim\" seconds=0.5",
    "add variable=(var)shots amount=-1",
    "timeout seconds=2",
    "idle \"patrol\"",
];

fn open_recording() -> Recording {
    Recording::open(get_golden_path("guards.btrec")).unwrap()
}

/// Each step as its time, the value of `shots`, and the initial of each node's state.
fn format_steps(recording: &Recording, agent: u64) -> Vec<String> {
    let timeline = recording.timeline(agent).unwrap();
    let format_step = |index: usize| -> String {
        let scene = timeline.scene(index).unwrap();
        let nodes = scene.outline().nodes().iter();
        let states: String =
            nodes.filter_map(|node| format!("{:?}", scene.state(node.id)).chars().next()).collect();
        format!("{} shots={} {states}", timeline.step(index).unwrap().0, scene.values()[0])
    };
    (0..timeline.len()).map(format_step).collect()
}

fn format_nodes(recording: &Recording, agent: u64, step: usize) -> Vec<String> {
    let scene = recording.timeline(agent).unwrap().scene(step).unwrap();
    scene.outline().nodes().iter().map(ToString::to_string).collect()
}

#[test]
fn a_recording_lists_its_agents() {
    let recording: Recording = open_recording();
    let agents: Vec<(u64, &str, &str)> =
        recording.agents().map(|agent| (agent.id, &*agent.name, &*agent.tree)).collect();
    assert_eq!(agents, [(3, "Zoë", "guard"), (u64::MAX, "", "guard")]);
    assert!(recording.is_whole());
}

#[test]
fn a_recording_holds_node_states_and_variables_at_each_step() {
    let recording: Recording = open_recording();
    let expected: [&str; 5] = [
        "0.25 shots=2 RFFUUUURR",
        "0.75 shots=2 RRSRRRUII",
        "1.25 shots=1 SSSSSSSII",
        "1.5 shots=1 RFFSSSSRR",
        "2.25 shots=9 RFFUUUUR",
    ];
    assert_eq!(format_steps(&recording, 3), expected);
    assert_eq!(
        format_steps(&recording, u64::MAX),
        ["0.25 shots=2 RFFUUUURR", "2.25 shots=2 FFFUUUUFI", "2.5 shots=2 RFFUUUURR"]
    );
}

#[test]
fn a_recording_holds_the_tree_before_and_after_a_reload() {
    let recording: Recording = open_recording();
    assert_eq!(format_nodes(&recording, 3, 3), NODES);
    assert_eq!(format_nodes(&recording, 3, 4), [&NODES[..7], &["idle \"rest\""]].concat());
    assert_eq!(format_nodes(&recording, u64::MAX, 2), NODES);

    let scene = recording.timeline(3).unwrap().scene(0).unwrap();
    let variables = scene.outline().variables();
    assert!(variables.iter().map(|variable| &variable.name).eq(["shots", "alarm"]));
    assert_eq!(variables[0].default, Value::Integer(2));
    assert_eq!(scene.outline().nodes()[1].file_id.as_deref(), Some("attack"));
}
