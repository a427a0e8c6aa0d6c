//! A tree file and its include, both written through `Document`'s editing methods.

use crate::{catalog::read_catalog, get_golden_path};
use bt::file::{Argument, Disk, Document, ElementKey, Loaded, load};
use bt::{Param, Value};
use std::fs;

fn read_text() -> String {
    fs::read_to_string(get_golden_path("sentry.bt.kdl")).unwrap()
}

/// A node's type, parameters, id and position, indented by its depth.
fn format_node(document: &Document, node: ElementKey) -> String {
    let depth: usize =
        std::iter::successors(document.parent(node), |&key| document.parent(key)).count();
    let mut text: String = format!("{}{}", " ".repeat(depth), document.type_name(node));
    text.extend(document.params(node).map(|(name, setting)| format!(" {name}={setting}")));
    text.extend(document.id(node).map(|id| format!(" #{id}")));
    text.extend(document.position(node).map(|position| format!(" {position:?}")));
    text
}

#[test]
fn a_tree_file_is_written_back_unchanged() {
    assert_eq!(Document::parse(&read_text()).unwrap().to_string(), read_text());
}

#[test]
fn a_tree_file_keeps_its_nodes_ids_and_layout() {
    let document: Document = Document::parse(&read_text()).unwrap();
    assert!(document.includes().map(|key| document.name(key)).eq(["shared/rest.bt.kdl"]));
    let trees = document.trees().map(|key| (document.name(key), document.runs_once(key)));
    assert!(trees.eq([("sentry", false), ("opening scene", true)]));

    let tree: ElementKey = document.tree("sentry").unwrap();
    let nodes: Vec<ElementKey> = document.nodes(tree);
    let lines: Vec<String> = nodes.iter().map(|&node| format_node(&document, node)).collect();
    let expected: [&str; 12] = [
        " selector #n0 [-200, 100]",
        "  reactive-sequence #n1 [-160, 101]",
        "   see-target range=(var)sight through-walls=#true [-120, 102]",
        "   add variable=(var)sightings amount=1 #n3 [-80, 103]",
        "   log tick=(var)greeting #n4 [-40, 104]",
        "  flee [0, 105]",
        "  guard #n6 [40, 106]",
        "   has-signal signal=(var)alarm #n7 [80, 107]",
        "   move-to position=\"1.0, 0.0, -2.5\" [120, 108]",
        "  subtree time=(var)break message=\"at ease\" #n9 [160, 109]",
        "  patrol-waypoints waypoints=(var)route #n10 [200, 110]",
        "wait seconds=0.001 [240, 111]",
    ];
    assert_eq!(lines, expected);
    assert_eq!(document.position(tree), Some([5, -10]));
    assert_eq!(document.label(nodes[1]), Some("Chase the intruder"));
    assert!(nodes.iter().filter(|&&node| document.is_disabled(node)).eq([&nodes[5]]));
    assert_eq!(document.callee(nodes[9]), Some("rest"));
    assert_eq!(document.unconnected(tree), [nodes[11]]);
}

#[test]
fn a_tree_file_loads_with_its_include_against_the_stored_catalog() {
    let loaded: Loaded =
        load(get_golden_path("sentry.bt.kdl"), &Disk, &read_catalog(), None).unwrap();
    assert_eq!(loaded.files, ["sentry.bt.kdl", "shared/rest.bt.kdl"].map(get_golden_path));
    let warning_lines: Vec<usize> = loaded.warnings.iter().map(|warning| warning.line).collect();
    assert_eq!(warning_lines, [26], "only the unconnected node has a warning");

    let nodes = &loaded.tree.nodes;
    let type_names: Vec<&str> = nodes.iter().map(|node| node.description.name.as_str()).collect();
    assert_eq!(
        type_names.join(" "),
        "selector reactive-sequence see-target add log guard has-signal move-to subtree sequence \
         wait log patrol-waypoints"
    );
    assert_eq!(nodes[7].arguments[0], Argument::Literal([1.0_f32, 0.0, -2.5].to_value()));
    assert_eq!(nodes[10].arguments[0], Argument::Variable(4));

    let variables = &loaded.tree.variables;
    let declarations: Vec<String> =
        variables.iter().map(|it| format!("{}: {}", it.name, it.ty.name())).collect();
    assert_eq!(
        declarations.join(", "),
        "sight: number, sightings: integer, greeting: text, route: list<vector3>, \
         break: duration, alarm: signal, message: text"
    );
    let expected_defaults: [(usize, Value); 6] = [
        (0, Value::Number(8.5)),
        (1, Value::Integer(0)),
        (2, Value::Text("Halt, \"门\"!\n".into())),
        (3, vec![[0.0_f32, 0.0, 1.0], [4.0, 0.0, 2.5]].to_value()),
        (4, Value::Number(30.0)),
        (6, Value::Text("at ease".into())),
    ];
    for (index, expected) in expected_defaults {
        assert_eq!(variables[index].default, expected);
    }
}
