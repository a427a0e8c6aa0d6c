//! The catalog of a game with the built-in nodes, those of `bt-nav` and two types of its own.

use crate::get_golden_path;
use bt::file::Catalog;
use bt::{Description, ParamInfo, ParamType};
use std::fs;

const EXPECTED_NODES: &str = r#"
Composite sequence
Composite reactive-sequence
Composite concurrent-sequence
Composite stepped-sequence
Composite random-sequence
Composite selector
Composite memory-selector
Composite random-selector
Composite utility-selector
    inertia: number = 0.1 in 0..
Composite parallel
    successes: integer = 0
    failures: integer = 0
Composite race
Composite if-else
Composite switch
    index: integer
Composite guard
Decorator invert
Decorator force-success
Decorator force-failure
Decorator repeat
    times: integer = 2
Decorator forever
Decorator retry
    attempts: integer = 3
Decorator until-success
Decorator until-failure
Decorator wait-until
Decorator timeout
    seconds: number = 1 in 0..
Decorator cooldown
    seconds: number = 1 in 0..
Decorator delay
    seconds: number = 1 in 0..
Decorator throttle
    seconds: number = 1 in 0..
Decorator chance
    probability: number = 0.5 in 0..1
Decorator once
Decorator run-once
Decorator weight
    weight: number = 1 in 0..
Decorator subtree
    tree: text
Action succeed
Action fail
Action idle
Action wait
    seconds: number = 1 in 0..
    up-to: number = 0 in 0..
Action log
    start: text = ""
    tick: text = ""
    stop: text = ""
Action set
    variable: any output
    value: any
Action add
    variable: any output
    amount: any
Condition compare
    left: any
    is: comparison = "equal"
    right: any
Condition has-signal
    signal: signal
Action wait-signal
    signal: signal
Condition see-target
    range: number = 2 in 0..
    angle: number = 360 in 0..360
    memory: number = 0 in 0..
    through-walls: bool = false
    layer: integer = 0
    slot: text = "target"
Condition hear-noise
    layer: integer = 0
    slot: text = "target"
Condition in-range
    range: number = 2 in 0..
    slot: text = "target"
Action move-to
    position: vector3
    stopping-distance: number = 0 in 0..
    pace: number = 1 in 0..1
Action patrol
    range: number = 1 in 0..
    rest: number = 1 in 0..
    stopping-distance: number = 0.5 in 0..
    pace: number = 1 in 0..1
Action patrol-waypoints
    waypoints: list<vector3>
    back-and-forth: bool = false
    rest: number = 1 in 0..
    stopping-distance: number = 0 in 0..
    pace: number = 1 in 0..1
Action chase
    stopping-distance: number = 1 in 0..
    slot: text = "target"
Action flee
    distance: number = 10 in 0..
    slot: text = "target"
Action investigate
    seconds: number = 3 in 0..
    stopping-distance: number = 0.5 in 0..
    pace: number = 1 in 0..1
    slot: text = "target"
Action face-target
    tolerance: number = 5 in 0.1..180
    slot: text = "target""#;

pub fn read_catalog() -> Catalog {
    Catalog::parse(&fs::read_to_string(get_golden_path("bt-catalog.kdl")).unwrap()).unwrap()
}

fn format_param(param: &ParamInfo) -> String {
    let mut text: String = format!("\n    {}: {}", param.name, param.ty.name());
    text.extend(param.output.then_some(" output"));
    text.extend(param.default.as_ref().map(|default| format!(" = {default}")));
    if param.min.is_some() || param.max.is_some() {
        let [min, max]: [String; 2] = [param.min, param.max]
            .map(|bound| bound.map(|bound| bound.to_string()).unwrap_or_default());
        text += &format!(" in {min}..{max}");
    }
    text
}

fn format_node(node: &Description) -> String {
    let params: String = node.params.iter().map(format_param).collect();
    format!("\n{:?} {}{params}", node.kind, node.name)
}

#[test]
fn a_catalog_keeps_every_node_and_parameter() {
    let nodes: String = read_catalog().nodes.iter().map(format_node).collect();
    assert_eq!(nodes, EXPECTED_NODES);
}

#[test]
fn a_catalog_keeps_its_types_child_counts_and_docs() {
    let catalog: Catalog = read_catalog();
    let create_type = |name: &str, values: ParamType| ParamType::Named(name.into(), values.into());
    let create_choice = |names: &str| ParamType::Choice(names.split(' ').map(Into::into).collect());
    let expected_types: [ParamType; 3] = [
        create_type("comparison", create_choice("equal not-equal less at-most greater at-least")),
        create_type("gait", create_choice("walk flat-out")),
        create_type("entity", ParamType::Integer { min: 0, max: u64::MAX.into() }),
    ];
    assert_eq!(catalog.types, expected_types);

    for (name, expected) in [("if-else", 3..=3), ("guard", 2..=2), ("once", 1..=1), ("idle", 0..=0)]
    {
        assert_eq!(catalog.node(name).unwrap().children, expected, "{name}");
    }
    assert!(catalog.nodes.iter().all(|node| !node.doc.is_empty()));
    assert_eq!(catalog.node("throttle").unwrap().params[0].doc, "The interval.");
    assert_eq!(Catalog::parse(&catalog.to_string()), Ok(catalog));
}
